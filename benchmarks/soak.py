"""Three full matches at 25 Hz, played as fast as the server takes them, with its memory.

python -m benchmarks.soak
"""

import asyncio
import tempfile
import time
from pathlib import Path

import uvloop

from benchmarks.load import HZ, feeding, memory_mb, watching
from benchmarks.stock import frame_text
from tests.support.server import Server

QUARTER_HOUR = 900 * HZ


async def main(server: Server) -> None:
    for _ in range(3):
        match, memory, start = server.new_match(), [], time.perf_counter()
        async with feeding(match) as feed:
            for first in range(0, 6 * QUARTER_HOUR, QUARTER_HOUR):
                async with watching(match), watching(match, reads=False):
                    for number in range(first, first + QUARTER_HOUR):
                        await feed.send(frame_text(number))
                        await asyncio.sleep(0)
                    await (await feed.ping())
                    memory.append(f"{memory_mb(server):.0f}")
        match.get("/predictions")  # stores what is left
        stored = sum(file.stat().st_size for file in (server.folder / "data").iterdir()) / 1e6
        lines = server.api.get(f"{match.path}/export?what=frames").content.count(b"\n")
        print(f"{lines} frames in {time.perf_counter() - start:.0f} s; {stored:.0f} MB on disk")
        print(f"  MB of memory after each quarter-hour: {', '.join(memory)}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as running:
        uvloop.run(main(running))

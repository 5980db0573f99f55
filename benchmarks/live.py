"""The live path through real sockets, beside its peers. Needs the `bench` extra, wrk and Redis.

python -m benchmarks.live [throughput dashboards polling overload workers]
"""

import asyncio
import re
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack, suppress
from functools import partial
from pathlib import Path
from time import perf_counter

import httpx
import numpy as np
import psutil
import uvloop

from benchmarks import stock
from benchmarks.load import HZ, beats, delays_ms, feeding, memory_mb, p99, send, text_of, watching
from tests.support.postgres import running_postgres
from tests.support.redis_server import Redis
from tests.support.samples import event
from tests.support.server import Match, Server, eventually, running

PEER = [sys.executable, "-m", "benchmarks.peers"]
ROOT = {"PYTHONPATH": str(Path(__file__).parents[1])}
CORES = len(psutil.Process().cpu_affinity())


async def play(server: Server, matches: int, rate: float, seconds: float) -> list[np.ndarray]:
    """Each match has a feed and a dashboard. Gives each one's delays."""
    async with AsyncExitStack() as stack:
        made = [server.new_match() for _ in range(matches)]
        feeds = [await stack.enter_async_context(feeding(match)) for match in made]
        dashboards = [await stack.enter_async_context(watching(match)) for match in made]
        sent = await send(feeds, rate, seconds)
    return [delays_ms(sent[number], dashboard) for number, dashboard in enumerate(dashboards)]


async def highest_rate(trial: Callable[[float], Awaitable[np.ndarray]], rate: float) -> float:
    """Up by 8% at a time, until two in a row miss: 99% of frames scored within 100 ms."""
    best, misses = 0.0, 0
    await trial(rate)
    while misses < 2:
        best, misses = (rate, 0) if p99(await trial(rate)) <= 100 else (best, misses + 1)
        rate *= 1.08
    return best


async def throughput(folder: Path) -> None:
    async def ours(server: Server, rate: float) -> np.ndarray:
        return np.concatenate(await play(server, max(round(rate / HZ), 1), rate, 10))

    async def theirs(server: Server, rate: float) -> np.ndarray:
        async def post(number: int, due: float) -> float:
            answer = await client.post("/predict", content=text_of(number))
            return 1000 * (perf_counter() - due) if answer.is_success else np.inf

        as_json = {"Content-Type": "application/json"}
        async with httpx.AsyncClient(base_url=server.url, headers=as_json, timeout=60) as client:
            posts = [asyncio.create_task(post(*beat)) async for beat in beats(rate, 10)]
            return np.array(await asyncio.gather(*posts))

    model = stock.export(folder / "stock.onnx")
    for workers in map(str, sorted({1, CORES})):
        with Server(folder / workers, TOUCHLINE_WORKERS=workers) as server:
            own = await highest_rate(partial(ours, server), 90 * int(workers))
        with Server(folder / "peer", "litserve", model, workers, program=PEER, **ROOT) as server:
            peer = await highest_rate(partial(theirs, server), 15 * int(workers))
            children = psutil.Process(server.process.pid).children(recursive=True)
        for child in children:  # LitServe's workers outlive it
            with suppress(psutil.NoSuchProcess):
                child.kill()
        print(
            f"{workers} workers: {own:.0f} frames a second, LitServe {peer:.0f}: {own / peer:.1f}×"
        )


async def dashboards(folder: Path) -> None:
    with Server(folder) as server:
        await play(server, 1, HZ, 3)
        for readers in (1, 199):
            async with AsyncExitStack() as stack:
                match = server.new_match()
                feed = await stack.enter_async_context(feeding(match))
                screens = [await stack.enter_async_context(watching(match)) for _ in range(readers)]
                if readers > 1:
                    await stack.enter_async_context(watching(match, reads=False))
                before, sent = memory_mb(server), await send([feed], HZ, 30)
                after = memory_mb(server)
            delays = np.concatenate([delays_ms(sent[0], screen) for screen in screens])
            print(
                f"{readers} reading: {np.isfinite(delays).mean():.1%} scored, median "
                f"{np.median(delays):.1f} ms, p99 {p99(delays):.1f} ms, "
                f"{before:.0f} to {after:.0f} MB"
            )


async def polling(folder: Path) -> None:
    def rate(url: str, token: str) -> float:
        command = ["wrk", "-t1", "-c16", "-d3s", "-H", f"Authorization: Bearer {token}", url]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert "Non-2xx" not in report
        return float(re.search(r"Requests/sec:\s+(\S+)", report)[1])

    with Server(folder) as server, Server(folder / "b", "bare", program=PEER, **ROOT) as bare:
        match, token, rates = server.new_match(), server.token("coach"), []
        urls = f"{server.url}/api/v1{match.path}/prediction", f"{bare.url}/healthz"
        async with feeding(match) as feed:
            sending = asyncio.create_task(send([feed], 1, 60))  # so that the prediction is fresh
            for _ in range(5):
                rates.append([await asyncio.to_thread(rate, url, token) for url in urls])
            sending.cancel()
    own, peer = np.median(rates, axis=0)
    print(f"Polling: {own:.0f} a second, a bare route {peer:.0f}: {own / peer:.2f}×")


async def overload(folder: Path) -> None:
    def post_ms(match: Match) -> float:
        return 1000 * match.post("/events", [event()]).raise_for_status().elapsed.total_seconds()

    async def posting(seconds: float) -> list[float]:
        match = server.new_match()
        return [await asyncio.to_thread(post_ms, match) async for _ in beats(20, seconds)]

    with Server(folder) as server:
        await play(server, 1, HZ, 3)
        idle = await posting(30)
        delays, busy = await asyncio.gather(play(server, 12, 12 * HZ, 30), posting(30))
    shares, scored = [np.isfinite(one).mean() for one in delays], np.concatenate(delays)
    print(f"Posting an event, p99: idle {p99(idle):.1f} ms, busy {p99(busy):.1f} ms")
    print(f"  medians {np.median(idle):.1f} and {np.median(busy):.1f} ms")
    print(f"12 feeds on one worker: each has {min(shares):.0%} to {max(shares):.0%} scored")
    print(f"  p99 of the delay {p99(scored[np.isfinite(scored)]):.0f} ms")


async def workers(folder: Path) -> None:
    def busy_s(process: subprocess.Popen) -> float:
        return sum(psutil.Process(process.pid).cpu_times()[:2])

    with ExitStack() as stack:
        redis = stack.enter_context(Redis(folder))
        shared = {
            "TOUCHLINE_DATABASE_URL": stack.enter_context(running_postgres()).new_database(),
            "TOUCHLINE_REDIS_URL": redis.url,
        }
        start = partial(running, "worker", **shared)
        first, second = (stack.enter_context(start(output=folder / name)) for name in "12")
        one, other = (stack.enter_context(Server(folder / name, **shared)) for name in "ab")
        eventually(lambda: len(one.api.get("/status").json()["workers"]) == 2)
        match = one.new_match()
        async with feeding(match) as feed, watching(Match(other, match.id)) as dashboard:
            asyncio.get_running_loop().call_later(10, first.kill)
            sent = await send([feed], HZ, 20)
        parts = {"server": one.process, "worker": second, "Redis": redis.process}
        before = {name: busy_s(process) for name, process in parts.items()}
        scored = np.isfinite(np.concatenate(await play(one, 4, 4 * HZ, 20))).sum()
        for name, process in parts.items():
            print(f"A frame costs {name} {1000 * (busy_s(process) - before[name]) / scored:.2f} ms")
    delays, gap = delays_ms(sent[0], dashboard), np.diff(sorted(dashboard.arrivals.values())).max()
    print(f"Across processes: median {np.median(delays):.1f} ms, p99 {p99(delays):.1f} ms")
    print(f"  with a worker killed: {np.isinf(delays).sum()} lost, longest gap {gap:.2f} s")


if __name__ == "__main__":
    parts = {one.__name__: one for one in (throughput, dashboards, polling, overload, workers)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            uvloop.run(parts[name](Path(scratch)))

"""Passes a vendor's stream on to a server's feed, and mends either connection when it breaks."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from touchline.errors import Refused
from touchline.tracking.client import Destination, Report
from touchline.tracking.messages import MAX_MESSAGE_BYTES

RETRY_S = 1.0
SILENCE_S = 30.0  # a connection can die without a word
POLL_S = 0.01
WAITING = 50  # messages kept while the server is away; older ones are of no use to a live feed


class Relay:
    """`source` is tcp://HOST:PORT, a ws:// or wss:// address, or a file that grows."""

    def __init__(
        self,
        source: str,
        headers: Mapping[str, str],
        metadata: Path | None,
        from_start: bool,
        report: Report,
    ) -> None:
        self._source, self._headers, self._metadata = source, headers, metadata
        self._scheme = source.partition("://")[0] if "://" in source else "file"
        self._report, self._last_said = report, {"source": "", "server": ""}
        self._messages: asyncio.Queue[bytes | str] = asyncio.Queue(WAITING)
        self._delivering = False
        self._from_start = from_start
        if self._scheme not in ("tcp", "ws", "wss", "file"):
            raise Refused("source", "it must be tcp://HOST:PORT, ws://, wss:// or a file")
        if self._scheme == "tcp" and not source.rstrip("/").rpartition(":")[2].isdecimal():
            raise Refused("source", "it needs a port, as in tcp://HOST:PORT")

    async def run(self, destination: Destination) -> None:
        """Until the server refuses the token or the match."""
        await asyncio.gather(self._collect(), self._deliver(destination))

    def _say(self, end: str, news: str) -> None:
        if news != self._last_said[end]:
            self._last_said[end] = news
            self._report(f"The {end}: {news}")

    async def _collect(self) -> None:
        read = {"tcp": self._tcp, "file": self._file}.get(self._scheme, self._websocket)
        while True:
            try:
                async for message in read():
                    self._say("source", "sending")
                    # A file can wait for the server, and a stream cannot.
                    if self._messages.full() and not self._delivering and self._scheme != "file":
                        self._messages.get_nowait()
                    if message.strip():
                        await self._messages.put(message)
                self._say("source", "closed; trying again")
            except (OSError, WebSocketException, ValueError) as error:
                self._say("source", f"{str(error) or 'silent'}; trying again")
                self._from_start = True  # a file that appears later is new from its first line
            await asyncio.sleep(RETRY_S)

    async def _tcp(self) -> AsyncIterator[bytes]:
        address = urlsplit(self._source)
        opening = asyncio.open_connection(address.hostname, address.port, limit=MAX_MESSAGE_BYTES)
        reader, writer = await asyncio.wait_for(opening, SILENCE_S)
        with closing(writer):
            while (line := await asyncio.wait_for(reader.readline(), SILENCE_S)).endswith(b"\n"):
                yield line

    async def _websocket(self) -> AsyncIterator[bytes | str]:
        options = {"additional_headers": self._headers, "max_size": MAX_MESSAGE_BYTES}
        async with connect(self._source, **options) as socket:  # type: ignore[arg-type]
            async for message in socket:
                yield message

    async def _file(self) -> AsyncIterator[bytes]:
        """Until it is replaced or cut short. A line goes only once it is whole."""
        path = Path(self._source)
        with path.open("rb") as file:
            opened, line = path.stat(), b""
            if not self._from_start and opened.st_size:
                self._say("source", "waiting for the file to grow")
                file.seek(opened.st_size - 1)
                while not file.readline().endswith(b"\n"):
                    await asyncio.sleep(POLL_S)
            self._from_start = True
            while True:
                line += file.readline(MAX_MESSAGE_BYTES)
                if len(line) > MAX_MESSAGE_BYTES:
                    line = b""
                elif line.endswith(b"\n"):
                    yield line
                    line = b""
                elif (now := path.stat()).st_ino != opened.st_ino or now.st_size < file.tell():
                    return
                else:
                    await asyncio.sleep(POLL_S)

    async def _deliver(self, destination: Destination) -> None:
        while True:
            try:
                async with destination.connected(lambda why: self._say("server", why)) as socket:
                    self._say("server", "connected")
                    self._delivering, sent_at = True, None
                    while True:
                        message = await self._messages.get()
                        if (
                            self._metadata
                            and (changed := self._metadata.stat().st_mtime_ns) != sent_at
                        ):
                            content = self._metadata.read_text("utf-8-sig", errors="replace")
                            await socket.send(json.dumps({"metadata": content}))
                            sent_at = changed
                        await socket.send(message)
            except (OSError, WebSocketException, Refused) as error:
                if isinstance(error, Refused) and error.status in (401, 403, 404, 422):
                    raise
                self._say("server", f"{error}; trying again")
            self._delivering = False
            await asyncio.sleep(RETRY_S)

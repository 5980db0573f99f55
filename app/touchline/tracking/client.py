"""The sending end of a server's feed socket."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from urllib.parse import quote

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, InvalidURI

from touchline.errors import Refused

Report = Callable[[str], None]


@dataclass(frozen=True)
class Destination:
    url: str
    match_id: str
    token: str
    format: str = "touchline"

    @asynccontextmanager
    async def connected(self, report: Report) -> AsyncIterator[ClientConnection]:
        """Reports each message that the server refuses."""
        base = re.sub("^http", "ws", self.url.rstrip("/"))
        address = f"{base}/api/v1/matches/{quote(self.match_id)}/feed?format={quote(self.format)}"
        headers = {"Authorization": f"Bearer {self.token}"}
        try:
            # The first feed waits for the model to load.
            socket = await connect(address, additional_headers=headers, open_timeout=60)
        except InvalidURI:
            raise Refused("--url", "it must be like http://127.0.0.1:8000") from None
        except InvalidStatus as error:
            status, body = error.response.status_code, error.response.body.decode(errors="replace")
            raise Refused(self.url, f"the server answered {status} {body}", status) from None
        listener = asyncio.create_task(_listen(socket, report))
        try:
            yield socket
            await (await socket.ping())  # the server has now read every frame
        finally:
            await socket.close()
            await listener


async def _listen(socket: ClientConnection, report: Report) -> None:
    with suppress(ConnectionClosed):  # the sender meets it too, and says so
        async for message in socket:
            error = json.loads(message)
            report(f"{error['field']}: {error['cause']}")

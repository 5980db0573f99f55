"""uvicorn's websocket protocol, with a quick way to send one message to many sockets."""

from functools import lru_cache

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request


@lru_cache(maxsize=2)
def _on_the_wire(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class Broadcasting(WebSocketsSansIOProtocol):
    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if hasattr(self, "scope"):
            self.scope["state"]["send_at_once"] = self._send_at_once

    def _send_at_once(self, text: str) -> bool:
        """Encoded once for all sockets. One that is slow or closing is left to the usual way."""
        if self.close_sent or not self.writable.is_set() or self.transport.is_closing():
            return False
        self.transport.write(_on_the_wire(text))
        return True

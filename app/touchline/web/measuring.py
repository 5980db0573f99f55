"""Times every request, for Prometheus."""

from functools import cache
from time import perf_counter

from prometheus_client import Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BUCKETS_S = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

_REQUESTS = Histogram(
    "touchline_request_seconds", "Until the answer starts", ["route", "status"], buckets=BUCKETS_S
)
_series = cache(_REQUESTS.labels)


class Measuring:
    """A route goes by its function's name, since a path can hold an id or a token."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        start = perf_counter()

        async def send_and_time(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = getattr(scope.get("endpoint"), "__name__", "other")
                _series(route, message["status"]).observe(perf_counter() - start)
            await send(message)

        return await self.app(scope, receive, send_and_time)

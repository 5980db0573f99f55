"""The application: its routes, and the resources that live as long as it does."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from touchline.access import routes as access_routes
from touchline.access.gate import Gate
from touchline.access.tokens import Keyring
from touchline.bus.local import FanOut
from touchline.halftime import pages as halftime_pages
from touchline.halftime import reference
from touchline.halftime import routes as halftime_routes
from touchline.halftime.forecast import Forecaster
from touchline.halftime.library import LibraryCache
from touchline.halftime.review import keep_briefing
from touchline.live import moments, sockets
from touchline.live import routes as live_routes
from touchline.live.hub import Hub
from touchline.matches import pages
from touchline.matches import routes as match_routes
from touchline.resources import STATIC
from touchline.settings import Settings
from touchline.store.database import Database
from touchline.web.hardening import Hardening
from touchline.web.problems import handle_problems

Services = dict[str, Any]


def create_app(
    settings: Settings,
    database: Database,
    lan: bool = False,
    on_start: Callable[[Services], Awaitable[None]] | None = None,
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[Services]:
        channels = FanOut()
        hub = Hub(settings, database, channels)
        library, forecaster = LibraryCache(), Forecaster.load(reference.FOLDER)
        services = {
            "database": database,
            "channels": channels,
            "hub": hub,
            "keyring": Keyring(database, settings),
            "library": library,
            "forecaster": forecaster,
            "after_write": partial(keep_briefing, database, library, forecaster),
            "lan": lan,
        }
        async with aclosing(hub):
            if on_start:
                await on_start(services)
            yield services

    # FastAPI's own docs pages load their scripts from a CDN, and a ground has no network.
    app = FastAPI(
        title="Touchline",
        version=version("touchline"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )

    @app.get("/healthz")
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    for module in (
        access_routes,
        match_routes,
        pages,
        halftime_routes,
        halftime_pages,
        live_routes,
        moments,
        sockets,
    ):
        app.include_router(module.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    handle_problems(app)
    app.add_middleware(Gate)
    app.add_middleware(Hardening)
    return app

"""The application: its routes, and the resources that live as long as it does."""

import gc
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from touchline.access import routes as access_routes
from touchline.access.gate import Gate
from touchline.access.keyring import Keyring
from touchline.bus.choice import server_bus
from touchline.exchange import routes as exchange_routes
from touchline.exchange.uploads import UploadReader
from touchline.halftime import pages as halftime_pages
from touchline.halftime import reference
from touchline.halftime import routes as halftime_routes
from touchline.halftime.forecast import Forecaster
from touchline.halftime.library import LibraryCache
from touchline.halftime.review import keep_briefing
from touchline.live import feed_routes, moments, sockets, status
from touchline.live import routes as live_routes
from touchline.live.hub import Hub
from touchline.matches import pages, team_routes
from touchline.matches import routes as match_routes
from touchline.resources import STATIC
from touchline.settings import Settings
from touchline.store.database import Database
from touchline.web.api_docs import REFUSALS, add_api_docs
from touchline.web.hardening import Hardening
from touchline.web.measuring import Measuring
from touchline.web.problems import handle_problems

Services = dict[str, Any]

# Routes are tried in order, so the busiest come first.
_ROUTERS = (
    live_routes.polled,
    *(module.router for module in (match_routes, live_routes, moments, feed_routes, sockets)),
    *(module.router for module in (halftime_routes, exchange_routes, team_routes, status)),
    *(module.router for module in (pages, halftime_pages, access_routes)),
)


def create_app(
    settings: Settings,
    database: Database,
    lan: bool = False,
    on_start: Callable[[Services], Awaitable[None]] | None = None,
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[Services]:
        library, forecaster = LibraryCache(), Forecaster.load(reference.FOLDER)
        bus, after_write = (
            server_bus(settings),
            partial(keep_briefing, database, library, forecaster),
        )
        hub = Hub(settings, database, bus, after_write)
        upload_reader = UploadReader()
        services = {
            "database": database,
            "bus": bus,
            "hub": hub,
            "keyring": Keyring(database, settings),
            "library": library,
            "reference_teams": reference.reference_teams(),
            "forecaster": forecaster,
            "after_write": after_write,
            "upload_reader": upload_reader,
            "lan": lan,
        }
        async with aclosing(bus), hub.running():
            if on_start:
                await on_start(services)
            gc.freeze()  # what start-up made is never garbage, and scanning it would pause feeds
            yield services
        upload_reader.close()

    app = FastAPI(
        title="Touchline",
        version=version("touchline"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        responses=REFUSALS,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # a path can hold a token
    )

    @app.get("/healthz", tags=["status"])
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    for router in _ROUTERS:
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    add_api_docs(app)
    handle_problems(app)
    for middleware in (Gate, Hardening, Measuring):
        app.add_middleware(middleware)
    return app

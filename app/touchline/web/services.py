"""Route parameters for the things that the server's lifespan owns."""

from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection

from touchline.bus.local import Bus
from touchline.store.database import Database


def service(name: str) -> Any:
    async def get(connection: HTTPConnection) -> Any:
        return getattr(connection.state, name)

    return Depends(get)


Db = Annotated[Database, service("database")]
TheBus = Annotated[Bus, service("bus")]

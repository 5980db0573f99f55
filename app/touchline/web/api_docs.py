"""The API's own page. FastAPI's loads its scripts from a CDN, and a ground has no network."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles

from touchline.web.problems import Problem
from touchline.web.templates import page

REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Refused"},
    503: {"model": Problem, "description": "The database or the model failed; try again"},
}


def add_api_docs(app: FastAPI) -> None:
    app.mount("/static-swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    generate = app.openapi

    def with_tokens() -> dict[str, Any]:
        """The gate checks tokens before any route, so FastAPI does not know of them."""
        schema = generate()
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        schema["paths"]["/healthz"]["get"]["security"] = []
        return schema | {"security": [{"token": []}]}

    app.openapi = with_tokens  # type: ignore[method-assign]

    @app.get("/docs", include_in_schema=False)
    async def api_docs(request: Request) -> Response:
        return page(request, "api.html")

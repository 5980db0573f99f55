"""How the live path is doing: a page, its JSON, and Prometheus metrics."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request
from fastapi.responses import PlainTextResponse, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, Field

from touchline.access.gate import needs
from touchline.live import match
from touchline.live.feed import FeedStatus
from touchline.opportunity import worker
from touchline.web.problems import API
from touchline.web.services import Db, TheBus
from touchline.web.templates import page

router = APIRouter(tags=["status"], dependencies=[needs("read")])


class Worker(BaseModel):
    name: str
    device: str
    model: str = Field(description="Its folder's name, and the start of its weights' SHA-256")
    scored: int


class Status(BaseModel):
    database: str
    bus: Literal["in-process", "redis", "redis, unreachable"]
    workers: list[Worker]
    feeds: list[FeedStatus] = Field(description="Of every process")


@router.get(f"{API}/status")
async def status(database: Db, bus: TheBus) -> Status:
    workers = map(Worker.model_validate_json, await bus.notes(worker.NOTE_PREFIX))
    feeds = map(FeedStatus.model_validate_json, await bus.notes(match.NOTE_PREFIX))
    return Status(
        database=database.engine.dialect.name,
        bus="in-process"
        if not bus.shared
        else "redis"
        if await bus.is_up()
        else "redis, unreachable",
        workers=sorted(workers, key=lambda one: one.name),
        feeds=sorted(feeds, key=lambda one: one.title),
    )


@router.get("/status", include_in_schema=False)
async def status_page(request: Request, now: Annotated[Status, Depends(status)]) -> Response:
    return page(request, "status.html", now=now)


@router.get("/metrics", response_class=PlainTextResponse)
def prometheus_metrics() -> Response:
    """Of this process."""
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

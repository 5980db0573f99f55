"""Why the number was what it was: a match's danger, replays, and the image that the network saw."""

from io import BytesIO
from typing import Annotated, Any

from fastapi import APIRouter, Path
from fastapi.responses import Response
from pydantic import BaseModel

from touchline.access.gate import needs
from touchline.errors import Refused
from touchline.football.pitch import Side
from touchline.live.hub import LiveHub
from touchline.live.routes import Step
from touchline.matches.routes import NamedMatch
from touchline.opportunity import timeline
from touchline.opportunity.danger import Danger
from touchline.opportunity.image import draw
from touchline.tracking.scene import Scene
from touchline.web.problems import API
from touchline.web.services import Db

router = APIRouter(
    prefix=f"{API}/matches/{{match_id}}", tags=["live"], dependencies=[needs("read")]
)

PredictionId = Annotated[int, Path(ge=0, lt=2**31)]
_PNG: dict[int | str, dict[str, Any]] = {200: {"content": {"image/png": {}}}}


@router.get("/danger", response_model=Danger)
async def match_danger(match: NamedMatch, hub: LiveHub) -> Response:
    """This may be up to two seconds old."""
    live = await hub.match(match.id)
    return Response(await live.record.danger_json(match.revision), media_type="application/json")


class Place(BaseModel):
    x: float
    y: float


class Person(Place):
    team: Side
    id: str
    keeper: bool


class ReplayStep(Step):
    ball: Place | None
    players: list[Person]


class Replay(BaseModel):
    items: list[ReplayStep]


@router.get("/predictions/{prediction_id}/replay", response_model=Replay)
def replay(match: NamedMatch, prediction_id: PredictionId, database: Db) -> dict[str, Any]:
    """The stored predictions from eight seconds before to four after, with `ball` and `players`."""
    with database.read() as connection:
        return {"items": timeline.around(connection, match.id, prediction_id)}


@router.get("/predictions/{prediction_id}/image", response_class=Response, responses=_PNG)
def stored_image(match: NamedMatch, prediction_id: PredictionId, database: Db) -> Response:
    """What GoogLeNet saw."""
    with database.read() as connection:
        return _picture(timeline.scene_of(connection, match.id, prediction_id))


@router.get("/prediction/image", response_class=Response, responses=_PNG)
async def latest_image(match_id: str, hub: LiveHub) -> Response:
    """What GoogLeNet saw last."""
    latest = await hub.latest(match_id)
    return _picture(latest.scene if latest.fresh else None)


def _picture(scene: Scene | None) -> Response:
    from PIL import Image

    if scene is None:
        raise Refused("image", "there was no reading, so the network saw nothing", 404)
    file = BytesIO()
    Image.fromarray(draw(scene).transpose(1, 2, 0)).save(file, "PNG", compress_level=1)
    return Response(file.getvalue(), media_type="image/png")

"""Second Spectrum's frames, one JSON object each."""

from typing import Annotated, Any, NotRequired

from pydantic import TypeAdapter, with_config
from typing_extensions import TypedDict

from touchline.football.clock import PERIODS
from touchline.football.frames import Player
from touchline.football.pitch import SIDES
from touchline.tracking.setup import Setup
from touchline.tracking.vendors.metadata import as_tree, match_element
from touchline.tracking.vendors.reading import IDS_AS_TEXT, People, Reading

UNSEEN_BELOW_M = -5  # an unseen ball is put ten metres under the centre spot


@with_config(IDS_AS_TEXT)
class _Person(TypedDict):
    number: str
    xyz: tuple[float, float, float]


@with_config(IDS_AS_TEXT)
class _Ball(TypedDict):
    xyz: tuple[float, float, float] | None


@with_config(IDS_AS_TEXT)
class _Frame(TypedDict):
    period: int
    gameClock: float
    homePlayers: Annotated[list[_Person], People]
    awayPlayers: Annotated[list[_Person], People]
    ball: _Ball | None
    live: bool
    lastTouch: NotRequired[str | None]


_FRAME = TypeAdapter(_Frame)


def parse(text: str, setup: Setup) -> list[Reading]:
    frame = _FRAME.validate_json(text)
    ball = frame["ball"]["xyz"] if frame["ball"] else None
    reading = Reading(
        ball=ball[:2] if ball and ball[2] > UNSEEN_BELOW_M else None,
        players=[
            Player(side, person["number"], *person["xyz"][:2])
            for side, team in zip(SIDES, (frame["homePlayers"], frame["awayPlayers"]), strict=True)
            for person in team
        ],
        possession=next((side for side in SIDES if side == frame.get("lastTouch")), None),
        in_play=frame["live"],
        period=frame["period"],
        seconds=frame["gameClock"],
    )
    return [reading]


def metadata(text: str) -> dict[str, Any]:
    tree = as_tree(text)
    if "match" in tree:
        return match_element(tree["match"])
    return {
        "pitch_length": tree["pitchLength"],
        "pitch_width": tree["pitchWidth"],
        "periods": {
            period["number"]: {"home_attacks_right": period.get("homeAttPositive")}
            for period in tree.get("periods", ())
            if 1 <= period["number"] <= PERIODS
        },
        "keepers": {
            side: [str(one["number"]) for one in tree[f"{side}Players"] if one["position"] == "GK"]
            for side in SIDES
        },
    }

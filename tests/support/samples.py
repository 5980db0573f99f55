"""Small inputs of our own making."""

import json
import random
from importlib.metadata import distribution
from pathlib import Path
from uuid import uuid4

KLOPPY_FILES = Path(distribution("kloppy").locate_file("kloppy/tests/files"))


def event(**fields):
    usual = {
        "id": str(uuid4()),
        "period": 1,
        "seconds": 10.0,
        "team": "home",
        "type": "touch",
        "zone": 14,
    }
    return usual | fields


def random_events(seed, number=400, periods=(1, 2)):
    dice = random.Random(seed)
    types = (
        ["touch"] * 4
        + ["pass"] * 8
        + ["interception", "foul", "cross", "take_on", "tackle", "shot"]
    )
    plays = [
        event(
            period=dice.choice(periods),
            seconds=dice.uniform(0, 2900),
            team=dice.choice(["home", "away"]),
            type=dice.choice(types),
            zone=dice.randint(1, 24),
            success=dice.choice([True, True, False, None]),
        )
        for _ in range(number)
    ]
    goals = [play | {"id": str(uuid4()), "type": "goal"} for play in plays[: dice.randint(0, 5)]]
    return plays + goals


def frame(seconds=100.0, x=0.0, y=3.0, **fields):
    """Home has the ball at x, y and attacks right, with both teams in three lines around it."""
    players = [{"team": "home", "id": "9", "x": x - 0.5, "y": y}]
    for team, goal, shift in (("home", -50, -6), ("away", 50, 2)):
        players.append({"team": team, "id": "1", "x": goal, "y": 0.5, "keeper": True})
        players += [
            {
                "team": team,
                "id": f"{line}{lane}",
                "x": 0.7 * x + shift + 8 * line,
                "y": 12 * lane + line,
            }
            for line in (-1, 0, 1)
            for lane in (-1, 0, 1)
        ]
    usual = {"period": 1, "seconds": seconds, "home_attacks_right": True, "possession": "home"}
    return usual | {"ball": {"x": x, "y": y}, "players": players} | fields


def attack(start=100.0, seconds=6, hz=10):
    """A run from the halfway line to the penalty area."""
    return [frame(start + step / hz, 42 * step / hz / seconds) for step in range(seconds * hz + 1)]


def passing(start=0.0, seconds=20, period=1):
    """Home passes along a line of three, two seconds each, and then away has the ball for two."""
    holders = [("home", -10), ("home", 0), ("home", 20), ("away", 30)]
    players = [{"team": team, "id": str(x), "x": x, "y": 25} for team, x in holders]
    return [
        frame(
            start + step / 5,
            period=period,
            players=players,
            possession=team,
            ball={"x": x + 1, "y": 25},
        )
        for step in range(5 * seconds)
        for team, x in [holders[step // 10 % 4]]
    ]


def write_lines(path, frames):
    path.write_text("".join(json.dumps(one) + "\n" for one in frames))
    return path


HOME, AWAY = 20, 10


def wyscout_event(kind=8, detail=85, tags=(1801,), x=50, y=50, team=HOME, period="1H", **fields):
    return {
        "id": uuid4().int % 10**9,
        "matchId": 7,
        "teamId": team,
        "matchPeriod": period,
        "eventSec": 10.0,
        "eventId": kind,
        "subEventId": detail,
        "tags": [{"id": tag} for tag in tags],
        "positions": [{"x": x, "y": y}, {"x": 60, "y": 20}],
    } | fields


def write_wyscout(folder, events, score=(0, 0), extra_time=(0, 0)):
    """The away team comes first, and the home team's name holds a literal escape."""
    (folder / "events").mkdir(parents=True, exist_ok=True)
    teams = {AWAY: {"team": {"name": "Rovers"}}, HOME: {"team": {"name": "Atl\\u00e9tico"}}}
    results = {
        AWAY: {"side": "away", "score": score[1], "scoreET": extra_time[1]},
        HOME: {"side": "home", "score": score[0], "scoreET": extra_time[0]},
    }
    listing = {"wyId": 7, "dateutc": "2018-03-04 15:00:00", "teamsData": results}
    (folder / "matches_Test_League.json").write_text(json.dumps([listing]))
    (folder / "events" / "7.json").write_text(json.dumps({"events": events, "teams": teams}))
    return folder

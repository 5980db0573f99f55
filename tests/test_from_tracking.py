"""Touches derived from a feed, their one source, and a score that nobody entered."""

import json
import time

import pytest

from tests.support.samples import event, passing
from tests.support.server import eventually
from touchline.football.clock import Clock
from touchline.live.feed_clock import follow_feed
from touchline.tracking.messages import parse_frame
from touchline.tracking.touches import Touches

UNKNOWN = {"home": None, "away": None}


def derived(frames):
    touches = Touches()
    found = [one for frame in frames for one in touches.push(parse_frame(json.dumps(frame)))]
    return [(one.team, one.type, one.zone) for one in found]


def fed(match, frames):
    before = match.get()["revision"]
    match.post("/feed", frames).raise_for_status()
    match.get("/predictions")  # which stores what is waiting
    assert match.get()["revision"] > before


def test_a_touch_for_each_player_that_the_ball_reaches_from_his_teams_view():
    assert derived(passing(seconds=8)) == [
        ("home", "touch", 9),
        ("home", "touch", 13),
        ("home", "touch", 17),
        ("away", "interception", 8),
        ("away", "touch", 8),
    ]


def test_a_ball_that_flies_past_is_no_touch_and_a_restart_is_no_interception():
    frames = passing(seconds=8)
    for one in frames[11:20]:
        one["ball"] = {"x": 8, "y": 25}
    frames[29]["in_play"] = False
    assert derived(frames) == [("home", "touch", 9), ("home", "touch", 17), ("away", "touch", 8)]


def test_a_feed_alone_gives_counts_but_no_score(server, match):
    fed(match, passing(seconds=16))
    totals = match.total("home"), match.total("away"), match.total("away", "bid")
    assert (totals, match.get()["score"]) == ((6, 2, 2), UNKNOWN)
    assert "?–?" in server.api.get(f"{server.url}{match.path}").text
    match.post("/feed", passing(seconds=16))
    match.add(event(type="shot", zone=22), event(type="foul"))
    assert (match.total("home"), match.total("home", "fd"), match.get()["score"]) == (7, 1, UNKNOWN)
    assert match.enter("score")["match"]["score"] == {"home": 0, "away": 0}


def test_half_time_needs_no_clicks_but_gives_no_advice_without_the_score(match):
    match.post(
        "/entries",
        [
            event(
                kind="add",
                source="tracking",
                seconds=3 * n,
                zone=1 + n % 24,
                team=["home", "away"][n % 2],
            )
            for n in range(900)
        ],
    )
    report = match.get("/halftime")
    assert (report["score"], len(report["similar"])) == (None, 8)
    assert "nobody has entered it" in report["recommendations"][0]["text"]
    match.enter("score")
    level = match.get("/halftime")
    assert level["score"] == [0, 0]
    assert level["forecast"]["draw"] > report["forecast"]["draw"] + 0.05


def test_clicks_and_tracking_never_both_count(match):
    def sources():
        return [
            (one["what"], one["source"]) for one in match.get()["sources"] if one["period"] == 1
        ]

    match.add(event(team="away", type="pass"))
    fed(match, passing(seconds=8))
    assert (match.total("home"), match.total("away"), match.total("away", "bid")) == (0, 1, 1)
    assert sources() == [("touches", "logged"), ("ball_wins", "tracking")]
    fed(match, passing(120, 8) + passing(1000, 8))
    assert (match.total("home"), match.total("away")) == (9, 3)
    assert "pass" in [one["type"] for one in match.get("/events")["items"]]
    match.add(event(period=2))
    match.enter("swap", period=1, what="teams")
    assert (match.total("home"), match.total("away")) == (10, 3)
    match.enter("source", period=1, what="touches", source="logged")
    assert (match.total("home"), match.total("away")) == (2, 0)
    match.enter("source", period=1, what="touches", source="auto")
    assert match.total("home") == 10


def test_a_feed_runs_the_clock_until_a_person_does(match):
    fed(match, passing(600, 2))
    clock = eventually(lambda: match.get()["clock"])
    assert (clock["state"], clock["by_feed"], clock["seconds"]) == (
        "running",
        True,
        pytest.approx(602, abs=3),
    )
    match.enter("clock", period=1, state="paused", seconds=50)
    fed(match, passing(900, 2))
    assert match.get()["clock"]["seconds"] == 50


@pytest.mark.parametrize(
    ("clock", "frame", "silent_s", "expected"),
    [
        (Clock(1, "running", 2750, time.time(), by_feed=True), (1, 2750), 25, (1, "ended")),
        (Clock(1, "running", 900, time.time(), by_feed=True), (1, 900), 25, (1, "paused")),
        (Clock(1, "ended", 2750), (2, 1), 0, (2, "running")),
        (Clock(1, "ended", 2750), (1, 2900), 0, None),
        (Clock(2, "finished", 2750), (3, 1), 0, None),
    ],
)
def test_what_a_feed_does_to_the_clock(clock, frame, silent_s, expected):
    entry = follow_feed(clock, *frame, silent_s)
    assert (entry and (entry.period, entry.state)) == expected

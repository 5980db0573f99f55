import csv
import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.samples import attack, event, frame, write_lines
from tests.support.server import ADMIN, Server, eventually, receive

NOTHING = {"home": None, "away": None}


def test_every_frame_gets_the_prediction_that_score_prints(server, match, tmp_path):
    awkward = [
        frame(200, ball=None),
        frame(201, in_play=False),
        frame(202, possession=None),
        frame(5),
    ]
    frames = [*attack(hz=5), *awkward, frame(6, players=[]), frame(0, period=2)]
    live = match.scored(frames)
    rows = list(
        csv.reader(
            server.run("score", write_lines(tmp_path / "f.jsonl", frames)).stdout.splitlines()
        )
    )
    assert rows[0] == ["period", "seconds", "home", "away", "googlenet_home", "googlenet_away"]
    assert [[float(cell) if cell else None for cell in row] for row in rows[1:]] == [
        [p["period"], p["seconds"], p["home"], p["away"], *p["googlenet"].values()] for p in live
    ]
    assert [p["reason"] for p in live[-6:]] == ["no_ball", "dead_ball", None, None, None, None]


def test_polling_with_an_etag_until_the_feed_falls_silent(server, match):
    def poll(tag=""):
        return server.api.get(f"{match.path}/prediction", headers={"If-None-Match": tag})

    before = poll()
    assert (NOTHING | {"stale": True, "googlenet": NOTHING}).items() <= before.json().items()
    with match.socket("live") as live, match.socket("feed") as feed:
        feed.send(json.dumps(frame()))
        pushed = receive(live, "prediction")
        fresh = poll(before.headers["etag"])
        assert (pushed | {"stale": False}).items() <= fresh.json().items()
        assert fresh.headers["etag"].startswith('W/"')
        assert poll(fresh.headers["etag"]).status_code == 304
        receive(live, "stale")
        silent = poll(fresh.headers["etag"]).json()
    assert (
        NOTHING | {"stale": True, "googlenet": NOTHING, "reason": "no_feed"}
    ).items() <= silent.items()
    assert silent["age_ms"] >= 2000


def test_a_bad_frame_is_answered_and_the_feed_goes_on(match):
    with match.socket("feed") as feed:
        for bad, field in (
            ("{", "frame"),
            (b"\xff", "frame"),
            (json.dumps(frame(period=9)), "period"),
        ):
            feed.send(bad)
            assert receive(feed, "error")["field"] == field
        feed.send(json.dumps(frame(7)))
    assert eventually(lambda: match.get("/prediction")["seconds"]) == 7


def test_a_second_feed_and_an_unknown_format_are_refused(match):
    with match.socket("feed"), pytest.raises(InvalidStatus, match="409"), match.socket("feed"):
        pass
    with pytest.raises(InvalidStatus, match="422"), match.socket("feed?format=other"):
        pass


def test_open_sockets_hold_no_database_connection(match):
    with ExitStack() as sockets:
        for _ in range(25):  # more than the pool has
            receive(sockets.enter_context(match.socket("live")), "snapshot")
        assert match.add(event())["stored"] == 1


def test_the_timeline_survives_a_restart(tmp_path):
    with Server(tmp_path) as server:
        match = server.new_match()
        live = match.scored(attack(seconds=3))
        eventually(lambda: len(match.get("/predictions")["items"]) == 7)
        server.kill()
        server.start()
        stored = match.get("/predictions")["items"]
        assert [step["home"] for step in stored] == [p["home"] for p in live[::5]]
        assert match.get("/predictions", since=stored[4]["id"])["items"] == stored[5:]
        assert match.get("/prediction")["stale"]


def test_replay(server, match, tmp_path):
    words = (
        "replay",
        write_lines(tmp_path / "f.jsonl", attack()),
        "--match",
        match.id,
        "--url",
        server.url,
    )
    assert (
        server.run(*words, "--token", ADMIN, "--speed", 5).stdout == "61 frames sent, 0 refused\n"
    )
    assert eventually(
        lambda: [s for s in match.get("/predictions")["items"] if s["seconds"] == 106]
    )
    refused = server.run(*words, "--token", "wrong")
    assert refused.returncode == 1
    assert "401" in refused.stderr


def test_score_names_a_bad_line(server, tmp_path):
    result = server.run("score", write_lines(tmp_path / "f.jsonl", [frame(), frame(period="one")]))
    assert result.returncode == 1
    assert "line 2: period" in result.stderr


def test_a_missing_model_refuses_feeds_but_not_tagging(tmp_path):
    with Server(tmp_path, TOUCHLINE_MODEL_DIR=str(tmp_path)) as server:
        match = server.new_match()
        with pytest.raises(InvalidStatus, match="503"), match.socket("feed"):
            pass
        assert match.add(event())["stored"] == 1

import json

import pytest

from tests.support.samples import event, random_events
from tests.support.server import Match, receive


def test_a_match_comes_back_in_utc_with_its_defaults(server):
    match = server.new_match(kickoff="2031-06-01T20:45:00+02:00", home=" Málaga  B ")
    listed = server.api.get("/matches?limit=1").json()["items"]
    assert listed == [match.get()]
    expected = {"kickoff": "2031-06-01T18:45:00Z", "our_side": "home", "home": "Málaga B"}
    assert expected.items() <= listed[0].items()


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"home": " "}, "home"),
        ({"home": "a\x00b"}, "home"),
        ({"home": "\ud800"}, "home"),
        ({"away": "REDS"}, "different teams"),
        ({"kickoff": "Saturday"}, "kickoff"),
        ({"kickoff": "20270102"}, "kickoff"),
        ({"kickoff": "0001-01-01T00:00:00+05:00"}, "kickoff"),
        ({"our_side": "left"}, "our_side"),
    ],
)
def test_a_bad_match_is_refused_by_field(server, change, named):
    body = json.dumps({"home": "Reds", "away": "Blues", "kickoff": "2026-01-01T12:00:00Z"} | change)
    answer = server.api.post("/matches", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == 422
    assert named in answer.text


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"zone": 25}, "body[1].zone"),
        ({"zone": True}, "body[1].zone"),
        ({"zone": None}, "zone"),
        ({"period": 5}, "body[1].period"),
        ({"seconds": float("nan")}, "body[1].seconds"),
        ({"seconds": -1}, "body[1].seconds"),
        ({"seconds": 10**400}, "body[1].seconds"),
        ({"type": "header"}, "body[1].type"),
        ({"id": "\ud800"}, "body[1].id"),
        ({"x": 3120, "y": 0}, "body[1].x"),
        ({"x": 10}, "x and y"),
        ({"x": 50, "y": 30}, "zone 21"),
    ],
)
def test_one_bad_event_stores_none(match, change, named):
    body, headers = json.dumps([event(), event(**change)]), {"Content-Type": "application/json"}
    answer = match.server.api.post(f"{match.path}/events", content=body, headers=headers)
    assert answer.status_code == 422
    assert named in answer.text
    assert match.get("/events")["total"] == 0


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 422), (b"{}", 422), (b"\xff", 400), (b"[" * 100_000, 400), (b" " * 5_000_000, 413)],
    ids=["cut", "no list", "bytes", "deep", "large"],
)
def test_a_bad_body_gets_a_json_answer(match, body, status):
    headers = {"Content-Type": "application/json"}
    answer = match.server.api.post(f"{match.path}/events", content=body, headers=headers)
    assert (answer.status_code, set(answer.json())) == (status, {"field", "cause"})


@pytest.mark.parametrize(
    "path", ["", "/events", "/aggregates", "/halftime", "/prediction", "/predictions"]
)
@pytest.mark.parametrize("match_id", ["123", "a%00b"])
def test_an_unknown_match_is_404(server, match_id, path):
    assert server.api.get(Match(server, match_id).path + path).status_code == 404


def test_five_thousand_events_at_once_and_no_more(match):
    events = random_events(1, 5001)[:5001]
    assert match.post("/events", events).status_code == 422
    assert match.add(*events[:5000])["stored"] == 5000
    assert match.add(*events[:5000])["stored"] == 0
    page = match.get("/events", limit=10, offset=4995)
    latest = sorted(events[:5000], key=lambda one: (one["period"], one["seconds"]))[-5:]
    assert ([item["id"] for item in page["items"]], page["total"]) == (
        [e["id"] for e in latest],
        5000,
    )


def test_aggregates_and_score(match):
    assert [block["block"] for block in match.get("/aggregates")["blocks"]] == [1, 2, 3, 4, 5, 6]
    match.add(
        event(seconds=2820, zone=None, x=30, y=25),
        event(period=2.0, seconds="120", team="away", type="foul", zone=3.0),
        event(period=3, team="away", type="goal", zone=None),
    )
    counted = {
        (block["block"], side, name, zone): number
        for block in match.get("/aggregates")["blocks"]
        for side in ("home", "away")
        for name, zones in block[side].items()
        for zone, number in enumerate(zones, start=1)
        if number
    }
    assert counted == {(3, "home", "bzd", 17): 1, (4, "away", "fd", 3): 1}
    assert match.get()["score"] == {"home": 0, "away": 1}


def test_dashboards_hear_of_a_write_and_the_log_keeps_it(match):
    with match.socket("live") as live:
        assert json.loads(live.recv(30))["type"] == "snapshot"
        match.add(event(id="first", zone=2))
        assert receive(live, "match")["blocks"][0]["home"]["bzd"][1] == 1
    [logged] = match.get("/entries")["items"]
    assert (logged["id"], logged["kind"], logged["author"]) == ("first", "add", "admin")

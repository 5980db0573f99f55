"""Finding, changing, deleting and restoring matches, and renaming and merging teams."""

import pytest

from tests.support.samples import event, random_events
from tests.support.server import Server


@pytest.fixture
def club(tmp_path, database_url):
    with Server(tmp_path, TOUCHLINE_DATABASE_URL=database_url) as running:
        yield running


def found(server, **search):
    return [match["home"] for match in server.api.get("/matches", params=search).json()["items"]]


def test_search_filters_and_changes(club):
    first = club.new_match(home="Atlético 100%", competition="Spring Cup", home_colour="#ff0000")
    club.new_match(home="Greens", kickoff="2026-06-01", practice=True)
    assert (
        found(club, q="ATLETICO blues")
        == found(club, q="%")
        == found(club, q="cup")
        == ["Atlético 100%"]
    )
    assert found(club, first="2026-05-03") == found(club, status="practice", q="") == ["Greens"]
    assert found(club, last="2026-05-02", competition="Spring Cup") == ["Atlético 100%"]
    assert club.new_match(home="atletico 100%").get()["home_colour"] == "#ff0000"
    changed = club.api.patch(first.path, json={"our_side": "away", "competition": None}).json()
    assert (changed["our_side"], changed["competition"], changed["away"]) == ("away", None, "Blues")
    assert club.api.patch(first.path, json={"home": "blues"}).status_code == 422


def test_a_deleted_match_leaves_the_library_and_comes_back_whole(club):
    past, now = club.new_match(kickoff="2026-01-01"), club.new_match()
    for match in (past, now):
        match.add(*random_events(1))
    past.finish()
    size, counts = now.get("/halftime")["library_size"], past.get("/aggregates")
    club.api.delete(past.path).raise_for_status()
    assert (
        now.get("/halftime")["library_size"],
        len(found(club)),
        len(found(club, status="deleted")),
    ) == (size - 1, 1, 1)
    assert "restore" in past.post("/events", [event()]).json()["cause"]
    past.post("/restore", None).raise_for_status()
    assert (now.get("/halftime")["library_size"], past.get("/aggregates")) == (size, counts)


def test_a_renamed_or_merged_team_keeps_its_games_and_its_old_name(club):
    now = club.new_match(home="Spurs", away="Blues")
    now.add(*random_events(1))
    real = club.new_match(home="Tottenham Hotspur", away="Greens").get()
    ours, blues = (now.get()[f"{side}_id"] for side in ("home", "away"))
    assert now.get("/halftime", pool="ours")["similar"] == []
    club.api.post(f"/teams/{real['home_id']}/merge", json={"into": ours}).raise_for_status()
    club.api.patch(f"/teams/{ours}", json={"name": "The Spurs"}).raise_for_status()
    assert len(now.get("/halftime", pool="ours")["similar"]) == 8
    assert club.new_match(home="tottenham hotspur").get()["home"] == "The Spurs"
    teams = {team["name"]: team["matches"] for team in club.api.get("/teams").json()}
    assert teams == {"Blues": 2, "Greens": 1, "The Spurs": 3}
    assert club.api.post(f"/teams/{ours}/merge", json={"into": blues}).status_code == 409
    assert club.api.patch(f"/teams/{blues}", json={"name": "SPURS"}).status_code == 409

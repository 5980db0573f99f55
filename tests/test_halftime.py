import json

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from tests.support import brute_force
from tests.support.samples import event, random_events, write_wyscout, wyscout_event
from tests.support.server import Server
from touchline.halftime import clusters
from touchline.halftime.reference import load_reference

BOTH_WAYS = (("home", "away"), ("away", "home"))


def played(server, events, **fixture):
    match = server.new_match(**fixture)
    match.add(*events)
    match.finish()
    return match


@pytest.fixture(scope="module")
def season(server):
    """Twelve games from before the reference library begins. Ours play in every other one."""
    games = {}
    for number in range(12):
        teams = [("Ours", "X"), ("Y", "Z"), ("X", "Ours"), ("Z", "X")][number % 4]
        events = random_events(number, 900)
        match = played(
            server, events, home=teams[0], away=teams[1], kickoff=f"2001-01-{number + 1:02}"
        )
        games[match.id] = events, [BOTH_WAYS[teams.index("Ours")]] if "Ours" in teams else BOTH_WAYS
    target, events = (
        server.new_match(away="Ours", our_side="away", kickoff="2001-06-01"),
        random_events(99),
    )
    target.add(*events)
    return games, target, events


@pytest.mark.parametrize("counts", ["raw", "scaled"])
def test_similar_games_match_a_brute_force_search(season, counts):
    games, target, events = season
    ours = brute_force.first_half_vectors(events, BOTH_WAYS[1], counts == "scaled")
    expected = sorted(
        min(
            (
                brute_force.distance(
                    ours, brute_force.first_half_vectors(past, way, counts == "scaled")
                ),
                key,
                way[0],
            )
            for way in ways
        )
        for key, (past, ways) in games.items()
    )
    found = [
        (g["distance"], g["match_id"], g["side"])
        for g in target.get("/halftime", counts=counts)["similar"]
    ]
    assert found == [
        (approx(distance, abs=1e-4), key, side) for distance, key, side in expected[:8]
    ]


@pytest.mark.parametrize("k", [5, 8, 12])
def test_clusters_match_a_brute_force_calculation(season, k):
    games, target, _ = season
    report = target.get("/halftime", counts="raw", k=k)
    similar = [(games[g["match_id"]][0], BOTH_WAYS[g["side"] == "away"]) for g in report["similar"]]
    table = [brute_force.parameters(*game) for game in similar]
    merges = list(brute_force.ward(table))
    assert [merge[2] for merge in report["dendrogram"]["merges"]] == approx([h for h, _ in merges])
    below_cut = [groups for height, groups in merges if height < report["dendrogram"]["cut"]]
    assert [cluster["members"] for cluster in report["clusters"]] == below_cut[-1]
    for cluster in report["clusters"]:
        members = cluster["members"]

        def goals(side, periods, members=members):
            return np.array(
                [brute_force.goals(similar[i][0], similar[i][1][side], periods) for i in members]
            )

        margins = goals(0, (1, 2)) - goals(1, (1, 2))
        record = [
            sum(margins > 0),
            sum(margins == 0),
            sum(margins < 0),
            sum(goals(0, [2])),
            sum(goals(1, [2])),
        ]
        assert [
            cluster[n] for n in ("wins", "draws", "losses", "goals_for", "goals_against")
        ] == record
        assert cluster["points_per_game"] == approx((3 * record[0] + record[1]) / len(members))
        assert cluster["theirs"]["bzd"] == approx(
            np.mean([table[i][72:96] for i in members], axis=0)
        )
        lowest = brute_force.lowest_variances(table, members) if len(members) > 1 else []
        assert [feature["variance"] for feature in cluster["features"]] == approx(lowest, abs=1e-8)


def test_a_small_library_gives_all_its_games(server, season):
    for day, expected in ((1, 0), (2, 1), (4, 3)):
        match = server.new_match(kickoff=f"2001-01-{day:02}")
        match.add(*random_events(5))
        assert len(match.get("/halftime")["similar"]) == expected
        assert server.api.get(f"{server.url}{match.path}/halftime").status_code == 200


def test_a_new_club_gets_real_games_and_only_the_first_half_counts(match):
    match.add(*random_events(3, periods=[1]))
    before = match.get("/halftime")
    assert [game["match_id"] for game in before["similar"] if game["competition"]] != []
    assert sum(before["forecast"].values()) == approx(1)
    match.add(*random_events(4, periods=[2]), event(period=2, type="goal"))
    assert match.get("/halftime") == before


def test_logging_twice_as_densely_finds_the_same_games(server):
    events = [one for one in random_events(6, periods=[1]) if one["type"] != "goal"]
    sparse, dense = server.new_match(), server.new_match()
    sparse.add(*events)
    dense.add(*events, *(one | {"id": one["id"] + "b"} for one in events))
    reports = [match.get("/halftime") for match in (sparse, dense)]
    assert reports[0]["similar"] == reports[1]["similar"]
    assert reports[0]["forecast"] == approx(reports[1]["forecast"], abs=0.005)


def test_the_forecast_is_for_our_side_and_an_empty_half_gets_no_advice(server):
    reports = {}
    for side in ("home", "away"):
        match = server.new_match(our_side=side)
        match.add(event(type="goal"), event(type="goal"))
        reports[side] = match.get("/halftime")
    assert reports["home"]["forecast"]["win"] == reports["away"]["forecast"]["loss"] > 0.85
    assert reports["home"]["similar"] == []
    assert "Too little" in reports["home"]["recommendations"][0]["text"]


def test_who_is_in_the_library(tmp_path):
    with Server(tmp_path) as server:
        events, target = random_events(8), server.new_match(kickoff="2026-06-01")
        target.add(*events)

        def size():
            return target.get("/halftime")["library_size"]

        played(server, events, practice=True)
        played(server, events, kickoff="2026-06-02")
        unfinished = server.new_match()
        unfinished.add(*events)
        assert size() == len(load_reference()) == 1561
        unfinished.finish()
        twin = target.get("/halftime")["similar"][0]
        assert (size(), twin["match_id"], twin["distance"]) == (1562, unfinished.id, 0)

        played(server, events, home="croatia", away="England", kickoff="2018-07-11T18:05Z")
        folder = write_wyscout(tmp_path / "in", [wyscout_event(matchId=2499781)])
        listings = folder / "matches_Test_League.json"
        listings.write_text(json.dumps([json.loads(listings.read_text())[0] | {"wyId": 2499781}]))
        assert server.run("import", folder).returncode == 0
        assert size() == 1562


def test_a_parameter_that_never_varies_is_no_feature():
    zones, stats = np.zeros((4, 2, 3, 24)), np.full((4, 2, 12), np.nan)
    zones[:, 0, 0, 16] = [10, 11, 30, 50]
    [feature] = clusters.features(zones, stats, np.array([0, 1]))
    assert (feature.name, feature.mean) == ("Own touches in zone 17", 10.5)


def test_what_was_not_logged_is_left_out_of_the_comparison(server, season):
    games, *_ = season
    twin, (events, _) = next(iter(games.items()))
    partial_logs = {
        "late start": lambda e: e["seconds"] >= 900,
        "our team only": lambda e: e["team"] == "home",
        "no fouls or ball wins": lambda e: e["type"] in brute_force.ON_BALL,
    }
    for name, logged in partial_logs.items():
        match = server.new_match(home="Ours", kickoff="2001-06-01")
        match.add(*filter(logged, events))
        nearest = match.get("/halftime")["similar"][0]
        assert (nearest["match_id"], nearest["distance"]) == (twin, 0), name
        assert match.get("/halftime", counts="raw")["similar"][0]["distance"] > 0


def test_pools_and_the_cut(server, season):
    match = server.new_match(home="Ours", away="Y", kickoff="2019-01-01")
    match.add(*random_events(7))

    def similar(pool):
        return match.get("/halftime", pool=pool)["similar"]

    assert [game[game["side"]] for game in similar("ours")] == ["Ours"] * 6
    assert [(game["home"], game["side"]) for game in similar("opponent")] == [("Y", "away")] * 3
    assert {game["competition"] for game in similar("Italy")} == {"Italy"}
    assert "Italy" in server.api.get(f"{match.path}/halftime?pool=Spain").json()["cause"]
    assert [len(match.get("/halftime", clusters=n)["clusters"]) for n in (1, 5, 20)] == [1, 5, 8]

from dataclasses import replace
from datetime import UTC, datetime
from uuid import uuid4

import numpy as np
import pytest

from tests.support.samples import event, random_events
from tests.support.server import eventually, touchline
from touchline.halftime.backtest import Backtest
from touchline.halftime.library import Library
from touchline.halftime.reference import load_reference

SPLIT = datetime(2018, 2, 1, tzinfo=UTC)
HALF = [one for one in random_events(2, 500, periods=[1]) if one["type"] != "goal"]


def win(match, path="/halftime", **query):
    answer = match.get(path, **query)
    return answer.get("forecast", answer)["win"]


def set_clock(match, period, state, seconds):
    entry = {
        "id": str(uuid4()),
        "kind": "clock",
        "period": period,
        "state": state,
        "seconds": seconds,
    }
    match.post("/entries", [entry]).raise_for_status()


def test_strength_and_red_cards_move_the_forecast_the_right_way(server):
    for side, other in (("home", "away"), ("away", "home")):
        match = server.new_match(our_side=side)
        match.add(*HALF)
        assert (
            win(match, strength="weaker")
            < win(match, strength="level")
            < win(match, strength="stronger")
        )
        before = match.get("/halftime")
        match.add(event(type="red_card", team=other))
        after = match.get("/halftime")
        assert after["forecast"]["win"] > before["forecast"]["win"] + 0.02
        assert after["expected"]["goals"][1] < before["expected"]["goals"][1]


def test_form_comes_from_recent_earlier_games(server):
    def chance(kickoff, **teams):
        match = server.new_match(kickoff=kickoff, **teams)
        match.add(*HALF)
        return win(match)

    rivals, unknown = {"home": "Manchester City", "away": "Huddersfield Town"}, chance("2018-08-01")
    assert chance("2018-08-01", **rivals) > unknown + 0.1
    assert chance("2017-08-01", **rivals) == chance("2027-08-01", **rivals) == unknown


def test_logging_one_team_only_is_not_domination(server):
    whole, ours_only = server.new_match(), server.new_match()
    whole.add(*HALF)
    ours_only.add(*(one for one in HALF if one["team"] == "home"))
    report = ours_only.get("/halftime")
    assert report["forecast"]["win"] == pytest.approx(win(whole), abs=0.12)
    assert sum(report["expected"]["touches"][1]) > 0.6 * sum(report["expected"]["touches"][0])
    assert not [
        fact for fact in report["observations"] if fact.startswith("They") or "all the" in fact
    ]


def test_the_live_forecast_follows_the_score_and_the_clock(match):
    level = win(match, "/forecast")
    match.add(*HALF, event(type="goal"))
    chances = []
    for time in ((1, "paused", 600), (1, "ended", 2800), (2, "paused", 1500), (2, "paused", 3000)):
        set_clock(match, *time)
        chances.append(win(match, "/forecast"))
    assert 0.3 < level < chances[0] < chances[1] < chances[2] < chances[3] < 1
    assert chances[1] == pytest.approx(win(match))
    match.finish()
    assert win(match, "/forecast") == 1


def test_the_review_keeps_what_was_said_at_the_break(server):
    match = server.new_match(practice=True)
    match.add(*HALF)
    set_clock(match, 1, "ended", 2800)
    match.add(event(type="goal"))  # a correction during the break counts
    match.finish()
    first = eventually(lambda: server.api.get(f"{match.path}/review").json().get("briefing"))
    eventually(lambda: match.get("/review")["briefing"]["score"] == [1, 0])
    said = match.get("/halftime")
    match.add(*(event(type="goal", team="away", period=period) for period in (1, 2)))
    review = match.get("/review")
    assert first["minutes_logged"] == said["minutes_logged"]
    assert review["briefing"]["forecast"] == said["forecast"] != match.get("/halftime")["forecast"]
    assert (review["score"], review["goals"]) == ([1, 2], [0, 1])


def test_the_backtest_learns_nothing_from_later_games():
    games = load_reference()
    cut = np.searchsorted(games.kickoff, datetime(2018, 2, 12, tzinfo=UTC).timestamp())
    short, full = (Backtest(Library(some), SPLIT) for some in (games[np.arange(cut)], games))
    full.games, tested = short.games, np.arange(len(short.games))
    full.form = replace(full.form, means=full.form.means[tested], trust=full.form.trust[tested])
    full.happened, full.baseline_scores = full.happened[tested], full.baseline_scores[tested]
    assert list(short.lines()) == list(full.lines())


def test_the_backtest_beats_its_baselines(tmp_path):
    output = touchline("backtest", "--leave-out", "World Cup", folder=tmp_path).stdout
    rows = {
        cells[0]: cells[1:]
        for line in output.splitlines()
        if (cells := line.strip("| ").split(" | "))
    }

    def ratio(name):
        return float(rows[name][1].split()[0])

    assert "Fitted on 931 games, tested on 566" in output
    assert ratio("Touchline: with form too") <= 0.9
    assert ratio("Touchline: three actions, teams unknown") <= 0.92
    assert ratio("Touchline") <= 0.89

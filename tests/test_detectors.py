"""The paper's preprocessing, possession algorithm and opportunity detector."""

from dataclasses import replace

import numpy as np
import pytest

from touchline.football.frames import Frame, Player
from touchline.tracking.opportunities import Detector, find_opportunities
from touchline.tracking.possession import Possession
from touchline.tracking.resample import resample
from touchline.tracking.rules import BROADCAST, PAPER


def play(path, players, hz=10):
    """The ball moves straight between (seconds, x, y) points, and the players stand still."""
    times, xs, ys = zip(*path, strict=True)
    ticks = np.arange(round(times[-1] * hz) + 1) / hz
    return [
        Frame(1, t, True, (np.interp(t, times, xs), np.interp(t, times, ys)), players)
        for t in ticks
    ]


def shot(to=(53, 1), flight_s=1.0, start=(33, 0), kicker=("home", 32.5), via=(), hz=10):
    path = [(0, *start), (1, *start), *via, (1 + flight_s, *to), (2 + flight_s, *to)]
    return play(path, [Player(kicker[0], "9", kicker[1], 0)], hz)


def found_live(frames, rules):
    return list(filter(None, map(Detector(rules).push, frames)))


def test_resampling_gives_ten_a_second_and_fills_only_short_gaps():
    frames = [
        f
        for f in play([(0, 0, 0), (6, 60, 0)], [], hz=25)
        if not 1 < f.seconds < 2 and not 3 < f.seconds < 5
    ]
    balls = {frame.seconds: frame.ball for frame in resample(frames, longest_gap_s=1.5)}
    assert list(balls) == [tick / 10 for tick in range(61)]
    assert (balls[0.1], balls[1.5], balls[4]) == (
        pytest.approx((1, 0)),
        pytest.approx((15, 0)),
        None,
    )


@pytest.mark.parametrize("hz", [10, 25, 29.97, 50])
@pytest.mark.parametrize("rules", [PAPER, BROADCAST])
def test_a_shot_is_found_once_at_any_rate(rules, hz):
    for [found] in (found_live(shot(hz=hz), rules), find_opportunities(shot(hz=hz), rules)):
        assert (found.team, found.seconds) == ("home", pytest.approx(1, abs=0.11))


@pytest.mark.parametrize(
    "change",
    [
        {"via": [(1.6, 45, 9)]},
        {"start": (46, 0), "kicker": ("home", 46), "flight_s": 0.3},
        {"flight_s": 4},
        {"kicker": ("away", 32.5)},
        {"kicker": ("home", 30)},
        {"to": (50, 1)},
        {"to": (53, 10)},
    ],
    ids=["bent", "brief", "slow", "defender", "nobody near", "short", "wide"],
)
def test_each_of_the_papers_rules_can_say_no(change):
    assert found_live(shot(**change), PAPER) == []


def test_a_ball_lost_in_flight_counts_only_in_broadcast_tracking():
    frames = [replace(f, ball=None) if f.seconds > 1.55 else f for f in shot()]
    assert (len(found_live(frames, PAPER)), len(found_live(frames, BROADCAST))) == (0, 1)


@pytest.mark.parametrize("rules", [PAPER, BROADCAST])
@pytest.mark.parametrize(
    ("then", "team"), [((2, 30, 0), "home"), ((2, 15, 0), "away"), ((2, 15, 15), "away")]
)
def test_a_ball_that_only_passes_a_player_is_not_his(rules, then, team):
    frames = play(
        [(0, 0, 0), (1, 15, 0), then], [Player("home", "1", 0, 0), Player("away", "1", 15, 0)]
    )
    assert list(map(Possession(rules).push, frames))[-1] == team


def test_possession_on_a_real_match_agrees_with_the_providers_labels(bayern_dortmund):
    def agreement(rules):
        teams = map(Possession(rules).push, (replace(f, possession=None) for f in bayern_dortmund))
        pairs = zip(bayern_dortmund, teams, strict=True)
        return np.mean([f.possession == team for f, team in pairs if f.ball and f.possession])

    assert agreement(BROADCAST) > 0.88 > agreement(PAPER) > 0.8


def test_the_default_finds_the_two_goals_that_the_broadcast_shows(bayern_dortmund):
    found = {
        (one.period, int(one.seconds), one.team) for one in found_live(bayern_dortmund, BROADCAST)
    }
    assert {(2, 64, "home"), (2, 1814, "home")} <= found
    assert len(found) < 15


def test_in_a_sparse_feed_the_nearest_team_has_the_ball():
    players = [Player("home", "1", 0, 3), Player("away", "1", 30, 3)]
    frames = play([(0, 0, 0), (1, 14.9, 0), (2, 30, 0)], players, hz=1)
    assert list(map(Possession().push, frames)) == ["home", "home", "away"]

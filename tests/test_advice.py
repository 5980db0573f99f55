from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest

from tests.support.libraries import with_second_halves_shuffled
from touchline.football.counts import GOALS
from touchline.halftime.advice import recommend
from touchline.halftime.library import Library
from touchline.halftime.reference import load_reference
from touchline.halftime.report import FirstHalf

LEFT_WING, RIGHT_WING = [16, 20], [19, 23]  # columns of the attacking third
LATER = int(datetime(2018, 8, 1, tzinfo=UTC).timestamp())


@pytest.fixture(scope="module")
def games():
    return load_reference()


@pytest.fixture
def noise(games):
    return with_second_halves_shuffled(games, 0)


def level_game(games, left=2, right=10, away="nobody"):
    """A real goalless first half, played after the library, with our flanks as given."""
    game = games[np.flatnonzero(games.half_time.sum(axis=1) == 0)[:1]]
    game.counts[0, :3, 0, LEFT_WING], game.counts[0, :3, 0, RIGHT_WING] = left, right
    return replace(game, kickoff=np.array([LATER]), team_keys=np.array([["us", away]]))


def advice_for(game, library):
    half = FirstHalf(game, 0, library)
    return recommend(half.target, library, half.distances)


def plant_left_wing_wins(games, among):
    """Some sides go left after the break, and score later."""
    game, side = np.nonzero(among & (np.random.default_rng(1).random((len(games), 2)) < 0.4))
    games.counts[game, 3, side, LEFT_WING[0]] += games.counts[game, 3, side][:, RIGHT_WING].sum(
        axis=1
    )
    games.counts[game[:, None], 3, side[:, None], RIGHT_WING] = 0
    games.counts[game, 5, side, GOALS] += 2
    return Library(games)


def test_a_real_link_is_found_and_said_with_its_evidence(noise):
    library = plant_left_wing_wins(noise, True)
    advice = advice_for(level_game(noise), library)[0]
    assert (advice.headline, advice.zones) == ("Attack more down the left", (17, 21))
    assert advice.share > advice.usual + 0.1
    for words in (
        "were level",
        "We have had 17%",
        f"{advice.games} elite games",
        "not a proven cause",
    ):
        assert words in advice.text
    already_doing_it = advice_for(level_game(noise, left=10, right=1), library)
    assert "flank" not in [one.lever for one in already_doing_it]


def test_a_link_among_sides_that_were_ahead_is_no_advice_to_a_level_one(noise):
    library = plant_left_wing_wins(noise, noise.half_time > noise.half_time[:, ::-1])
    assert "flank" not in [one.lever for one in advice_for(level_game(noise), library)]


def test_later_games_are_no_evidence(noise):
    library = plant_left_wing_wins(noise, True)
    game = replace(level_game(noise), kickoff=noise.kickoff[:1])
    assert [one.kind for one in advice_for(game, library)] == ["nothing"]


def test_an_opponents_habit_comes_from_its_own_games_and_is_drawn_as_we_see_it(noise):
    game, side = np.nonzero(noise.team_keys == "burnley")
    noise.counts[game, 4, side, LEFT_WING[0]] += 40
    library = Library(noise)
    [habit] = [
        one
        for one in advice_for(level_game(noise, away="burnley"), library)
        if one.kind == "opponent"
    ]
    assert (habit.headline, habit.zones, habit.games) == (
        "They tend to attack down their left after the break",
        (8, 4),
        38,
    )
    assert "opponent" not in [one.kind for one in advice_for(level_game(noise), library)]


def test_noise_seldom_gives_confident_advice(games):
    confident = []
    for seed in range(12):
        library = Library(with_second_halves_shuffled(games, seed))
        for row in range(900 + seed, 1480, 24):
            confident.append(advice_for(games[np.array([row])], library)[0].confident)
    assert 0 < np.mean(confident) <= 0.1


def test_the_most_unusual_fact_comes_first(games):
    facts = Library(games).norms.observe(level_game(games, left=0, right=12))
    assert len(facts) == 2
    assert facts[0].startswith("We had 100% of our 72 wing touches in attack on the right")

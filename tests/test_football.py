import pytest
from hypothesis import given
from hypothesis import strategies as st

from touchline.football import counts, pitch
from touchline.football.clock import block_of, block_span
from touchline.football.events import Event

xs, ys = st.floats(-52.5, 52.5), st.floats(-34, 34)


@pytest.mark.parametrize(
    ("x", "y", "zone"),
    [
        (-52.5, 34, 1),
        (-50, -30, 4),
        (20, 25, 17),
        (50, 20.2, 21),
        (50, 20.1, 22),
        (50, -1, 23),
        (56, -37, 24),
    ],
)
def test_zones(x, y, zone):
    assert pitch.zone_at(x, y) == zone


@given(xs, ys)
def test_a_point_lies_inside_its_zone(x, y):
    back, front, left, right = pitch.zone_bounds(pitch.zone_at(x, y))
    assert back - 1e-9 <= x <= front
    assert right <= y <= left


@given(st.integers(-52, 51), st.integers(-34, 33))
def test_the_opponent_sees_the_opposite_zone(x, y):
    x, y = x + 0.25, y + 0.25  # off the lines
    assert pitch.zone_at(-x, -y) == 25 - pitch.zone_at(x, y)


@pytest.mark.parametrize(("length", "width"), [(68, 105), (10500, 6800), (0, 0)])
def test_an_impossible_pitch_is_refused(length, width):
    with pytest.raises(ValueError, match="no pitch"):
        pitch.check_size(length, width)


@pytest.mark.parametrize(
    ("period", "seconds", "block"),
    [(1, 899.9, 1), (1, 900, 2), (1, 2820, 3), (2, 120, 4), (2, 3300, 6), (3, 1000, 7), (4, 0, 8)],
)
def test_blocks(period, seconds, block):
    assert block_of(period, seconds) == block


@given(st.integers(1, 4), st.floats(0, 5000))
def test_a_time_lies_inside_its_block(period, seconds):
    its_period, start, end = block_span(block_of(period, seconds))
    assert its_period == period
    assert start <= seconds < end


@pytest.mark.parametrize(
    ("kind", "success", "maps"),
    [
        *((kind, None, [1, 0, 0]) for kind in ("touch", "pass", "cross", "shot")),
        ("interception", None, [0, 1, 0]),
        ("tackle", True, [0, 1, 0]),
        ("tackle", False, [0, 0, 0]),
        ("tackle", None, [0, 0, 0]),
        ("foul", None, [0, 0, 1]),
        *((kind, True, [0, 0, 0]) for kind in ("take_on", "goal", "red_card")),
    ],
)
def test_what_each_type_counts_as(kind, success, maps):
    counted = counts.zone_maps(counts.count([Event("a", 2, 5, "away", kind, 7, success=success)]))
    assert counted[3, 1, :, 6].tolist() == maps
    assert counted.sum() == sum(maps)


def test_an_attack_is_a_run_of_one_teams_touches():
    teams = ["home", "home", "away", "home"]
    counted = counts.count(Event(str(n), 1, n, team, "pass", 1) for n, team in enumerate(teams))
    assert counted[0, :, counts.ATTACKS].tolist() == [2, 1]

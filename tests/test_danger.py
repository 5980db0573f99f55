import pytest

from touchline.football.events import Incident
from touchline.football.frames import Frame
from touchline.matches.fixtures import create_match
from touchline.matches.log import append
from touchline.matches.schemas import Add, NewMatch
from touchline.opportunity import timeline
from touchline.opportunity.danger import danger
from touchline.opportunity.scorer import Prediction
from touchline.tracking.recording import packed_rows, store_rows


def step(period, seconds, chances):
    """The ball is on the left wing of the home team's attack."""
    prediction = Prediction(period, seconds, chances, chances, None if chances[0] else "no_ball")
    frame = Frame(period, seconds, False, (-45, -30), [])
    return timeline.Step(frame, "no_ball", prediction.message())


@pytest.fixture
def match_id(database):
    steps = [step(1, 1000 + n / 2, (0.5 if n == 6 else 0.2, 0.01)) for n in range(20)]
    steps += [step(1, 1010, (None, None)), step(2, 50, (0.001, 0.4)), Incident(2, 52, "away")]
    shot = Add(kind="add", id="s", period=1, seconds=1008, team="home", type="shot", zone=22)
    with database.write() as connection:
        match_id = create_match(connection, NewMatch(home="A", away="B", kickoff="2026-01-01"))
        append(connection, match_id, [shot], None)
    for _ in range(2):  # a passage that is sent twice counts once
        with database.write() as connection:
            timeline.store(connection, match_id, steps)
            store_rows(connection, packed_rows(match_id, [one.frame for one in steps[:-1]]))
    return match_id


def test_danger_is_in_expected_shots_by_block_and_zone(database, match_id):
    with database.read() as connection:
        half = danger(connection, match_id, last_period=1)
    shots = pytest.approx((19 * 0.2 + 0.5) * 0.5 / 10)
    assert (half.seconds_read, half.home.by_block[1], half.home.by_zone[20]) == (10, shots, shots)
    assert sum(half.away.by_zone) == half.away.by_zone[3] == pytest.approx(0.01)
    assert [(peak.seconds, peak.home) for peak in half.curve] == [(1000, 0.5)]


def test_moments_are_distinct_say_what_followed_and_replay(database, match_id):
    with database.read() as connection:
        whole = danger(connection, match_id)
        replay = timeline.around(connection, match_id, whole.moments[0].prediction_id)
    found = [(m.team, m.seconds, m.chance, m.led_to) for m in whole.moments]
    assert found == [("home", 1003, 0.5, "shot"), ("away", 50, 0.4, "opportunity")]
    assert [mark.kind for mark in whole.marks] == ["shot", "opportunity"]
    assert [one["seconds"] for one in replay] == [1000 + n / 2 for n in range(15)]
    assert replay[0]["ball"] == {"x": -45, "y": -30}

import json

import pytest
from kloppy import skillcorner

from tests.support.samples import KLOPPY_FILES
from touchline.errors import Refused
from touchline.tracking.replay import open_recording

TRACKING = KLOPPY_FILES / "skillcorner_structured_data.json"
MATCH_DATA = KLOPPY_FILES / "skillcorner_match_data.json"


def test_frames_agree_with_kloppy(bayern_dortmund):
    ours = {(frame.period, frame.seconds): frame for frame in bayern_dortmund}
    theirs = skillcorner.load(
        MATCH_DATA, TRACKING, sample_rate=1 / 500, coordinates="skillcorner", only_alive=False
    )
    assert len(theirs) > 50
    for expected in theirs:
        frame = ours[expected.period.id, round(expected.timestamp.total_seconds(), 2)]
        ball = expected.ball_coordinates
        assert frame.ball == (ball and (round(ball.x, 2), round(ball.y, 2)))
        places = [
            (p.team.ground.value, round(at.x, 2), round(at.y, 2))
            for p, at in expected.players_coordinates.items()
        ]
        assert sorted((p.team, p.x, p.y) for p in frame.players) == sorted(places)


def test_ends_change_and_unknown_possession_is_no_dead_ball(bayern_dortmund):
    assert {(frame.period, frame.home_attacks_right) for frame in bayern_dortmund} == {
        (1, False),
        (2, True),
    }
    assert {frame.in_play for frame in bayern_dortmund if frame.possession is None} == {True}


def test_a_pitch_with_its_sides_exchanged_is_refused(tmp_path):
    exchanged = json.loads(MATCH_DATA.read_bytes()) | {"pitch_length": 68, "pitch_width": 105}
    (tmp_path / "match.json").write_text(json.dumps(exchanged))
    with pytest.raises(Refused, match="no pitch is 68 m long"):
        open_recording(TRACKING, tmp_path / "match.json")

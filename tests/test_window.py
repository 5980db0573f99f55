import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.samples import attack, frame
from touchline.errors import Refused
from touchline.opportunity.image import BLUE, GREEN, HEIGHT, RED, WIDTH, draw
from touchline.tracking.messages import parse_frame
from touchline.tracking.window import Window


def last_scene(frames):
    window = Window()
    return [window.push(parse_frame(json.dumps(one))) for one in frames][-1]


def has_trails(scene):
    return bool(np.ptp(scene.players, axis=1).any() or np.ptp(scene.ball, axis=0).any())


def turned(one, x_sign, y_sign):
    def turn(point):
        return point | {"x": x_sign * point["x"], "y": y_sign * point["y"]}

    moved = {"ball": turn(one["ball"]), "players": list(map(turn, one["players"]))}
    return one | moved | {"home_attacks_right": x_sign > 0}


def test_the_frame_rate_does_not_show():
    scenes = [last_scene(attack(hz=hz)) for hz in (1, 10, 25, 50)]
    assert scenes[0].ball[:3, 0].tolist() == [42, 35, 28]
    for scene in scenes[1:]:
        assert np.allclose(scene.ball, scenes[0].ball, atol=1e-4)
        assert np.allclose(scene.players, scenes[0].players, atol=1e-4)


@pytest.mark.parametrize("signs", [(-1, -1), (1, -1), (-1, 1)])
def test_ends_and_mirroring_do_not_show(signs):
    assert (
        draw(last_scene([turned(one, *signs) for one in attack()])) == draw(last_scene(attack()))
    ).all()


@pytest.mark.parametrize(
    "then",
    [
        [frame(108, 43)],
        [frame(106.1, 43, period=2)],
        [frame(106.1, 43, in_play=False), frame(106.2, 43)],
        [frame(20, 43)],
    ],
    ids=["gap", "period", "dead ball", "jump back"],
)
def test_trails_do_not_cross(then):
    assert has_trails(last_scene([*attack(), frame(106.1, 43)]))
    assert not has_trails(last_scene([*attack(), *then]))


@pytest.mark.parametrize(
    "people",
    [
        [("home", "8", 1)],
        [("away", "7", 1)],
        [("home", "7", 40)],
        [("home", "7", 1), ("home", "7", 2)],
    ],
    ids=["substitute", "opponent", "id reused", "id twice"],
)
def test_trails_do_not_join_two_people(people):
    def at(seconds, people):
        return frame(seconds, players=[{"team": t, "id": n, "x": x, "y": 0} for t, n, x in people])

    assert has_trails(last_scene([at(1, [("home", "7", 0)]), at(1.5, [("home", "7", 1)])]))
    assert not has_trails(last_scene([at(1, [("home", "7", 0)]), at(1.5, people)]))


def test_no_reading_and_unknown_possession():
    assert last_scene([frame(), frame(100.1, ball=None)]) == "no_ball"
    assert last_scene([frame(in_play=False)]) == "dead_ball"
    assert last_scene([frame(possession=None)]).team == "home"


def test_a_still_ball_is_a_stoppage_only_in_a_feed_that_marks_none():
    still = [frame(100 + step / 10) for step in range(60)]
    assert last_scene(still).stopped
    assert not last_scene([frame(90, in_play=False), *still]).stopped


def test_referees_and_parked_slots_are_left_out():
    people = [("referee", 0), ("home", 111), ("away", 5)]
    scene = last_scene([frame(players=[{"team": t, "id": 4, "x": x, "y": 0} for t, x in people])])
    assert scene.players[:, 0].tolist() == [[5, 0]]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"ball": {"x": 3120, "y": 0}}, "ball.x"),
        ({"seconds": float("nan")}, "seconds"),
        ({"period": 0}, "period"),
    ],
)
def test_a_bad_frame_names_its_field(change, field):
    with pytest.raises(Refused) as refusal:
        parse_frame(json.dumps(frame() | change))
    assert refusal.value.field == field


def test_the_image_puts_things_where_they_are():
    people = [
        {"team": "home", "id": "1", "x": -28, "y": 18},
        {"team": "away", "id": "1", "x": 0, "y": -18},
    ]
    image = draw(last_scene([frame(x=28, y=18, players=people)]))
    centres = [np.argwhere(image[colour] > 150).mean(axis=0) for colour in (RED, GREEN, BLUE)]
    shares = np.array(centres) / (HEIGHT, WIDTH)
    assert np.allclose(shares, [(0.25, 0.25), (0.25, 0.75), (0.75, 0.5)], atol=0.01)


points = st.fixed_dictionaries({"x": st.floats(-200, 200), "y": st.floats(-50, 50)})
people = st.builds(
    lambda point, team, name: point | {"team": team, "id": name},
    points,
    st.sampled_from(["home", "away"]),
    st.sampled_from("123"),
)
frames = st.builds(
    frame,
    st.floats(0, 12),
    ball=st.none() | points,
    players=st.lists(people, max_size=30),
    possession=st.sampled_from(["home", "away", None]),
)


@given(st.lists(frames, max_size=8), st.floats(0, 12))
def test_any_frames_in_any_order_give_an_image(earlier, seconds):
    scene = last_scene([*earlier, frame(seconds)])
    assert np.isfinite(scene.players).all()
    assert draw(scene)[GREEN].max() >= 225

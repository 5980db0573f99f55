"""The shipped model."""

import json
import subprocess
import sys
from itertools import islice

import numpy as np
import pytest

from tests.support.samples import attack, frame
from tests.support.skips import need_train_extra
from touchline.opportunity import runtimes
from touchline.opportunity.geometry import ball_features, player_features
from touchline.opportunity.image import draw
from touchline.opportunity.scorer import Scorer
from touchline.resources import MODELS
from touchline.tracking.messages import parse_frame
from touchline.tracking.scene import Scene
from touchline.tracking.window import Window

FOLDER = MODELS / "opportunity"


@pytest.fixture(scope="module")
def last_prediction():
    scorer = Scorer(FOLDER, "cpu")

    def predict(frames):
        *_, scene = map(Window().push, (parse_frame(json.dumps(one)) for one in frames))
        return scorer.predict(1, 0, scene)

    return predict


@pytest.fixture(scope="module")
def real_scenes(bayern_dortmund):
    scenes = map(Window().push, bayern_dortmund[:6000])
    return list(islice((scene for scene in scenes if isinstance(scene, Scene)), 0, None, 100))


@pytest.mark.parametrize("which", ["served", "googlenet"])
def test_an_attack_is_more_dangerous_than_build_up(last_prediction, which):
    home, away = getattr(last_prediction(attack()), which)
    assert home > 0.2 > 0.02 > away
    assert getattr(last_prediction([frame(x=-25)]), which)[0] < 0.03


@pytest.mark.parametrize("which", ["served", "googlenet"])
def test_the_players_matter_and_not_only_the_ball(last_prediction, which):
    def chance(defenders_x):
        frames = [frame(100 + step, 18 + 4 * step) for step in range(3)]
        for one in frames:
            for player in one["players"]:
                if player["team"] == "away" and not player.get("keeper"):
                    player["x"] += defenders_x
        return getattr(last_prediction(frames), which)[0]

    assert chance(defenders_x=-14) > 1.25 * chance(defenders_x=10)


@pytest.mark.parametrize("place", [(30, 3), (55, 2)], ids=["free kick", "behind the goal"])
def test_a_stoppage_that_the_feed_does_not_mark_is_not_danger(last_prediction, place):
    waiting = [frame(100 + step / 10, *place) for step in range(60)]
    assert last_prediction(waiting).served[0] < 0.4 * last_prediction(waiting[:3]).served[0]


def test_any_number_of_players_has_a_reading(last_prediction):
    crowd = [{"team": "away", "id": str(n), "x": n, "y": 0} for n in range(30)]
    for players in ([], crowd[:1], crowd):
        assert 0 < min(last_prediction([frame(players=players)]).served) < 1


def test_a_stored_scene_draws_the_same_image(real_scenes):
    for scene in real_scenes:
        assert (draw(Scene.from_bytes(scene.to_bytes())) == draw(scene)).all()


def test_onnx_runtime_agrees_with_the_default_runtime(real_scenes):
    inputs = {
        runtimes.INT8_FILE: [(draw(scene)[None],) for scene in real_scenes],
        runtimes.ATTENTION_FILE: [(ball_features([s]), player_features([s])) for s in real_scenes],
    }
    for name, batches in inputs.items():
        first, second = runtimes.cpu_runtime(FOLDER / name), runtimes.onnx_runtime(FOLDER / name)
        assert max(np.abs(first(*batch) - second(*batch)).max() for batch in batches) < 0.1


def test_the_gpu_path_draws_the_same_images_and_gives_the_cpus_chances(real_scenes):
    """All of it but the CUDA calls: drawing by torch, padded batches and fused half precision."""
    need_train_extra()
    from touchline.opportunity.accelerated import Accelerated

    scenes, scorer = real_scenes[:7], Scorer(FOLDER, "cpu")
    on_cpu = scorer.all_chances(scenes)
    scorer.googlenet = network = Accelerated(FOLDER / runtimes.WEIGHTS_FILE, "cpu")
    network.stamp(real_scenes[-8:], 8)  # nothing of an earlier batch may show
    assert np.abs(np.log(scorer.all_chances(scenes) / on_cpu)).max() < 0.2
    assert (network.images(7).numpy() == np.stack([draw(scene) for scene in scenes])).all()
    assert np.log(on_cpu).std(axis=0).min() > 0.3


def test_a_batch_gives_each_scene_its_own_answer(real_scenes):
    scorer = Scorer(FOLDER, "cpu")
    moments = [
        (1, float(n), scene)
        for n, scene in enumerate([*real_scenes[:2], "no_ball", real_scenes[9]])
    ]
    assert scorer.predict_all(moments) == [scorer.predict(*moment) for moment in moments]


def test_the_models_stay_small():
    assert sum(file.stat().st_size for file in MODELS.rglob("*") if file.is_file()) < 25e6


def test_the_gpu_check_runs_without_the_servers_dependencies():
    need_train_extra()
    blocked = "fastapi pydantic pydantic_core sqlalchemy openvino onnxruntime kloppy typer psutil"
    program = (
        f"import runpy, sys; sys.modules.update(dict.fromkeys('{blocked}'.split())); "
        "runpy.run_module('benchmarks.gpu', run_name='__main__')"
    )
    command = [sys.executable, "-c", program, "--device=cpu", "--batch=3", "--repeats=1"]
    result = subprocess.run(command, cwd=MODELS.parent, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "Batch 3" in result.stdout

"""How the chance of a shot holds up on feeds unlike its training data. Needs the `train` extra.

python -m benchmarks.real_feeds [SNAPSHOTS]
"""

import sys
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import roc_auc_score

from touchline.demo import FILES, TRACKING
from touchline.football.frames import Frame
from touchline.opportunity.accelerated import Accelerated
from touchline.opportunity.runtimes import WEIGHTS_FILE
from touchline.opportunity.scorer import Scorer
from touchline.opportunity.training.moments import Recording, label, outcomes, thinned
from touchline.opportunity.training.snapshots import read_snapshots, snapshot_files
from touchline.settings import load_settings
from touchline.tracking.files import open_tracking
from touchline.tracking.opportunities import Detector, find_opportunities
from touchline.tracking.possession import Possession
from touchline.tracking.providers import as_frames, load
from touchline.tracking.rules import PRESETS
from touchline.tracking.scene import Scene
from touchline.tracking.window import Window

MODEL = load_settings().model_dir
SCORER = Scorer(MODEL, "cpu")


def compare(
    title: str, first: Sequence[Frame], second: Sequence[Frame], at: Sequence[Frame]
) -> None:
    """Both teams' chances from two versions of a passage, at the instants of the frames `at`."""
    instants = {(frame.period, frame.seconds) for frame in at}

    def curve(frames: Sequence[Frame]) -> np.ndarray:
        scenes = zip(frames, map(Window().push, frames), strict=True)
        chosen = (scene for frame, scene in scenes if (frame.period, frame.seconds) in instants)
        return np.array([SCORER.predict(1, 0, scene).served for scene in chosen], float).ravel()

    one, other = curve(first), curve(second)
    one, other = one[np.isfinite(one)], other[np.isfinite(one)]
    apart = np.abs(one - other)
    print(
        f"{title}: {len(one) // 2} instants, correlation {np.corrcoef(one, other)[0, 1]:.3f}, "
        f"mean difference {apart.mean():.4f}, 99% within {np.quantile(apart, 0.99):.4f}"
    )


def turned(frame: Frame, x: int, y: int) -> Frame:
    return replace(
        frame,
        home_attacks_right=frame.home_attacks_right == (x > 0),
        ball=frame.ball and (x * frame.ball[0], y * frame.ball[1]),
        players=[player._replace(x=x * player.x, y=y * player.y) for player in frame.players],
    )


def skillcorner() -> None:
    frames = list(open_tracking(TRACKING))
    for name, rules in PRESETS.items():
        teams = map(Possession(rules).push, (replace(frame, possession=None) for frame in frames))
        agreed = [
            f.possession == team
            for f, team in zip(frames, teams, strict=True)
            if f.ball and f.possession
        ]
        print(f"{name}: possession agrees in {np.mean(agreed):.1%} of {len(agreed)} frames")
        live = list(filter(None, map(Detector(rules).push, frames)))
        for how, found in (("live", live), ("recorded", find_opportunities(frames, rules))):
            print(f"{name}: opportunities, {how}:", *(f"{o.period}/{o.seconds:.0f}" for o in found))
    snapshots = [frame for frame in frames[::14] if frame.ball and frame.possession]
    compare("SkillCorner, 10 Hz against one frame in 1.4 s", frames, snapshots, snapshots[::2])
    for title, x, y in (("mirrored", 1, -1), ("ends swapped", -1, -1)):
        passage = frames[:9000]
        compare(f"SkillCorner, {title}", passage, [turned(f, x, y) for f in passage], passage[::30])


def hawkeye() -> None:
    """Two real minutes at 50 Hz. They have no possession, so it is inferred."""
    halves = ("hawkeye_1_1", "hawkeye_2_46")
    feeds = {
        "ball_feeds": [f"{half}.football.samples.ball" for half in halves],
        "player_centroid_feeds": [f"{half}.football.samples.centroids" for half in halves],
    }
    with warnings.catch_warnings(action="ignore"):
        frames = as_frames(load("hawkeye.load", feeds, FILES))
    compare("Hawk-Eye, 25 Hz against 10 Hz", frames[::2], frames[::5], frames[::10])


def snapshots(folder: Path) -> None:
    recordings = [read_snapshots(file) for file in snapshot_files(folder, "test")]
    moments = [moment for recording in recordings for moment in label(recording)]
    rows, weights = thinned(moments, 8)

    def without_possession(recording: Recording) -> Recording:
        samples = [replace(s, frame=replace(s.frame, possession=None)) for s in recording.samples]
        return replace(recording, samples=samples)

    inferred = {
        (m.match, m.period, m.seconds): m.scene
        for r in recordings
        for m in label(without_possession(r))
    }
    chosen = [moments[row] for row in rows]

    def report(title: str, scenes: Sequence[Scene]) -> None:
        pairs = zip(scenes, chosen, strict=True)
        chances = np.array([SCORER.chances(s)[:, int(s.team != m.scene.team)] for s, m in pairs])
        served, alone = (
            roc_auc_score(outcomes(chosen)[:, 0], c, sample_weight=weights) for c in chances.T
        )
        mean = np.average(chances[:, 0], weights=weights)
        print(f"{title}: AUC {served:.4f} served, {alone:.4f} GoogLeNet; mean chance {mean:.4f}")

    report("All players", [moment.scene for moment in chosen])
    report("Only the players seen", [moment.as_broadcast() for moment in chosen])
    report("Possession inferred", [inferred[m.match, m.period, m.seconds] for m in chosen])
    SCORER.googlenet = Accelerated(MODEL / WEIGHTS_FILE, "cpu", torch.float32)
    report("Full precision", [moment.scene for moment in chosen])


if __name__ == "__main__":
    skillcorner()
    hawkeye()
    if sys.argv[1:]:
        snapshots(Path(sys.argv[1]))

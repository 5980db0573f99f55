"""How far the touches and interceptions derived from tracking agree with labelled ones.

python -m benchmarks.touches [SNAPSHOTS]
"""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from touchline.demo import MATCH_DATA, TRACKING
from touchline.football.counts import BID, BZD, count, zone_maps
from touchline.football.events import Event
from touchline.football.frames import Frame
from touchline.football.pitch import Side, zone_at
from touchline.tracking.files import open_tracking
from touchline.tracking.touches import WON_WITHIN_S, Touches
from touchline.tracking.translator import read_metadata

WITHIN_S = 1.5

Holder = tuple[Frame, Side, str]


def labelled(holders: Iterable[Holder]) -> Iterator[Event]:
    """A touch when the labelled player changes, and an interception when his team does."""
    last = None
    for frame, team, who in holders:
        if frame.ball and (last is None or last[1:] != (team, who)):
            zone = zone_at(*(frame.forward(team) * value for value in frame.ball))
            touch = Event("", frame.period, frame.seconds, team, "touch", zone)
            if last and last[1] != team and 0 <= frame.seconds - last[0].seconds <= WON_WITHIN_S:
                yield touch._replace(type="interception")
            yield touch
        last = (frame, team, who) if frame.ball else last


def agreement(title: str, matches: Sequence[tuple[Sequence[Frame], list[Event]]]) -> None:
    for told in (True, False):
        found = []
        for frames, _ in matches:
            touches = Touches()
            given = frames if told else [replace(frame, possession=None) for frame in frames]
            found.append([event for frame in given for event in touches.push(frame)])
        for kind, zone_map in (("touch", BZD), ("interception", BID)):
            hits = ours = theirs = 0
            for events, (_, truth) in zip(found, matches, strict=True):
                left = [event for event in truth if event.type == kind]
                theirs += len(left)
                for event in (event for event in events if event.type == kind):
                    near = (
                        other
                        for other in left
                        if abs(other.seconds - event.seconds) <= WITHIN_S
                        and (other.period, other.team) == (event.period, event.team)
                    )
                    ours += 1
                    if hit := next(near, None):
                        hits += 1
                        left.remove(hit)
            maps = [
                np.ravel([zone_maps(count(events))[:, :, zone_map].sum(axis=0) for events in side])
                for side in (found, [truth for _, truth in matches])
            ]
            print(
                f"{title}, possession {'given' if told else 'inferred'}, {kind}: {ours} derived, "
                f"{theirs} labelled, precision {hits / ours:.2f}, recall {hits / theirs:.2f}, "
                f"zone maps' correlation {np.corrcoef(*maps)[0, 1]:.2f}"
            )


def skillcorner() -> list[tuple[list[Frame], list[Event]]]:
    squad = read_metadata("skillcorner", MATCH_DATA.read_text("utf-8")).squad
    rows = [row for row in json.loads(TRACKING.read_bytes()) if row["period"] and row["time"]]
    pairs = list(zip(open_tracking(TRACKING), rows, strict=True))
    holders = [
        (frame, *squad[key])
        for frame, row in pairs
        if (key := str(row["possession"]["trackable_object"])) in squad
    ]
    return [
        (
            [frame for frame, _ in pairs if frame.period == period],
            list(labelled(holder for holder in holders if holder[0].period == period)),
        )
        for period in (1, 2)
    ]


def snapshots(folder: Path) -> list[tuple[list[Frame], list[Event]]]:
    """Here the labels are actions: each pass, cross, shot or clearance stands for one touch."""
    import pandas as pd

    from touchline.opportunity.training.snapshots import read_snapshots, snapshot_files

    matches = []
    for file in snapshot_files(folder, "test"):
        frames = [sample.frame for sample in read_snapshots(file).samples]
        at = {(frame.period, frame.seconds): frame for frame in frames}
        table = pd.read_parquet(file).query("action in ['pass', 'cross', 'shot', 'clearance']")
        holders = [(at[r.period, r.time_s], r.team, str(r.Index)) for r in table.itertuples()]
        matches.append((frames, list(labelled(holders))))
    return matches


if __name__ == "__main__":
    agreement("SkillCorner", skillcorner())
    if sys.argv[1:]:
        agreement("Snapshots", snapshots(Path(sys.argv[1])))

"""The reference library: real games that ship with Touchline, as per-block counts."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from touchline.exchange.saving import ImportedMatch
from touchline.football.counts import count
from touchline.halftime.games import Games
from touchline.matches.schemas import Match, Score
from touchline.resources import MODELS

FOLDER = MODELS / "halftime"
LIBRARY_FILE = "reference.npz"


def load_reference(folder: Path = FOLDER) -> Games:
    with np.load(folder / LIBRARY_FILE) as file:
        games = Games(**file)
    return replace(games, counts=np.ascontiguousarray(games.counts.T, np.int32))


def reference_teams() -> list[str]:
    with np.load(FOLDER / LIBRARY_FILE) as file:
        return sorted(set(file["teams"].ravel().tolist()))


def save_reference(games: Games, folder: Path) -> None:
    # Column by column, like values lie together, and the file is a fifth smaller.
    counts = np.ascontiguousarray(games.counts.T, np.min_scalar_type(games.counts.max()))
    np.savez_compressed(
        folder / LIBRARY_FILE, allow_pickle=False, **games.arrays() | {"counts": counts}
    )


def build_reference(imports: Iterable[ImportedMatch]) -> Games:
    """In order of kickoff."""
    matches, counts = {}, {}
    for imported in imports:
        ninety = imported.official and imported.official["ninety"]
        counts[imported.key] = count(imported.events)
        matches[imported.key] = Match.model_construct(
            id=imported.key,
            source_key=imported.key,
            score_at_ninety=Score(home=ninety[0], away=ninety[1]) if ninety else None,
            **dict(imported.fixture),
        )
    games = Games.of(sorted(matches.values(), key=lambda match: (match.kickoff, match.id)), counts)
    return replace(games, match_id=np.full(len(games), ""))

"""Games as the half-time method sees them: one array for each property, home before away."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from touchline.football.clock import BLOCKS_A_HALF, NORMAL_BLOCKS
from touchline.football.counts import COLUMNS, GOALS, Counts
from touchline.matches.schemas import Match
from touchline.matches.teams import team_key

FIRST_HALF = slice(0, BLOCKS_A_HALF)
SECOND_HALF = slice(BLOCKS_A_HALF, NORMAL_BLOCKS)

Floats = NDArray[np.float64]
Strings = NDArray[np.str_]


@dataclass(frozen=True)
class Games:
    match_id: Strings  # empty for a reference game
    source_key: Strings  # empty for a game logged here
    competition: Strings
    kickoff: NDArray[np.int64]  # seconds since 1970
    teams: Strings  # game, side
    team_keys: Strings  # game, side
    half_time: Counts  # game, side
    ninety: Counts  # game, side
    counts: Counts  # game, block of normal time, side, column

    @classmethod
    def of(cls, matches: Sequence[Match], counts: Mapping[str, Counts]) -> Self:
        blocks = np.array([counts[match.id][:NORMAL_BLOCKS] for match in matches], np.int32)
        blocks = blocks.reshape(-1, NORMAL_BLOCKS, 2, COLUMNS)
        ninety = blocks[..., GOALS].sum(axis=1, dtype=np.int32)
        for row, match in zip(ninety, matches, strict=True):
            if official := match.score_at_ninety:
                row[:] = official.home, official.away
        teams = [name for match in matches for name in (match.home, match.away)]
        return cls(
            match_id=np.array([match.id for match in matches], str),
            source_key=np.array([match.source_key or "" for match in matches], str),
            competition=np.array([match.competition or "" for match in matches], str),
            kickoff=np.array([match.kickoff.timestamp() for match in matches], np.int64),
            teams=np.array(teams, str).reshape(-1, 2),
            team_keys=np.array([team_key(name) for name in teams], str).reshape(-1, 2),
            half_time=np.minimum(
                blocks[:, FIRST_HALF, :, GOALS].sum(axis=1, dtype=np.int32), ninety
            ),
            ninety=ninety,
            counts=blocks,
        )

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __len__(self) -> int:
        return len(self.kickoff)

    def __getitem__(self, rows: NDArray[Any]) -> Self:
        return type(self)(**{name: array[rows] for name, array in self.arrays().items()})

    def __add__(self, other: Self) -> Self:
        more = other.arrays()
        return type(self)(
            **{name: np.concatenate([a, more[name]]) for name, a in self.arrays().items()}
        )

    def fixtures(self) -> Strings:
        """The same for two copies of a game: its day and its teams."""
        day = (self.kickoff // 86_400).astype(str)
        fixtures: Strings = day + "\n" + self.team_keys[:, 0] + "\n" + self.team_keys[:, 1]
        return fixtures

    def copies_of(self, others: Self) -> NDArray[np.bool_]:
        same_source = np.isin(self.source_key, others.source_key) & (self.source_key != "")
        return np.asarray(same_source | np.isin(self.fixtures(), others.fixtures()))

    def loggers(self) -> Strings:
        """The provider of each game; empty for one logged here."""
        return np.array([key.partition(":")[0] for key in self.source_key.tolist()], str)

    def one_logger_a_game(self) -> Self:
        """Of a game that was clicked and also imported, the fuller record stays."""
        loggers = self.loggers()
        fixture = np.unique(self.fixtures(), return_inverse=True)[1]
        fullest_first = np.argsort(-self.counts.sum(axis=(1, 2, 3)), kind="stable")
        fullest = fullest_first[np.unique(fixture[fullest_first], return_index=True)[1]]
        return self[loggers == loggers[fullest[fixture]]]

    def renamed(self, present_keys: Mapping[str, str]) -> Self:
        keys = [present_keys.get(key, key) for key in self.team_keys.ravel().tolist()]
        return replace(self, team_keys=np.array(keys, str).reshape(-1, 2))

    def seen_from(self, sides: NDArray[np.intp]) -> Self:
        """With the given side of each game first, as "ours"."""
        game, order = np.arange(len(self))[:, None], np.stack([sides, 1 - sides], axis=1)
        arrays = self.arrays()
        for name in ("teams", "team_keys", "half_time", "ninety"):
            arrays[name] = arrays[name][game, order]
        arrays["counts"] = np.take_along_axis(self.counts, order[:, None, :, None], axis=2)
        return type(self)(**arrays)

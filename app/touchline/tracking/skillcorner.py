"""Reads SkillCorner's structured data, with its match data.

kloppy marks a frame dead whenever nobody has possession, so this reads the files itself.
"""

import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from touchline.football import pitch
from touchline.football.frames import Frame, Player
from touchline.football.pitch import SIDES, Side

_GROUPS: dict[str | None, Side] = {"home team": "home", "away team": "away"}
_KICKOFF_MINUTES = {1: 0, 2: 45, 3: 90, 4: 105}


class SkillCornerMatch:
    def __init__(self, tracking: Path, match_data: Path) -> None:
        match = json.loads(match_data.read_bytes())
        pitch.check_size(match["pitch_length"], match["pitch_width"])
        self.kickoff = datetime.fromisoformat(match["date_time"])
        self._scale = pitch.LENGTH / match["pitch_length"], pitch.WIDTH / match["pitch_width"]
        self._ball = match["ball"]["trackable_object"]
        sides = {match[f"{side}_team"]["id"]: side for side in SIDES}
        self._squad = {
            player["trackable_object"]: Player(
                sides[player["team_id"]],
                str(player["number"]),
                0,
                0,
                player["player_role"]["acronym"] == "GK",
            )
            for player in match["players"]
        }
        self._rows = [
            row for row in json.loads(tracking.read_bytes()) if row["period"] in _KICKOFF_MINUTES
        ]
        self._home_attacks_right = self._directions()

    def frames(self) -> Iterator[Frame]:
        return map(self._frame, self._rows)

    def receptions(self) -> Iterator[tuple[Frame, Player]]:
        """Each time that the player on the ball changes, by SkillCorner's own labels."""
        last = None
        for row in self._rows:
            holder = self._squad.get(row["possession"]["trackable_object"])
            if holder and holder != last:
                frame = self._frame(row)
                if seen := [player for player in frame.players if player[:2] == holder[:2]]:
                    last = holder
                    yield frame, seen[0]

    def _frame(self, row: dict[str, Any]) -> Frame:
        minutes, seconds = row["time"].split(":")[-2:]
        period = row["period"]
        balls = [
            self._place(seen) for seen in row["data"] if seen.get("trackable_object") == self._ball
        ]
        return Frame(
            period=period,
            seconds=round(60 * (int(minutes) - _KICKOFF_MINUTES[period]) + float(seconds), 2),
            home_attacks_right=self._home_attacks_right[period],
            ball=balls[0] if balls else None,
            players=list(self._players(row)),
            possession=_GROUPS.get(row["possession"]["group"]),
        )

    def _place(self, seen: dict[str, Any]) -> tuple[float, float]:
        return round(seen["x"] * self._scale[0], 2), round(seen["y"] * self._scale[1], 2)

    def _players(self, row: dict[str, Any]) -> Iterator[Player]:
        """Referees are left out. A player who was not recognised is known by his track."""
        for seen in row["data"]:
            if known := self._squad.get(seen.get("trackable_object")):
                yield Player(known.team, known.id, *self._place(seen), known.keeper)
            elif team := _GROUPS.get(seen.get("group_name")):
                yield Player(team, f"track-{seen['track_id']}", *self._place(seen))

    def _directions(self) -> dict[int, bool]:
        """The files do not say who attacks which way, but a keeper stays near his own goal."""
        lean = dict.fromkeys(_KICKOFF_MINUTES, 0.0)
        for row in self._rows[::10]:
            keepers = (player for player in self._players(row) if player.keeper)
            lean[row["period"]] += sum(-k.x if k.team == "home" else k.x for k in keepers)
        return {period: total > 0 for period, total in lean.items()}

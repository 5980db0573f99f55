"""Turns one feed's messages, in any format, into our frames."""

from collections import defaultdict
from typing import Literal

from pydantic import ValidationError

from touchline.errors import Refused
from touchline.football import pitch
from touchline.football.clock import Clock
from touchline.football.frames import Frame, Player
from touchline.tracking.bearings import Bearings, Who, with_keepers
from touchline.tracking.messages import near_pitch, parse_frame
from touchline.tracking.setup import Setup
from touchline.tracking.timing import Timing
from touchline.tracking.vendors import cdf, secondspectrum, skillcorner, tracab
from touchline.tracking.vendors.reading import Reading
from touchline.web.fields import checked

Format = Literal["touchline", "tracab", "secondspectrum", "skillcorner", "cdf"]

_VENDORS = {
    "tracab": tracab,
    "secondspectrum": secondspectrum,
    "skillcorner": skillcorner,
    "cdf": cdf,
}
LOOK_EVERY = 10  # frames


def read_metadata(format: Format, text: str) -> Setup:
    if format not in _VENDORS:
        raise Refused("format", "name the vendor; Touchline's own frames need no metadata")
    try:
        fields = _VENDORS[format].metadata(text.removeprefix("\ufeff"))
    except KeyError as error:
        raise Refused("metadata", f"it has no {error}, as {format}'s has") from None
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        raise Refused("metadata", f"it is not {format}'s: {error}"[:200]) from None
    return checked(Setup, fields, "metadata")


class Translator:
    """`setup` and `clock` may be replaced at any time."""

    def __init__(self, format: Format, setup: Setup, clock: Clock) -> None:
        self.format, self.setup, self.clock = format, setup, clock
        self._timing = Timing()
        self._bearings: dict[int, Bearings] = defaultdict(Bearings)
        self._frames: dict[int, int] = defaultdict(int)
        self._inferred: set[Who] = set()

    def frames(self, text: str) -> list[Frame | None]:
        """None for each frame from outside a period."""
        text = text.removeprefix("\ufeff")
        if self.format == "touchline":
            return [parse_frame(text)]
        try:
            return list(map(self._frame, _VENDORS[self.format].parse(text, self.setup)))
        except ValidationError as error:
            raise Refused.invalid(error.errors(), "frame") from None
        except ValueError as error:
            raise Refused("frame", str(error)) from None

    def _frame(self, reading: Reading) -> Frame | None:
        setup = self.setup
        if not (when := self._timing.of(reading, setup, self.clock)):
            return None
        along = pitch.LENGTH / (setup.pitch_length or pitch.LENGTH)
        across = pitch.WIDTH / (setup.pitch_width or pitch.WIDTH)

        def scaled(x: float, y: float) -> tuple[float, float] | None:
            x, y = round(x * along, 2), round(y * across, 2)
            return (x, y) if near_pitch(x, y) else None

        players = [
            Player(team, who, *place)
            for team, who, x, y, _ in reading.players
            if (place := scaled(x, y))
        ]
        right = self._look(when[0], players)
        ball = reading.ball and scaled(*reading.ball)
        players = with_keepers(players, self._keepers(players))
        return Frame(*when, right, ball, players, reading.possession, reading.in_play)

    def _look(self, period: int, players: list[Player]) -> bool:
        """Whether the home team attacks right."""
        bearings = self._bearings[period]
        looks = bool(players) and self._frames[period] % LOOK_EVERY == 0
        self._frames[period] += bool(players)
        if looks:
            bearings.add(players)
        told = {number: one.home_attacks_right for number, one in self.setup.periods.items()}
        other_half = told.get(period + 1 if period % 2 else period - 1)
        guesses = (
            told.get(period),
            None if other_half is None else not other_half,
            bearings.home_attacks_right(),
        )
        right = next((guess for guess in guesses if guess is not None), period % 2 == 1)
        if looks:
            self._inferred = bearings.keepers(right)
        return right

    def _keepers(self, players: list[Player]) -> set[Who]:
        """One who is named and in view overrules what the positions suggest."""
        named = {(p.team, p.id) for p in players if p.id in self.setup.keepers.get(p.team, ())}
        covered = {team for team, _ in named}
        return named | {who for who in self._inferred if who[0] not in covered}

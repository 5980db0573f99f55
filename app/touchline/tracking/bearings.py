"""Not every feed says who attacks which way, or who keeps goal, but positions show both."""

from collections.abc import Collection, Iterable
from statistics import fmean

from touchline.football.frames import Player
from touchline.football.pitch import SIDES, Side

# A keeper's mean place is this far into his own half: the first if he is his team's deepest player.
DEEPEST_M, DEEP_M = 20.0, 38.0
# Someone seen for less of the time than this may only have been defending a corner.
SELDOM = 0.1
MOST_PEOPLE = 500

Who = tuple[Side, str]


class Bearings:
    """Of one period, from the frames so far."""

    def __init__(self) -> None:
        self._lean_m = 0.0
        self._places: dict[Who, tuple[float, int]] = {}  # the sum of x, and how many

    def add(self, players: Collection[Player]) -> None:
        home, away = ([p.x for p in players if p.team == side] for side in SIDES)
        if home and away:
            # Defenders stand goal-side of their opponents, and a keeper behind everyone.
            self._lean_m += (
                fmean(away) - fmean(home) + min(away) - min(home) + max(away) - max(home)
            )
        for team, who, x, _, _ in players:
            total, seen = self._places.get((team, who), (0.0, 0))
            self._places[team, who] = total + x, seen + 1
        if len(self._places) > MOST_PEOPLE:
            most_seen = sorted(self._places.items(), key=lambda item: -item[1][1])
            self._places = dict(most_seen[: MOST_PEOPLE // 2])

    def home_attacks_right(self) -> bool | None:
        return self._lean_m > 0 if self._lean_m else None

    def keepers(self, home_attacks_right: bool) -> set[Who]:
        often = SELDOM * max((seen for _, seen in self._places.values()), default=0)
        found = set()
        for side in SIDES:
            back = -1 if (side == "home") == home_attacks_right else 1
            depth = {
                who: back * total / seen
                for who, (total, seen) in self._places.items()
                if who[0] == side and seen >= often
            }
            deepest = max(depth.values(), default=0)
            # A second one is a substitute, who stands about as deep as the first did.
            least = max(min(deepest, max(DEEP_M, deepest - 5)), DEEPEST_M)
            found |= {who for who in depth if depth[who] >= least}
        return found


def with_keepers(players: Iterable[Player], keepers: Collection[Who]) -> list[Player]:
    return [p._replace(keeper=True) if (p.team, p.id) in keepers else p for p in players]

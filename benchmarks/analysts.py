"""How the half-time report holds up under a lone analyst's logging, and on pure noise.

python -m benchmarks.analysts WYSCOUT_FOLDER
"""

import random
import sys
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

import numpy as np

from tests.support.libraries import with_second_halves_shuffled
from touchline.exchange.draft import Details
from touchline.exchange.files import MatchFiles
from touchline.football.counts import count
from touchline.football.events import Event
from touchline.football.pitch import LANES, STRIPS
from touchline.halftime.backtest import Backtest
from touchline.halftime.games import Games
from touchline.halftime.library import Library
from touchline.halftime.reference import load_reference
from touchline.halftime.report import FirstHalf

ON_BALL = ("touch", "pass", "cross", "shot")
SHUFFLES = 30

Analyst = Callable[[list[Event], random.Random], list[Event]]


def half_the_touches(events: list[Event], dice: random.Random) -> list[Event]:
    return [event for event in events if event.type not in ON_BALL or dice.random() < 0.5]


def three_actions(events: list[Event], _: random.Random) -> list[Event]:
    kinds = dict.fromkeys(ON_BALL, "touch") | {"interception": "interception", "foul": "foul"}
    kept = (
        event
        for event in events
        if event.type in kinds or (event.type == "tackle" and event.success)
    )
    return [event._replace(type=kinds.get(event.type, "interception")) for event in kept]


def neighbouring_zones(events: list[Event], dice: random.Random) -> list[Event]:
    def slip(zone: int) -> int:
        strip, lane = divmod(zone - 1, LANES)
        along, across = dice.choice([(0, 1), (0, -1), (1, 0), (-1, 0)])
        return (
            LANES * min(max(strip + along, 0), STRIPS - 1)
            + min(max(lane + across, 0), LANES - 1)
            + 1
        )

    return [e._replace(zone=slip(e.zone)) if e.zone and dice.random() < 0.25 else e for e in events]


ANALYSTS: dict[str, tuple[Analyst, int]] = {
    "Everything": (lambda events, _: events, 1),
    "Half the touches, mean of 30 seeds": (half_the_touches, 30),
    "Three actions only": (three_actions, 1),
    "Starts 20 minutes late": (lambda events, _: [e for e in events if e.seconds > 1200], 1),
    "Misses any action within 2 s of the last": (
        lambda events, _: [now for last, now in pairwise(events) if now.seconds - last.seconds > 2],
        1,
    ),
    "A quarter of clicks in a neighbouring zone": (neighbouring_zones, 1),
    "The home team only": (lambda events, _: [e for e in events if e.team == "home"], 1),
}


def nearest(games: Games, library: Library, k: int) -> list[set[int]]:
    halves = (FirstHalf(games[np.array([row])], 0, library) for row in range(0, len(games), 3))
    return [set(half.distances.min(axis=1).argsort()[:k]) for half in halves]


def main(folder: Path) -> None:
    reference = load_reference()
    test = Backtest(Library(reference), datetime(2018, 2, 1, tzinfo=UTC), ["World Cup"])
    names = {f"{key.partition(':')[2]}.json" for key in test.games.source_key}
    files = MatchFiles([file for file in folder.rglob("*.json") if file.name in names])
    # The score is confirmed at the break, so it stays right whatever else is missed.
    halves = {
        match.key: [event for event in match.events if event.period == 1 and event.type != "goal"]
        for match in (draft.complete(Details()) for draft in files)
    }
    closest = nearest(test.games, test.library, 50)
    print(
        "| The analyst logs | RPS | Similar games among the full log's nearest 50 |\n|---|---|---|"
    )
    for name, (analyst, seeds) in ANALYSTS.items():
        scores = []
        for dice in map(random.Random, range(seeds)):
            counts = [count(analyst(halves[key], dice))[:6] for key in test.games.source_key]
            games = replace(test.games, counts=np.array(counts))
            scores.append(test.scores(test.forecast(games, test.form)).mean())
        kept = np.mean(
            [len(a & b) / 8 for a, b in zip(nearest(games, test.library, 8), closest, strict=True)]
        )
        print(f"| {name} | {np.mean(scores):.4f} | {kept:.0%} |")

    test.games = test.games[np.arange(0, len(test.games), 5)]
    shuffled = (Library(with_second_halves_shuffled(reference, seed)) for seed in range(SHUFFLES))
    rates = [np.mean([bool(given[-1]) for given in test.advice(library)]) for library in shuffled]
    print(f"\nConfident advice in {SHUFFLES} shuffles: {np.mean(rates):.1%} of sides")
    print(f"In the worst shuffle: {max(rates):.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

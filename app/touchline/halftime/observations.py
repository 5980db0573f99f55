"""The most unusual facts of a first half. They claim nothing about results."""

import numpy as np

from touchline.halftime.games import FIRST_HALF, Games
from touchline.halftime.levers import LEVERS, first_way_share, lever_counts, share_of
from touchline.halftime.measures import mean_of_known, sides_logged, touch_shares

SHOWN = 2
FEWEST = 3


class Norms:
    """What first halves are usually like: each lever's first way, then the share of touches."""

    def __init__(self, games: Games) -> None:
        half = games.counts[:, FIRST_HALF].sum(axis=1)
        table = np.dstack([first_way_share(lever_counts(half)), touch_shares(half).sum(axis=2)])
        table = table.reshape(-1, len(LEVERS) + 1)
        self._usual = mean_of_known(table)
        self._variance = mean_of_known((table - self._usual) ** 2)

    def observe(self, target: Games) -> list[str]:
        """`target` has our side first."""
        half = target.counts[:, FIRST_HALF].sum(axis=1)
        counted, facts = lever_counts(half[0]), []
        for side in np.flatnonzero(sides_logged(half)[0]):
            who, whose = (("We", "our"), ("They", "their"))[side]
            for index, lever in enumerate(LEVERS):
                if (total := counted[side, index].sum()) >= FEWEST:
                    share, usual = counted[side, index, 0] / total, self._usual[index]
                    way = int(share < usual)
                    text = (
                        f"{who} had {share_of(way, share):.0%} of {whose} {total:.0f} "
                        f"{lever.counted} {lever.ways[way].place}; "
                        f"{share_of(way, usual):.0%} is usual."
                    )
                    # Few actions make any share look extreme.
                    noise = self._variance[index] + usual * (1 - usual) / total
                    facts.append((abs(share - usual) / np.sqrt(noise), text))
        if np.isfinite(share := touch_shares(half)[0, 0].sum()):
            text = f"We had {share:.0%} of all the touches."
            facts.append((abs(share - 0.5) / np.sqrt(self._variance[-1]), text))
        return [text for _, text in sorted(facts, reverse=True)[:SHOWN]]

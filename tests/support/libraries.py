"""Libraries made from the reference games."""

from dataclasses import replace

import numpy as np

from touchline.halftime.games import SECOND_HALF


def with_second_halves_shuffled(games, seed):
    """Nothing in a first half, or about a team, then says anything of the second."""
    counts = games.counts.copy()
    counts[:, SECOND_HALF] = counts[
        np.random.default_rng(seed).permutation(len(games)), SECOND_HALF
    ]
    return replace(games, counts=counts)

"""The whole half-time report over HTTP, against the paper's bare method on arrays in memory.

python -m benchmarks.large_library
"""

import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import psutil
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist

from tests.support.samples import event, random_events
from tests.support.server import Server
from touchline.football.counts import GOALS, no_counts, zone_maps
from touchline.halftime.reference import load_reference
from touchline.matches.aggregates import store_counts
from touchline.matches.fixtures import create_match, get_match, update_match
from touchline.matches.schemas import NewMatch
from touchline.settings import Settings
from touchline.store.database import open_database

SIZES = (2000, 20_000)
REPEATS = 30


def store(folder: Path, games: np.ndarray, first: int) -> None:
    with open_database(Settings(data_dir=folder)) as database, database.write() as connection:
        for number, blocks in enumerate(games, start=first):
            kickoff = datetime(2019, 1, 1, tzinfo=UTC) + timedelta(hours=3 * number)
            fixture = NewMatch(home=f"H{number % 97}", away=f"A{number % 89}", kickoff=kickoff)
            match, counts = get_match(connection, create_match(connection, fixture)), no_counts()
            counts[: len(blocks)] = blocks
            goals = store_counts(connection, match.id, counts, range(1, len(blocks) + 1))
            update_match(connection, match, {"finished": True, **goals})


def bare_method(
    target: np.ndarray, first: np.ndarray, second: np.ndarray, stats: np.ndarray
) -> object:
    rows = (np.linalg.norm(first - target, axis=2) @ [0.2, 0.4, 0.4]).argpartition(8)[:8]
    groups = fcluster(linkage(pdist(second[rows]) + pdist(stats[rows]), "ward"), 2, "maxclust")
    return [second[rows][groups == group].var(axis=0).argsort()[:3] for group in (1, 2)]


def made_up_games(number: int) -> np.ndarray:
    dice, reference = np.random.default_rng(0), load_reference().counts
    games = reference[dice.integers(len(reference), size=number)]
    games[..., :GOALS] = dice.poisson(games[..., :GOALS])
    return games


def main(server: Server) -> None:
    dice, reference, games = np.random.default_rng(0), load_reference(), made_up_games(SIZES[-1])
    match = server.new_match(home="H1", away="A2", kickoff="2026-12-01")
    match.add(*random_events(0, 900, periods=[1]))
    for stored, size in zip((len(reference), *SIZES), SIZES, strict=False):
        store(server.folder / "data", games[stored:size], stored)
        maps = zone_maps(games[:size]).reshape(size, 6, -1).astype(float)
        arrays = maps[:, :3].copy(), maps[:, 3:].sum(axis=1), dice.random((size, 24))
        start = time.perf_counter()
        assert match.get("/halftime")["library_size"] == size
        loading_s, times = time.perf_counter() - start, []
        for repeat in range(REPEATS):
            match.add(event(zone=1 + repeat % 24))  # every report is of a changed half
            start = time.perf_counter()
            match.get("/halftime")
            middle = time.perf_counter()
            bare_method(maps[repeat, :3], *arrays)
            times.append((middle - start, time.perf_counter() - middle))
        ours, bare = 1000 * np.median(times, axis=0)
        memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
        print(f"{size} games: report {ours:.1f} ms, bare method {bare:.1f} ms")
        print(f"  first report {loading_s:.1f} s; server memory {memory:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as running:
        main(running)

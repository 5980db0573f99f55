"""Times each route, page and command on a usual input, and on ten times that.

python -m benchmarks.everything
"""

import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import httpx
import numpy as np

from benchmarks.large_library import made_up_games, store
from benchmarks.stock import frame_text
from tests.support.samples import event, random_events
from tests.support.server import ADMIN, Match, Server

SIZES = (2000, 20_000)  # stored matches, and events in the match; the feed has a tenth as many
Job = tuple[str, Callable[[], object], int]  # and how often to repeat it


def requests(server: Server, match: Match) -> Iterator[Job]:
    def call(method: str, path: str, **options: object) -> httpx.Response:
        return server.api.request(method, path, **options).raise_for_status()

    def preview(files: dict) -> None:
        assert call("POST", "/imports/preview", files=files).json()["matches"]

    team, step = match.get()["home_id"], match.get("/predictions")["items"][-1]["id"]
    own = """~ ~/events ~/entries ~/changes ~/aggregates ~/halftime ~/forecast ~/prediction
        ~/predictions ~/predictions/N/replay ~/predictions/N/image ~/danger ~/feed/setup ~/export
        ~/export?format=xlsx ~/export?format=xml ~/export?what=aggregates ~/export?what=moments
        ~/export?what=frames /matches /matches?q=h1 /teams /status /imports/template"""
    for name in own.split():
        path = name.replace("~", match.path).replace("/N/", f"/{step}/")
        yield f"GET {name}", partial(call, "GET", path), 5
    pages = "/ /?q=h1 /teams /teams/N /import /devices /status /metrics /docs ~ ~/entry ~/halftime"
    for name in [*pages.split(), "~/details"]:
        path = name.replace("~", match.path).replace("/N", f"/{team}")
        yield f"Page {name}", partial(call, "GET", server.url + path), 5
    yield "Post one event", lambda: match.add(event()), 30
    yield "Post 2,000 events", lambda: server.new_match().add(*random_events(0, 2000)), 3
    yield "Swap a half's ends", partial(match.enter, "swap", period=1, what="ends"), 3
    yield "Make a match", server.new_match, 5
    yield "Change a match", partial(call, "PATCH", match.path, json={"competition": "Cup"}), 5
    for kind in ("csv", "xlsx", "xml"):
        files = {"files": (f"a.{kind}", call("GET", f"{match.path}/export?format={kind}").content)}
        yield f"Preview its {kind}", partial(preview, files), 3
    yield "Rename a team", partial(call, "PATCH", f"/teams/{team}", json={"name": "H1"}), 3
    match.enter("clock", period=1, state="ended", seconds=2900)
    match.get("/halftime")
    match.finish()
    yield "GET ~/review", partial(match.get, "/review"), 3
    yield "Edit a past match, then report", lambda: (match.add(event()), match.get("/halftime")), 3


def commands(server: Server, match: Match, frames: Path) -> Iterator[Job]:
    def run(*words: object, on: Server = server) -> None:
        result = on.run(*words)
        assert result.returncode == 0, result.stderr

    folder, other = server.folder, Server(server.folder / "other")
    feed = "--match", server.new_match().id, "--url", server.url, "--token", ADMIN
    for name, words in {
        "--help": (),
        "token list": (),
        "export": (folder / "a.csv", "--match", match.id),
        "backup": (folder / "backup.db",),
        "score": (frames,),
        "replay": (frames, *feed, "--speed", 10**6),
        "backtest": (),
    }.items():
        yield f"touchline {name}", partial(run, *name.split(), *words), 1
    yield "touchline restore", partial(run, "restore", folder / "backup.db", on=other), 1
    yield "touchline import", partial(run, "import", folder / "a.csv", on=Server(folder / "new")), 1
    yield "touchline serve, until it answers", lambda: other.start().kill(), 1


def measure(folder: Path, size: int) -> Iterator[tuple[str, float]]:
    store(folder / "data", made_up_games(size), 0)
    frames = [frame_text(number, hz=2) for number in range(size // 10)]
    (folder / "frames.jsonl").write_text("\n".join(frames))
    with Server(folder) as server:
        match = server.new_match(home="H1", away="A2", kickoff="2026-12-01")
        for seed in range(size // 2000):
            match.add(*random_events(seed, 2000))
        match.scored(frames)
        for jobs in (requests(server, match), commands(server, match, folder / "frames.jsonl")):
            for name, job, repeats in jobs:
                times = []
                for _ in range(repeats):
                    start = time.perf_counter()
                    job()
                    times.append(1000 * (time.perf_counter() - start))
                yield name, float(np.median(times))


if __name__ == "__main__":
    table = defaultdict(list)
    for size in SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            for name, ms in measure(Path(scratch), size):
                table[name].append(ms)
    for name, (usual, large) in table.items():
        print(f"{name:36} {usual:9.1f} ms {large:9.1f} ms")

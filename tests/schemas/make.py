"""Keeps a small database of the latest schema, with a row in every table, and what it answered.

Run it once for each new migration: python -m tests.schemas.make
"""

import gzip
import json
import tempfile
from pathlib import Path

from tests.support.samples import attack, event, frame, random_events, write_wyscout, wyscout_event
from tests.support.server import Server, eventually
from touchline.store.migrations import latest


def fill(server):
    server.run("import", write_wyscout(server.folder / "files", [wyscout_event()], score=(1, 0)))
    match = server.new_match(home="Atlético", competition="Cup", home_colour="#c8102e")
    match.enter("clock", period=1, state="running", seconds=0)
    match.add(*random_events(1, 150), event(id="edited"), event(id="deleted"))
    match.enter("edit", event=event(id="edited", type="goal", team="away"))
    match.enter("delete", event_id="deleted")
    match.enter("swap", period=1, what="ends")
    server.api.put(f"{match.path}/feed/setup", json={"pitch_length": 100}).raise_for_status()
    flight = [frame(106 + n / 10, 42) | {"ball": {"x": 42 + 2 * n, "y": 3}} for n in range(1, 8)]
    match.scored(attack(hz=5) + flight)
    eventually(lambda: "opportunity" in str(match.get("/danger")["marks"]))
    match.enter("clock", period=1, state="ended", seconds=2900)
    match.finish()
    server.api.patch(f"/teams/{match.get()['away_id']}", json={"name": "Blues United"})
    step = f"/predictions/{match.get('/predictions')['items'][-1]['id']}"
    parts = ["/entries", "/aggregates", "/predictions", "/danger", "/review", "/feed/setup"]
    paths = ["/matches", "/teams", *(match.path + part for part in (*parts, f"{step}/replay"))]
    paths += [f"/matches/{one['id']}/events" for one in server.api.get("/matches").json()["items"]]
    return {
        "token": server.token("coach"),
        "image": f"{match.path}{step}/image",
        "answers": {path: server.api.get(path).raise_for_status().json() for path in paths},
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as running:
        answers, copy = fill(running), Path(scratch, "copy.db")
        running.run("backup", copy)
        for suffix, content in (("db", copy.read_bytes()), ("json", json.dumps(answers).encode())):
            with Path(__file__).with_name(f"{latest()}.{suffix}.gz").open("xb") as file:
                file.write(gzip.compress(content))

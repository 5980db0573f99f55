import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from uuid import uuid4

import httpx
from websockets.sync.client import connect

TOUCHLINE = [sys.executable, "-m", "touchline"]
ADMIN = "admin-token-of-the-tests"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def touchline(*words, folder, **settings):
    environment = os.environ | {"TOUCHLINE_DATA_DIR": str(folder), "PYTHONUTF8": "1"} | settings
    command = [*TOUCHLINE, *map(str, words)]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def receive(socket, kind, seconds=30):
    while (message := json.loads(socket.recv(seconds)))["type"] != kind:
        pass
    return message


class Server:
    """`touchline serve`, or another command that serves, in a process of its own."""

    def __init__(self, folder, *words, program=TOUCHLINE, trust=None, **settings):
        self.folder, self.port = folder, free_port()
        folder.mkdir(exist_ok=True)
        self.command = [*program, *(words or ["serve"]), "--port", str(self.port)]
        self.settings = {
            "TOUCHLINE_DATA_DIR": str(folder / "data"),
            "TOUCHLINE_ADMIN_TOKEN": ADMIN,
        } | settings
        self.url = f"{'https' if trust else 'http'}://127.0.0.1:{self.port}"
        self.api = httpx.Client(
            base_url=f"{self.url}/api/v1", headers=bearer(ADMIN), timeout=60, verify=trust or True
        )

    def start(self):
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                self.command,
                env=os.environ | self.settings,
                stdout=output,
                stderr=output,
                cwd=self.folder,
            )
        eventually(self._answers, 120)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.output()
        with suppress(httpx.TransportError):
            return self.api.get(f"{self.url}/healthz").is_success

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.api.close()
        self.process.terminate()
        self.process.wait(20)
        assert "Traceback" not in self.output(), self.output()[-5000:]

    def output(self):
        return (self.folder / "output").read_text()

    def run(self, *words):
        return touchline(*words, folder=self.folder / "data", **self.settings)

    def token(self, role):
        return self.run("token", "create", "--role", role).stdout.strip()

    def new_match(self, **fields):
        fixture = {"home": "Reds", "away": "Blues", "kickoff": "2026-05-02T15:00:00Z"} | fields
        return Match(self, self.api.post("/matches", json=fixture).raise_for_status().json()["id"])


@contextmanager
def running(*words, output, **settings):
    """A command that goes on until it is stopped."""
    with output.open("w") as file:
        command, environment = [*TOUCHLINE, *map(str, words)], os.environ | settings
        process = subprocess.Popen(command, env=environment, stdout=file, stderr=file)
    try:
        yield process
    finally:
        process.kill()
        process.wait()
    assert "Traceback" not in output.read_text(), output.read_text()


class Match:
    def __init__(self, server, match_id):
        self.server, self.id, self.path = server, match_id, f"/matches/{match_id}"

    def get(self, path="", **query):
        return self.server.api.get(self.path + path, params=query).raise_for_status().json()

    def post(self, path, body):
        return self.server.api.post(self.path + path, json=body)

    def add(self, *events):
        return self.post("/events", list(events)).raise_for_status().json()

    def enter(self, kind, **fields):
        entry = {"id": str(uuid4()), "kind": kind} | fields
        return self.post("/entries", [entry]).raise_for_status().json()

    def scored(self, frames, name="feed"):
        """Each frame's prediction, sent no faster than they come back."""
        texts = (one if isinstance(one, str) else json.dumps(one) for one in frames)
        with self.socket("live") as live, self.socket(name) as feed:
            receive(live, "snapshot")
            return [feed.send(text) or receive(live, "prediction") for text in texts]

    def total(self, side, measure="bzd"):
        return sum(sum(block[side][measure]) for block in self.get("/aggregates")["blocks"])

    def finish(self):
        self.enter("clock", period=2, state="finished", seconds=2800)

    def socket(self, name, token=ADMIN, **options):
        address = f"ws{self.server.url[4:]}/api/v1{self.path}/{name}"
        options = {
            "additional_headers": bearer(token),
            "open_timeout": 60,
            "max_queue": None,
        } | options
        return connect(address, proxy=None, **options)

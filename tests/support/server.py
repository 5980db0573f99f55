import json
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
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


def receive(socket, kind):
    while (message := json.loads(socket.recv(30)))["type"] != kind:
        pass
    return message


class Server:
    """`touchline serve`, or another command that serves, in a process of its own."""

    def __init__(self, folder, *words, program=TOUCHLINE, **settings):
        self.folder, self.port = folder, free_port()
        self.command = [*program, *(words or ["serve"]), "--port", str(self.port)]
        self.settings = {
            "TOUCHLINE_DATA_DIR": str(folder / "data"),
            "TOUCHLINE_ADMIN_TOKEN": ADMIN,
        } | settings
        self.url = f"http://127.0.0.1:{self.port}"
        self.api = httpx.Client(base_url=f"{self.url}/api/v1", headers=bearer(ADMIN), timeout=60)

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
        assert "Traceback" not in self.output(), self.output()

    def output(self):
        return (self.folder / "output").read_text()

    def run(self, *words):
        return touchline(*words, folder=self.folder / "data", **self.settings)

    def token(self, role):
        return self.run("token", "create", "--role", role).stdout.strip()

    def new_match(self, **fields):
        fixture = {"home": "Reds", "away": "Blues", "kickoff": "2026-05-02T15:00:00Z"} | fields
        return Match(self, self.api.post("/matches", json=fixture).raise_for_status().json()["id"])


class Match:
    def __init__(self, server, match_id):
        self.server, self.id, self.path = server, match_id, f"/matches/{match_id}"

    def get(self, path="", **query):
        return self.server.api.get(self.path + path, params=query).raise_for_status().json()

    def post(self, path, body):
        return self.server.api.post(self.path + path, json=body)

    def add(self, *events):
        return self.post("/events", list(events)).raise_for_status().json()

    def finish(self):
        clock = {
            "id": str(uuid4()),
            "kind": "clock",
            "period": 2,
            "state": "finished",
            "seconds": 2800,
        }
        self.post("/entries", [clock]).raise_for_status()

    def socket(self, name, token=ADMIN, **options):
        address = f"ws://127.0.0.1:{self.server.port}/api/v1{self.path}/{name}"
        options = {
            "additional_headers": bearer(token),
            "open_timeout": 60,
            "max_queue": None,
        } | options
        return connect(address, proxy=None, **options)

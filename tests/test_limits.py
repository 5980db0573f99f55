"""Past each stated limit, the refusal names it and the server goes on."""

import json
import socket
import time
from contextlib import ExitStack

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.samples import event, frame
from tests.support.server import ADMIN, TOUCHLINE, Server, eventually, receive

DEEP = "[" * 100_000


def peak_mb(server, action):
    """Of the server and its children together, above what they held before."""
    process = psutil.Process(server.process.pid)

    def peak():
        lines = (
            line
            for one in (process, *process.children())
            for line in open(f"/proc/{one.pid}/status")  # noqa: PTH123, SIM115
        )
        return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024

    before = peak()
    action()
    return peak() - before


@pytest.mark.parametrize(("path", "limit"), [("/matches", "4 MB"), ("/imports", "200 MB")])
def test_a_body_that_says_it_is_too_large_is_refused_before_it_is_sent(server, path, limit):
    with socket.create_connection(("127.0.0.1", server.port), 30) as client:
        client.sendall(
            f"POST /api/v1{path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ADMIN}\r\n"
            f"Content-Type: multipart/form-data; boundary=b\r\nConnection: close\r\n"
            f"Content-Length: {10**10}\r\n\r\n".encode()
        )
        answer = client.makefile().read()
    assert answer.startswith("HTTP/1.1 413")
    assert limit in answer


@pytest.mark.skipif(not psutil.LINUX, reason="it needs Linux")
def test_refusals_take_little_memory(tmp_path):
    def upload(name, content):
        return server.api.post("/imports", files={"files": (name, content)}).json()["refused"][0]

    def abuse():
        endless = (b" " * 2**20 for _ in range(500))
        assert server.api.post("/matches", content=endless).status_code == 413
        assert "50 MB" in upload("a.json", b" " * 60 * 2**20)["cause"]
        for path in ("/events", "/entries"):
            for many in ([{}] * 5000, [[]] * 900_000):
                assert match.post(path, many).status_code == 422
        rows = b"period,seconds,team,type,zone\n" + b"1,1,h,touch,1\n" * 3_000_000
        assert "200,000 rows" in upload("a.csv", rows)["cause"]
        elements = b"<ALL_INSTANCES>" + b"<a/>" * 12_000_000 + b"</ALL_INSTANCES>"
        assert "2,000,000 tags" in upload("a.xml", elements)["cause"]
        values = b'{"eventSec": 1, "events": [' + b"{}," * 16_000_000 + b"{}]}"
        assert "500,000 objects" in upload("a.json", values)["cause"]

    with Server(tmp_path) as server:
        match = server.new_match()
        upload("first.csv", b"This starts the process that reads files.")
        assert peak_mb(server, abuse) < 400


def test_deep_nesting_is_refused_everywhere(server, match):
    as_json = {"Content-Type": "application/json"}
    deep_xml = "<a>" * 50_000 + "</a>" * 50_000
    for method, path, body in [
        ("POST", "/events", DEEP),
        ("POST", "/events", "[" * 900 + "]" * 900),
        ("POST", "/entries", DEEP),
        ("POST", "/feed", DEEP),
        ("PUT", "/feed/setup", DEEP),
        ("PUT", "/feed/metadata?format=cdf", DEEP),
        ("PUT", "/feed/metadata?format=tracab", deep_xml),
    ]:
        answer = server.api.request(method, match.path + path, content=body, headers=as_json)
        assert answer.is_client_error, path
        assert answer.json().keys() == {"field", "cause"}
    files = {
        "a.json": '{"eventSec": ' + DEEP,
        "b.json": '{"homeTeamName": ' + DEEP,
        "c.xml": f"<ALL_INSTANCES>{deep_xml}</ALL_INSTANCES>",
    }
    answer = server.api.post("/imports", files=[("files", one) for one in files.items()]).json()
    assert sorted(one["field"] for one in answer["refused"]) == list(files)
    with match.socket("feed") as feed:
        feed.send('{"ball": ' + DEEP)
        assert "recursion limit" in receive(feed, "error")["cause"]


def test_players_a_frame_frames_a_batch_and_the_size_of_a_message(server, match):
    crowd = frame()["players"] * 4
    assert "1,000 frames" in match.post("/feed", [{}] * 1001).json()["cause"]
    with match.socket("feed") as feed:
        feed.send(json.dumps(frame(players=crowd)))
        assert "at most 64" in receive(feed, "error")["cause"]
        with pytest.raises(ConnectionClosed, match="1009"):  # noqa: PT012
            feed.send(" " * (2**18 + 1))
            feed.recv(30)
    assert match.add(event())["stored"] == 1


def test_sockets_and_the_rate_of_messages(tmp_path):
    lowered = (
        "from touchline.live import sockets; from touchline.cli import main; "
        "sockets.MAX_SOCKETS, sockets.MAX_MESSAGES_A_SECOND = 5, 20; main()"
    )
    with Server(tmp_path, program=[TOUCHLINE[0], "-c", lowered]) as server:
        match = server.new_match()
        with ExitStack() as stack:
            feed = stack.enter_context(match.socket("feed"))
            for _ in range(4):
                stack.enter_context(match.socket("live"))
            with pytest.raises(InvalidStatus, match="429") as refusal, match.socket("live"):
                pass
            assert b"limit of 5 sockets" in refusal.value.response.body
            start = time.monotonic()
            for _ in range(61):
                feed.send("not a frame")
            assert len([receive(feed, "error") for _ in range(61)]) == 61
            assert time.monotonic() - start >= 1.9  # a second's worth may come at once
        eventually(
            lambda: "touchline_live_sockets 0" in server.api.get(f"{server.url}/metrics").text
        )
        assert match.scored([frame()])[0]["home"] > 0

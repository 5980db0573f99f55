"""Feeds through a running server: formats, batches, disorder, recording and the relay."""

import json
import socket
import threading
from contextlib import contextmanager
from itertools import count

import pytest
from websockets.sync.server import serve

from tests.support.samples import KLOPPY_FILES, attack, frame
from tests.support.server import ADMIN, Server, eventually, receive, running
from tests.support.vendor_samples import TRACAB_META, tracab_line
from touchline.live.feed_routes import MAX_FRAMES
from touchline.tracking.messages import parse_frame


def status_of(match):
    feeds = match.server.api.get("/status").json()["feeds"]
    return next((feed for feed in feeds if feed["match_id"] == match.id), {"frames": {}})


def recording(match):
    lines = match.server.api.get(f"{match.path}/export?what=frames").text.splitlines()
    return list(map(parse_frame, lines))


def test_a_tracab_feed_takes_metadata_that_changes_mid_match(server, match):
    with match.socket("live") as live, match.socket("feed?format=tracab") as feed:
        feed.send(tracab_line(1500))
        assert "match clock" in receive(feed, "error")["cause"]
        feed.send(json.dumps({"metadata": TRACAB_META}))
        feed.send(tracab_line(1500))
        first = receive(live, "prediction")
        assert (first["period"], first["seconds"], first["home"] > first["away"]) == (1, 20, True)
        later = TRACAB_META.replace('iId="2" iStartFrame="0"', 'iId="2" iStartFrame="90000"')
        server.api.put(
            f"{match.path}/feed/metadata?format=tracab", content=later
        ).raise_for_status()
        eventually(
            lambda: feed.send(tracab_line(90025)) or receive(live, "prediction")["period"] == 2
        )
    assert match.get("/feed/setup")["in_force"]["pitch_length"] == 100


def test_late_repeated_stray_and_bad_frames_do_no_harm_and_are_counted(server, match):
    frames = attack(start=100, seconds=4, hz=5)
    clean = server.new_match().scored(frames)
    with match.socket("live") as live, match.socket("feed") as feed:

        def scored(one):
            return feed.send(json.dumps(one)) or receive(live, "prediction")

        assert [scored(one) for one in frames[:15]] == clean[:15]
        feed.send(json.dumps(frames[12]))
        feed.send("{")
        assert scored(frames[14]) == clean[14]
        assert [scored(frame(seconds))["seconds"] for seconds in (900,)] == [900]
        assert [scored(one) for one in frames[15:]] == clean[15:]
        counted = {
            "scored": len(frames) + 2,
            "late": 1,
            "refused": 1,
            "skipped": 0,
            "outside_play": 0,
        }
        eventually(lambda: status_of(match)["frames"] == counted)
        page = server.api.get(f"{server.url}/status").text
        assert "Last refused: frame: Invalid JSON" in page
        assert "CPU, int8" in page
    metrics = server.api.get(f"{server.url}/metrics").text
    assert 'touchline_frames_total{fate="late"}' in metrics
    assert 'touchline_request_seconds_count{route="create_match",status="201"}' in metrics
    logged = [json.loads(line) for line in server.output().splitlines() if match.id in line]
    assert (logged[0]["level"], logged[0]["message"]) == ("INFO", "A feed connected")


@pytest.mark.parametrize("as_list", [True, False], ids=["a JSON list", "one a line"])
def test_frames_in_batches_over_http(server, match, as_list):
    frames = attack(seconds=4, hz=2)
    for batch in (frames[:4], [frame(period=9), *frames[4:]]):
        body = json.dumps(batch) if as_list else "\n".join(map(json.dumps, batch))
        answer = server.api.post(f"{match.path}/feed", content=body).json()
    assert (answer["frames"], [one["field"] for one in answer["refused"]]) == (
        5,
        ["body[0].period"],
    )
    expected = server.new_match().scored(frames)[-1]
    assert eventually(
        lambda: [s for s in match.get("/predictions")["items"] if expected.items() <= s.items()]
    )
    assert match.post("/feed", [{}] * (MAX_FRAMES + 1)).status_code == 413


def test_a_recording_holds_each_frame_once_and_plays_again(server, match, tmp_path):
    frames = [*attack(seconds=3), frame(5, period=2, ball=None, in_play=False, possession=None)]
    for _ in range(2):
        match.scored(frames)
    sent = [parse_frame(json.dumps(one)) for one in frames]
    kept = eventually(lambda: len(found := recording(match)) == len(sent) and found)
    for ours, theirs in zip(kept, sent, strict=True):
        assert (ours.period, ours.seconds, ours.in_play) == (
            theirs.period,
            theirs.seconds,
            theirs.in_play,
        )
        assert [p.x for p in ours.players] == pytest.approx(
            [p.x for p in theirs.players], abs=0.005
        )
    file, again = tmp_path / "frames.jsonl", server.new_match()
    assert server.run("export", file, "--match", match.id, "--what", "frames").returncode == 0
    server.run(
        "replay", file, "--match", again.id, "--url", server.url, "--token", ADMIN, "--speed", 1000
    )
    eventually(lambda: recording(again) == kept)


def test_replay_plays_a_vendors_file(server, match):
    files = KLOPPY_FILES / "tracab_raw.dat", "--metadata", KLOPPY_FILES / "tracab_meta.xml"
    to = "--match", match.id, "--url", server.url, "--token", ADMIN
    assert (
        server.run("replay", *files, "--format", "tracab", *to, "--speed", 100).stdout
        == "7 frames sent, 0 refused\n"
    )


@contextmanager
def relay(match, source, folder, *more):
    (folder / "meta.xml").write_text(TRACAB_META)
    to = "--match", match.id, "--url", match.server.url, "--token", ADMIN
    words = "relay", source, "--format", "tracab", "--metadata", folder / "meta.xml", *to, *more
    with running(*words, output=folder / "relay"):
        yield


def reaches(match, seconds):
    return eventually(lambda: seconds in [frame.seconds for frame in recording(match)])


def test_the_relay_reconnects_to_a_tcp_stream_and_to_the_server(tmp_path):
    with Server(tmp_path) as server, socket.create_server(("127.0.0.1", 0)) as vendor:
        match = server.new_match()
        vendor.settimeout(60)
        with relay(match, f"tcp://127.0.0.1:{vendor.getsockname()[1]}", tmp_path):
            with vendor.accept()[0] as stream:
                stream.sendall((tracab_line(1025) + "1030:1,1,1,-45").encode())
                reaches(match, 1)
            server.kill()
            server.start()
            with vendor.accept()[0] as stream:
                counters = count(2000)
                eventually(
                    lambda: (
                        stream.sendall(tracab_line(next(counters)).encode()) or recording(match)[1:]
                    )
                )


def test_the_relay_takes_a_websocket_with_its_header(match, tmp_path):
    done = threading.Event()

    def stream(connection):
        connection.send(tracab_line(1000 + 25 * int(connection.request.headers["X-Key"])))
        done.wait(60)

    with serve(stream, "127.0.0.1", 0) as vendor:
        threading.Thread(target=vendor.serve_forever, daemon=True).start()
        with relay(
            match,
            f"ws://127.0.0.1:{vendor.socket.getsockname()[1]}",
            tmp_path,
            "--header",
            "X-Key: 7",
        ):
            reaches(match, 7)
        done.set()


def test_the_relay_follows_a_file_from_its_end_and_when_it_is_replaced(match, tmp_path):
    file = tmp_path / "live.dat"
    file.write_text(tracab_line(1025))
    with relay(match, file, tmp_path):
        eventually(lambda: "to grow" in (tmp_path / "relay").read_text())
        with file.open("a") as growing:
            for part in (tracab_line(1050)[:30], tracab_line(1050)[30:]):
                growing.write(part)
                growing.flush()
        reaches(match, 2)
        (tmp_path / "new.dat").write_text(tracab_line(1075))
        (tmp_path / "new.dat").replace(file)
        reaches(match, 3)
    assert [frame.seconds for frame in recording(match)] == [2, 3]


def test_the_relay_stops_on_a_wrong_token(server, match, tmp_path):
    result = server.run(
        "relay", tmp_path / "x", "--match", match.id, "--url", server.url, "--token", "wrong"
    )
    assert (result.returncode, "401" in result.stderr) == (1, True)

"""The demo, from a wheel that is installed outside the checkout."""

import re
import shlex
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path

import httpx
import pytest

from tests.support.server import Match, Server, eventually, receive

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Built through an sdist, and run on this environment's libraries without its Touchline."""
    folder = tmp_path_factory.mktemp("demo")
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", folder, ROOT], check=True
    )
    with tarfile.open(next(folder.glob("*.tar.gz"))) as sdist:
        assert not [name for name in sdist.getnames() if "node_modules" in name or ".venv" in name]
    wheel = next(folder.glob("*.whl"))
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--target",
        folder / "site",
    ]
    subprocess.run([*install, wheel], check=True)
    path = [str(folder / "site"), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    start = (
        f"import sys; sys.path += {path!r}; sys.modules['torch'] = None; import touchline.__main__"
    )
    with Server(folder, "demo", program=[sys.executable, "-S", "-c", start]) as server:
        yield Match(server, re.search(r"/matches/(\w+)", server.output())[1])
    assert not (folder / "data").exists()


def test_the_printed_link_opens_the_match_signed_in(demo):
    page = httpx.get(re.search(r"http\S+/join/\S+", demo.server.output())[0], follow_redirects=True)
    assert (page.status_code, page.url.path) == (200, demo.path)
    assert "Dortmund" in page.text
    assert demo.server.api.get(f"{demo.server.url}/static/js/match.js").status_code == 200


def test_play_is_visible_and_the_printed_curl_line_gets_a_prediction(demo):
    with demo.socket("live") as live:
        assert len(receive(live, "frame")["players"]) >= 4
    _, _, header, url = shlex.split(re.search("curl .*", demo.server.output())[0])
    chance = eventually(
        lambda: httpx.get(url, headers=[header.split(": ")]).json()["googlenet"]["home"]
    )
    assert 0 < chance < 1


def test_half_time_is_ready(demo):
    report = demo.get("/halftime")
    assert (report["score"], len(report["similar"])) == ([0, 1], 8)
    assert report["actions_logged"] > 400
    assert len(report["clusters"]) >= 2
    assert report["recommendations"][0]["confident"]
    assert len(report["observations"]) == 2

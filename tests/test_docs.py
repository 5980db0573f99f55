"""The manual keeps up with the product."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from tests.support.skips import skip_for_want_of
from touchline.cli import app
from touchline.exchange.draft import Details
from touchline.exchange.files import MatchFiles
from touchline.settings import Settings
from touchline.tracking.messages import parse_frame

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("models/*/README.md")]


def read(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def example(name, language="json"):
    return re.search(rf"```{language}\n(.*?)```", read(name), re.DOTALL)[1]


def test_every_setting_and_command_is_listed():
    names = [f"`TOUCHLINE_{name.upper()}`" for name in Settings.model_fields]
    names += [f"`touchline {name}" for name in get_command(app).commands]
    assert [name for name in names if name not in read("running.md")] == []


def test_every_route_is_listed(server):
    paths = server.api.get(f"{server.url}/openapi.json").json()["paths"]
    short = [re.sub(r"\{\w+\}", "{id}", path.removeprefix("/api/v1")) for path in paths]
    assert [path for path in short if path not in read("api.md")] == []


def test_the_examples_are_accepted(match):
    assert match.add(json.loads(example("api.md")))["stored"] == 1
    assert parse_frame(example("feeds.md")).ball == (31.2, -8.4)


def test_the_apis_examples_run(server, tmp_path):
    if not (shutil.which("bash") and shutil.which("curl")):
        skip_for_want_of("bash and curl")
    (tmp_path / "example.py").write_text(example("api.md", "python"))
    script = "set -e\n" + example("api.md", "sh") + "export ID; python example.py"
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | server.settings | {"PATH": path, "URL": server.url}
    result = subprocess.run(
        ["bash", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    assert '"forecast"' in result.stdout
    assert "home,pass,14" in (tmp_path / "events.csv").read_text("utf-8")
    assert 0 < float(result.stdout.split()[-1]) < 1


def test_the_sheets_example_imports(tmp_path):
    (tmp_path / "a.csv").write_text(example("files.md", "csv"))
    [draft] = MatchFiles([tmp_path])
    assert draft.complete(Details()).score() == (1, 0)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]

"""Out of one server, and into another."""

import csv
import io
import json
from itertools import count

import pytest
from kloppy import sportscode
from openpyxl import load_workbook

from tests.support.samples import KLOPPY_FILES, attack, event, random_events
from tests.support.server import Match, Server

YEARS = count(2020)
FIXTURE = {"home": "=1+1", "away": "<script>'é'", "our_side": "away", "competition": "@Cup"}


@pytest.fixture(scope="module")
def played(server):
    match = server.new_match(**FIXTURE)
    placed = event(zone=None, x=-12.345, y=20.5, id="-1")
    match.add(*random_events(5, 300, periods=(1, 2, 3)), placed, event(type="red_card", zone=None))
    match.finish()
    return match


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("other")) as running:
        yield running


def exported(match, **query):
    return match.server.api.get(f"{match.path}/export", params=query).raise_for_status().content


def upload(server, *files, path="/imports", **details):
    parts = [("files", file) for file in files]
    return server.api.post(path, files=parts, data={"details": json.dumps(details)}).json()


@pytest.mark.parametrize(
    "kind", ["events.csv", "events.xlsx", "events.xml", "aggregates.csv", "aggregates.xlsx"]
)
def test_export_then_import_gives_the_same_match(played, other, kind):
    what, format = kind.split(".")
    played.server.api.patch(played.path, json={"kickoff": f"{next(YEARS)}-05-02T15:00:00Z"})
    file = kind, exported(played, what=what, format=format)
    [saved] = upload(other, file)["matches"]
    copy = Match(other, saved["id"])
    same = (*FIXTURE, "kickoff", "score")
    assert [copy.get()[name] for name in same] == [played.get()[name] for name in same]
    assert copy.get("/aggregates") == played.get("/aggregates")
    if what == "events":
        ours, theirs = (
            [item | {"source": ""} for item in one.get("/events")["items"]]
            for one in (copy, played)
        )
        assert ours == [item | {"seconds": pytest.approx(item["seconds"])} for item in theirs]
    assert upload(played.server, file)["matches"] == [
        {"label": kind, "id": played.id, "outcome": "unchanged"}
    ]


def test_a_teams_name_is_no_formula(played):
    rows = csv.DictReader(io.StringIO(exported(played).decode("utf-8-sig")))
    assert [next(rows)[name] for name in ("home", "competition")] == ["'=1+1", "'@Cup"]
    cell = load_workbook(io.BytesIO(exported(played, format="xlsx"))).active["B2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    for page in ("/", "/teams", f"{played.path}/details", f"/teams/{played.get()['away_id']}"):
        text = played.server.api.get(played.server.url + page).text
        assert "&lt;script&gt;" in text
        assert "<script>" not in text


def test_kloppy_reads_our_timelines_at_each_halfs_offset(match):
    match.add(
        event(seconds=100, type="shot"), event(period=2, seconds=10, team="away", type="foul")
    )
    match.scored(attack(hz=2))
    match.get("/predictions")

    def codes(what):
        content = exported(match, what=what, format="xml", offset=["0:30", "50:00"])
        return [
            (c.code, c.timestamp.total_seconds())
            for c in sportscode.load(io.BytesIO(content)).codes
        ]

    assert codes("events") == [("Reds shot", 126), ("Reds touch", 126), ("Blues foul", 3006)]
    assert codes("moments") == [("Reds danger", pytest.approx(127, abs=2))]


def test_the_command_writes_a_file_a_match_and_overwrites_nothing(played, tmp_path):
    words = "export", tmp_path / "out", "--match", played.id, "--format", "xlsx"
    assert played.server.run(*words).returncode == 0
    assert [file.name for file in (tmp_path / "out").iterdir()] == [
        f"{played.get()['kickoff'][:10]}_1-1_script-é_{played.id}_events.xlsx"
    ]
    assert "--overwrite" in played.server.run(*words).stderr


def test_a_bad_upload_does_not_stop_the_rest_and_its_name_is_no_path(other):
    good = "../../../events.json", (KLOPPY_FILES / "wyscout_events_v3.json").read_bytes()
    files = [("a.csv", b"nothing"), good, ("b.zip", b"PK")]
    before = other.api.get("/matches").json()["total"]
    [found] = upload(other, *files, path="/imports/preview")["matches"]
    assert (found["label"], found["score"], found["outcome"]) == ("events.json", [3, 0], "imported")
    assert other.api.get("/matches").json()["total"] == before
    answer = upload(other, *files)
    assert sorted(one["field"] for one in answer["refused"]) == ["a.csv", "b.zip"]
    assert other.api.get("/matches").json()["total"] == before + 1

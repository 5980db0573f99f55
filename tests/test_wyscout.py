import json
import os
from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlalchemy import select

from tests.support.samples import AWAY, KLOPPY_FILES, write_wyscout, wyscout_event
from tests.support.server import touchline
from touchline.exchange.draft import Details
from touchline.exchange.files import MatchFiles
from touchline.exchange.saving import save
from touchline.halftime.reference import build_reference, load_reference
from touchline.matches.events import list_events
from touchline.matches.fixtures import list_matches
from touchline.matches.log import append
from touchline.matches.schemas import Delete
from touchline.store.tables import metadata


def read(folder):
    [draft] = MatchFiles([folder])
    return draft.complete(Details())


def listed(database):
    with database.read() as connection:
        return list_matches(connection, 10, 0).items


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (wyscout_event(x=90, y=5), [("home", "pass", 21, True)]),
        (wyscout_event(x=90, y=5, team=AWAY, period="2H"), [("away", "pass", 21, True)]),
        (wyscout_event(1, 12, [703], 10, 95), [("home", "tackle", 4, True)]),
        (wyscout_event(1, 12, [702], 10, 95), [("home", "tackle", 4, False)]),
        (wyscout_event(1, 11, [504, 703], 70, 5), [("home", "take_on", 17, True)]),
        (
            wyscout_event(7, 72, [1401], 10, 5),
            [("home", "interception", 1, None), ("home", "touch", 1, None)],
        ),
        (
            wyscout_event(2, 20, [1703], 10, 5),
            [("home", "foul", 1, None), ("home", "red_card", None, None)],
        ),
        (wyscout_event(3, 34, [], 100, 100), [("home", "pass", 2, None)]),
        (
            wyscout_event(3, 30, [101, 1801], 100, 0),
            [("home", "cross", 21, True), ("home", "goal", None, None)],
        ),
        (
            wyscout_event(7, 72, [102], 5, 40),
            [("home", "touch", 2, None), ("away", "goal", None, None)],
        ),
        (wyscout_event(9, 90, [101], 100, 100), []),
        (wyscout_event(3, 35, [101], period="P"), []),
        (wyscout_event(1, 11, [703]), []),
        (wyscout_event(6, "", []), []),
    ],
)
def test_conversion(tmp_path, raw, expected):
    _, *events = read(write_wyscout(tmp_path, [wyscout_event(eventSec=0), raw])).events
    assert [(e.team, e.type, e.zone, e.success) for e in events] == expected


def test_sides_date_and_names_come_from_the_matches_file(tmp_path):
    fixture = read(write_wyscout(tmp_path, [wyscout_event()]) / "events" / "7.json").fixture
    assert (fixture.home, fixture.away, fixture.competition) == (
        "Atlético",
        "Rovers",
        "Test League",
    )
    assert fixture.kickoff == datetime(2018, 3, 4, 15, tzinfo=UTC)


def test_the_official_score_wins_and_includes_extra_time(tmp_path, database):
    twice = [wyscout_event(10, 100, [101], id=1)] * 2
    imported = read(write_wyscout(tmp_path / "in", twice, score=(1, 1), extra_time=(2, 1)))
    assert "add up to 2–0; the official 2–1" in imported.score_mismatch()
    save(database, imported)
    [match] = listed(database)
    scores = (match.score, match.score_at_ninety, match.score_mismatch)
    assert [(score.home, score.away) for score in scores] == [(2, 1), (1, 1), (2, 0)]


def test_importing_again_changes_nothing(tmp_path, database):
    def everything():
        with database.read() as connection:
            return [connection.execute(select(table)).all() for table in metadata.sorted_tables]

    folder = write_wyscout(tmp_path / "in", [wyscout_event()])
    assert save(database, read(folder))[0] == "imported"
    before, file = everything(), folder / "events" / "7.json"
    file.write_text(json.dumps(json.loads(file.read_text()), indent=2), "utf-8-sig", newline="\r\n")
    assert save(database, read(folder))[0] == "unchanged"
    assert everything() == before


def test_a_corrected_file_does_not_revive_what_a_user_deleted(tmp_path, database):
    events = [wyscout_event(id=number) for number in (1, 2, 3)]
    save(database, read(write_wyscout(tmp_path / "in", events[:2])))
    [match] = listed(database)
    with database.write() as connection:
        append(connection, match.id, [Delete(kind="delete", id="d", event_id="1.1.pass")], None)
    assert save(database, read(write_wyscout(tmp_path / "in", events[::2])))[0] == "updated"
    with database.read() as connection:
        assert [item["id"] for item in list_events(connection, match, 10, 0)["items"]] == [
            "3.1.pass"
        ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no events in a format"),
        ("[" * 100_000 + '"eventSec"', "Invalid JSON"),
        ('{"events": []}', "no events in a format"),
        (json.dumps([wyscout_event(eventSec=float("nan"))]), "eventSec"),
        (json.dumps([wyscout_event(team=99)]), "team 99"),
        (json.dumps([wyscout_event(), wyscout_event(matchId=8)]), "2 matches"),
    ],
    ids=["empty", "deep", "no events", "nan", "third team", "two matches"],
)
def test_a_bad_file_is_named_and_does_not_stop_the_rest(tmp_path, content, cause):
    (write_wyscout(tmp_path, [wyscout_event()]) / "events" / "0.json").write_text(content)
    refused, good = MatchFiles([tmp_path])
    assert refused.field.endswith("0.json")
    assert cause in refused.cause
    assert good.source_id == "7"


def test_the_command_exits_non_zero_if_any_file_was_refused(tmp_path):
    folder = write_wyscout(tmp_path / "in", [wyscout_event()])
    result = touchline("import", folder, tmp_path / "absent.json", folder=tmp_path / "data")
    assert (result.returncode, result.stdout) == (1, "1 imported, 1 refused\n")
    assert "absent.json: No such file" in result.stderr
    assert "100%" in result.stderr


def test_a_real_file_with_date_and_sides_from_the_user(server):
    given = ("--kickoff", "2017-12-30T15:00Z", "--home", "liverpool")
    assert server.run("import", KLOPPY_FILES / "wyscout_events_v2.json", *given).returncode == 0
    [match] = [m for m in server.api.get("/matches?limit=500").json()["items"] if m["source_key"]]
    assert (match["home"], match["away"]) == ("Liverpool", "Leicester City")
    assert match["score"] == {"home": 3, "away": 2}  # five shots in the file carry the goal tag


@pytest.mark.real_data
def test_the_public_matches_give_their_official_scores_and_the_shipped_library():
    mismatches = []

    def noted(draft):
        match = draft.complete(Details())
        mismatches.extend([match.key] if match.score_mismatch() else [])
        return match

    games = build_reference(map(noted, MatchFiles([Path(os.environ["TOUCHLINE_TEST_WYSCOUT"])])))
    assert mismatches == ["wyscout:2499781"]
    for name, array in load_reference().arrays().items():
        assert (games.arrays()[name] == array).all(), name

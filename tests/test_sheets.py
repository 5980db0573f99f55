"""Spreadsheets and timelines as people really save and type them."""

from datetime import UTC, datetime, time
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from touchline.errors import Refused
from touchline.exchange.draft import Details
from touchline.exchange.exports import template
from touchline.exchange.files import MatchFiles
from touchline.exchange.grids import MAX_UNPACKED_MB
from touchline.football.counts import count, zone_maps

CLEAN = """date,home,away,period,seconds,team,type,zone,success
2026-05-23,Réds,Blues,1,750.5,home,pass,14,true
2026-05-23,Réds,Blues,2,1234,away,take_on,3,false
2026-05-23,Réds,Blues,2,1240,away,goal,,
"""
AS_TYPED = {
    "semicolons and decimal commas": CLEAN.replace(",", ";")
    .replace("750.5", "750,5")
    .replace("1234", "1.234"),
    "tabs, a mark and Windows line ends": "\ufeff" + CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    "a title and empty rows": "Saturday, home\n\n" + CLEAN.replace("\n", "\n,,,,,,,,\n"),
    "capitals and spaces": CLEAN.replace("period,seconds,team,type", " Half ,SECONDS, Team,Action")
    .replace("take_on", "Take-On")
    .replace("true", "YES"),
    "teams by name, and the fixture once": CLEAN.replace("\n2026-05-23,Réds,Blues,2", "\n,,,2")
    .replace("5,home", "5,REDS")
    .replace("0,away", "0,blues"),
    "the day first": CLEAN.replace("2026-05-23", "23/05/2026"),
    "the month first": CLEAN.replace("2026-05-23", "5/23/26"),
    "the month by name": CLEAN.replace("2026-05-23", "23 May 2026"),
    "the match clock": CLEAN.replace("seconds", "time")
    .replace("750.5", "12:30.5")
    .replace("1234", "65:34")
    .replace("1240", "65:40"),
    "each half's own clock": CLEAN.replace("seconds", "time")
    .replace("750.5", "12:30.5")
    .replace("1234", "20:34")
    .replace("1240", "20:40"),
    "an own goal": CLEAN.replace("away,goal", "home,Own goal"),
    "whole numbers with a point": CLEAN.replace(",14,", ",14.0,").replace(",1,", ",1.0,"),
}


def read(path, content=None, **details):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    [draft] = MatchFiles([path])
    if isinstance(draft, Refused):
        raise draft
    return draft.complete(Details(**details))


def shown(match):
    return [(e.period, e.seconds, e.team, e.type, e.zone, e.success) for e in match.events]


def test_a_clean_sheet(tmp_path):
    match = read(tmp_path / "a.csv", CLEAN)
    assert (match.fixture.home, match.fixture.kickoff) == (
        "Réds",
        datetime(2026, 5, 23, tzinfo=UTC),
    )
    assert shown(match) == [
        (1, 750.5, "home", "pass", 14, True),
        (2, 1234, "away", "take_on", 3, False),
        (2, 1240, "away", "goal", None, None),
    ]


@pytest.mark.parametrize("name", AS_TYPED)
def test_it_reads_the_same_however_it_was_typed(tmp_path, name):
    assert read(tmp_path / "a.csv", AS_TYPED[name]) == read(tmp_path / "b.csv", CLEAN)


def test_a_workbook_in_which_excel_took_the_match_time_for_a_time_of_day(tmp_path):
    book = Workbook()
    book.active.append(["Notes, on a sheet of their own"])
    sheet = book.create_sheet()
    sheet.append(["Date", "Home", "Away", "Period", "Time", "Team", "Type", "Zone", "Success"])
    sheet.append(
        [
            datetime.fromisoformat("2026-05-23"),
            "Reds",
            "Blues",
            1,
            time(12, 30),
            "Reds",
            "Pass",
            14,
            True,
        ]
    )
    book.save(tmp_path / "a.xlsx")
    assert shown(read(tmp_path / "a.xlsx")) == [(1, 750, "home", "pass", 14, True)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("2026-05-23", "02/05/2026"), "could be 05 February or 02 May"),
        (CLEAN.replace("2026-05-23", "May"), "row 2, kickoff: 'May' is not a date"),
        (CLEAN.replace("750.5", "750").replace("1234", '"1,234"'), "row 3, seconds: the comma"),
        (CLEAN.replace(",14,", ",25,"), "row 2, zone"),
        (CLEAN.replace("take_on", "header"), "row 3, type: 'header' is none of"),
        (CLEAN.replace("1234,away", "1234,Greens"), "row 3, team: 'Greens' is none of"),
        (CLEAN.replace("750.5", "750,5"), "row 2: it has more cells"),
        (CLEAN.replace("success", "Zone"), "two columns mean zone"),
        (CLEAN.encode("cp1252"), "save it as xlsx or as CSV UTF-8"),
        ("name,age\nA,1", "start from a template"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_for_sure_is_refused_with_the_reason(tmp_path, content, message):
    with pytest.raises(Refused, match=message):
        read(tmp_path / "a.csv", content)


def test_a_sheet_may_hold_several_matches(tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN + CLEAN.replace("05-23", "05-30"), "utf-8")
    assert [(draft.kickoff.day, len(draft.events)) for draft in MatchFiles([tmp_path])] == [
        (23, 3),
        (30, 3),
    ]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_the_template_for_events_imports(tmp_path, format):
    match = read(tmp_path / f"a.{format}", template("events", format))
    assert (match.score(), [event.seconds for event in match.events]) == (
        (1, 0),
        [4, 750, 430, 431],
    )


def test_zone_counts_without_goals_have_no_score_until_the_user_gives_it(tmp_path):
    header = "block,team,measure," + ",".join(map(str, range(1, 25)))
    content = f"{header}\n1,home,Touches,7,,2\n6,away,FD,0,3\n"
    fixture = {"kickoff": "2026-05-23", "home": "Reds", "away": "Blues"}
    match = read(tmp_path / "a.csv", content, **fixture)
    maps = zone_maps(count(match.events))
    assert (maps[0, 0, 0, :3].tolist(), maps[5, 1, 2, 1], maps.sum(), match.score()) == (
        [7, 0, 2],
        3,
        12,
        None,
    )
    match = read(tmp_path / "a.csv", **fixture, score=(2, 1), half_time=(0, 1))
    assert [(e.period, e.team) for e in match.events if e.type == "goal"] == [
        (1, "away"),
        (2, "home"),
        (2, "home"),
    ]


def test_a_workbook_that_unpacks_to_too_much_is_refused(tmp_path):
    with ZipFile(tmp_path / "a.xlsx", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("../outside.xml", bytes((MAX_UNPACKED_MB + 1) * 2**20))
    with pytest.raises(Refused, match="unpacks to more"):
        read(tmp_path / "a.xlsx")
    assert not (tmp_path.parent / "outside.xml").exists()


def instance(start, code, *labels):
    parts = (
        f"<label>{f'<group>{group}</group>' * bool(group)}<text>{text}</text></label>"
        for group, text in labels
    )
    return f"<instance><start>{start}</start><code>{code}</code>{''.join(parts)}</instance>"


def test_a_coders_own_timeline(tmp_path):
    instances = [
        instance(100, "Reds Shot", ("", "Zone 22"), ("", "On target")),
        instance(200, "Build-up"),
        instance(3100, "Take On", ("Team", "Blues"), ("Zone", "Z5"), ("Outcome", "Nutmeg")),
        instance(3200, "Blues - Own Goal"),
    ]
    content = f"<file><ALL_INSTANCES>{''.join(instances)}</ALL_INSTANCES></file>".encode("utf-16")
    with pytest.raises(Refused, match=r"where each half starts.*Build-up \(1\)"):
        read(tmp_path / "a.xml", content)
    assert shown(
        read(tmp_path / "a.xml", kickoff="2026-05-23", home="Reds", offsets=["0:40", "50:00"])
    ) == [
        (1, 60, "home", "shot", 22, True),
        (2, 100, "away", "take_on", 5, None),
        (2, 200, "home", "goal", None, None),
    ]


@pytest.mark.parametrize("root", ["file><ALL_INSTANCES/", "Games"])
def test_xml_entities_are_not_read(tmp_path, root):
    (tmp_path / "f7.xml").write_text("<SoccerFeed/>")
    (tmp_path / "a.xml").write_text(f'<!DOCTYPE a [<!ENTITY b SYSTEM "f7.xml">]><{root}>&b;')
    [refusal] = MatchFiles([tmp_path])
    assert "declares XML entities" in refusal.cause


def test_a_misspelt_team_in_one_row_does_not_make_a_second_match(tmp_path):
    rows = [f"2027-01-02,Reds,{away},1,5,home,goal" for away in ("Blues", " blues ", "Bleus")]
    (tmp_path / "a.csv").write_text("\n".join(["date,home,away,period,seconds,team,type", *rows]))
    [refusal] = MatchFiles([tmp_path])
    assert refusal.cause.startswith("row 4: one of its teams plays another opponent then, in row 2")

"""Providers' event files, on kloppy's samples and on small files of our own."""

import json
import shutil
import warnings
from collections import Counter

import pytest
from kloppy import statsbomb, wyscout

from tests.support.samples import KLOPPY_FILES
from tests.support.server import touchline
from touchline.errors import Refused
from touchline.exchange.draft import Details
from touchline.exchange.files import MatchFiles
from touchline.football.events import goals_in

DAY = {"kickoff": "2020-01-01"}
SAMPLES = {
    "statsbomb": (["statsbomb_event.json", "statsbomb_lineup.json"], DAY, "Barcelona", (3, 1)),
    "wyscout": (["wyscout_events_v3.json"], {}, "Juventus", (3, 0)),
    "statsperform": (
        ["statsperform_event_ma1.xml", "statsperform_event_ma3.xml"],
        {},
        "Hamburger SV",
        (2, 1),
    ),
    "impect": (
        ["impect_events.json", "impect_lineups.json", "impect_squads.json"],
        DAY,
        "Home Team FC",
        (5, 2),
    ),
    "datafactory": (["datafactory_events.json"], {}, "Team A", (4, 2)),
    "metrica": (["metrica_events.json", "epts_metrica_metadata.xml"], DAY, "Team A", (0, 2)),
    "sportec": (["sportec_events.xml", "sportec_meta.xml"], {}, "Sport-Club Freiburg", (1, 0)),
    "opta": (["opta_f24.xml", "opta_f7.xml"], {}, "FC København", (2, 1)),
}


def read(*paths, **details):
    [draft] = MatchFiles([KLOPPY_FILES / path for path in paths])
    if isinstance(draft, Refused):
        raise draft
    return draft.complete(Details(**details))


@pytest.mark.parametrize("source", SAMPLES)
def test_teams_score_and_direction(source):
    files, details, home, score = SAMPLES[source]
    match = read(*files, **details)
    assert (match.source, match.fixture.home, match.score()) == (source, home, score)
    assert len({event.id for event in match.events}) == len(match.events)
    assert min(event.seconds for event in match.events if event.period == 2) < 2400
    shots = [event for event in match.events if event.type == "shot"]
    assert shots[-1].zone > 12
    if len(match.events) > 500:
        assert sum(shot.zone > 12 for shot in shots) >= 0.9 * len(shots)
        assert goals_in(match.events) == score
        wins = [event.x for event in match.events if event.type == "interception"]
        assert sum(wins) / len(wins) < 0
        assert Counter(event.type for event in match.events)["foul"] > 10


@pytest.mark.parametrize("source", ["statsbomb", "wyscout", "statsperform", "impect"])
def test_a_left_back_plays_on_the_left(source):
    """kloppy says who made each pass."""
    from touchline.tracking.providers import load

    files, details, *_ = SAMPLES[source]
    names = {
        "statsbomb": "event_data lineup_data",
        "wyscout": "event_data",
        "statsperform": "ma1_data ma3_data",
        "impect": "event_data lineup_data",
    }
    loader = f"{source}.load" + "_event" * (source == "statsperform")
    with warnings.catch_warnings(action="ignore"):
        dataset = load(loader, dict(zip(names[source].split(), files, strict=False)), KLOPPY_FILES)
    theirs = {
        e.event_id
        for e in dataset.find_all("pass")
        if e.player and str(e.player.starting_position) in ("Left Back", "Left Wing Back")
    }
    ours = [
        e.y for e in read(*files, **details).events if e.id.partition(".")[0] in map(str, theirs)
    ]
    assert len(ours) > 20
    assert sum(y > 0 for y in ours) > 0.8 * len(ours)


def test_our_own_readers_count_the_passes_shots_and_fouls_that_kloppy_does():
    files = [KLOPPY_FILES / name for name in SAMPLES["statsbomb"][0]]
    with warnings.catch_warnings(action="ignore"):
        pairs = [
            (read(*files, **DAY), statsbomb.load(*files)),
            (read("wyscout_events_v3.json"), wyscout.load(KLOPPY_FILES / "wyscout_events_v3.json")),
        ]
    for match, dataset in pairs:
        ours = Counter(event.type for event in match.events)
        theirs = Counter(
            e.event_type.name for e in dataset.events if getattr(e.result, "name", "") != "OWN_GOAL"
        )
        assert (ours["shot"], ours["foul"]) == (theirs["SHOT"], theirs["FOUL_COMMITTED"])
        assert ours["pass"] + ours["cross"] == pytest.approx(theirs["PASS"], rel=0.04)


def statsbomb_event(kind, team="Reds", period=1, **fields):
    usual = {"id": "same", "period": period, "timestamp": "00:01:02.500", "play_pattern": {}}
    return usual | {"type": {"name": kind}, "team": {"name": team}, "location": [10, 5]} | fields


def test_statsbomb_own_goals_cards_shoot_outs_and_its_matches_file(tmp_path):
    events = [
        statsbomb_event("Own Goal Against", "Blues"),
        statsbomb_event("Own Goal For"),
        statsbomb_event("Foul Committed", foul_committed={"card": {"name": "Second Yellow"}}),
        statsbomb_event("Shot", period=5, shot={"outcome": {"name": "Goal"}}),
    ]
    (tmp_path / "77.json").write_text(json.dumps(events))
    with pytest.raises(Refused, match="--kickoff"):
        read(tmp_path)
    listing = {"match_id": 77, "match_date": "2026-05-02", "home_team": {"home_team_name": "Reds"}}
    (tmp_path / "season.json").write_text(
        json.dumps([listing | {"home_score": 1, "away_score": 0}])
    )
    match = read(tmp_path)
    assert (match.fixture.home, match.score(), match.score_mismatch()) == ("Reds", (1, 0), None)
    assert [(e.team, e.type, e.zone, e.seconds) for e in match.events] == [
        ("home", "goal", None, 62.5),
        ("home", "foul", 1, 62.5),
        ("home", "red_card", None, 62.5),
    ]


def test_the_user_says_who_was_at_home_and_what_a_team_is_called():
    match = read(
        "statsbomb_event.json", **DAY, home="deportivo alaves", names={"Barcelona": "Barça"}
    )
    assert (match.fixture.home, match.fixture.away, match.score()) == (
        "Deportivo Alavés",
        "Barça",
        (1, 3),
    )
    with pytest.raises(Refused, match="Barca is neither of its teams"):
        read("statsbomb_event.json", **DAY, home="Barca")


def test_two_file_formats_are_paired_by_the_number_in_their_names(tmp_path):
    for number in (101, 102, 103):
        shutil.copy(
            KLOPPY_FILES / "opta_f24.xml", tmp_path / f"f24-8-2018-{number}-eventdetails.xml"
        )
    for number in (101, 102):
        lineups = (
            (KLOPPY_FILES / "opta_f7.xml")
            .read_text("utf-8")
            .replace("FC København", f"Team {number}")
        )
        (tmp_path / f"srml-8-2018-{number}-matchresults.xml").write_text(lineups, "utf-8")
    first, second, third = MatchFiles([tmp_path])
    assert (first.home, second.home, "opta f7" in third.cause) == ("Team 101", "Team 102", True)


def test_the_preview_on_the_command_line_saves_nothing_and_offers_known_teams(tmp_path):
    def run(*words):
        return touchline("import", KLOPPY_FILES / "statsbomb_event.json", *words, folder=tmp_path)

    assert "no date, Barcelona 3–1 Deportivo Alavés" in run("--preview").stdout
    assert (
        run("--kickoff", "2018-08-18", "--team", "Barcelona=FC Barcelona").stdout == "1 imported\n"
    )
    shown = run("--preview", "--kickoff", "2018-08-18").stdout
    assert "--team 'Barcelona=FC Barcelona'" in shown
    assert "would be updated" in shown


def test_an_id_that_postgresql_could_not_store_is_refused(tmp_path):
    events = json.loads((KLOPPY_FILES / "statsbomb_event.json").read_bytes())[:20]
    events[0]["id"] = "\0"
    (tmp_path / "a.json").write_text(json.dumps(events))
    with pytest.raises(Refused, match="null character"):
        read(tmp_path / "a.json", **DAY)

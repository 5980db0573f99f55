"""Vendors' live formats, against kloppy on its samples and on small inputs of our own."""

import json
import time
import warnings

import pytest
from cdf import VERSION, MetaSchemaValidator, TrackingSchemaValidator

from tests.support.samples import KLOPPY_FILES
from tests.support.vendor_samples import CDF_META, TRACAB_META, cdf_frame, tracab_line
from touchline.errors import Refused
from touchline.football.clock import Clock
from touchline.tracking.files import loader_arguments, open_tracking
from touchline.tracking.providers import as_frames, load
from touchline.tracking.setup import Setup, in_force
from touchline.tracking.translator import Translator, read_metadata

SAMPLES = [
    ("tracab", "tracab_raw.dat", "tracab_meta.xml"),
    ("tracab", "tracab_raw.dat", "tracab_meta_3.xml"),
    ("tracab", "tracab_raw.dat", "tracab_meta_4.xml"),
    ("tracab", "tracab_raw.json", "tracab_meta.json"),
    ("secondspectrum", "second_spectrum_fake_data.jsonl", "second_spectrum_fake_metadata.xml"),
    (
        "secondspectrum",
        "second_spectrum_fake_data_utf8sig.jsonl",
        "second_spectrum_fake_metadata.xml",
    ),
    ("skillcorner", "skillcorner_v3_raw_data.jsonl", "skillcorner_meta_data.json"),
    ("skillcorner", "skillcorner_structured_data.json", "skillcorner_match_data.json"),
]


def translate(format, texts, setup=None, clock=None):
    translator = Translator(format, setup or Setup(), clock or Clock())
    return [frame for text in texts for frame in translator.frames(text)]


@pytest.mark.parametrize(("format", "raw", "meta"), SAMPLES)
def test_frames_agree_with_kloppy(format, raw, meta):
    arguments = {"raw_data": raw, "meta_data": meta, "coordinates": format}
    arguments |= {"sample_rate": 1 / 200} if "structured" in raw else {}
    with warnings.catch_warnings(action="ignore"):
        expected = as_frames(load(f"{format}.load", arguments, KLOPPY_FILES))
    frames = open_tracking(KLOPPY_FILES / raw, format, KLOPPY_FILES / meta)
    ours = {(frame.period, round(frame.seconds, 2)): frame for frame in frames}
    assert len(expected) >= 5
    for theirs in expected:
        frame = ours[theirs.period, round(theirs.seconds, 2)]
        assert (frame.possession, frame.in_play) == (theirs.possession, theirs.in_play)
        assert frame.ball == (theirs.ball and pytest.approx(theirs.ball, abs=0.01))
        assert len(frame.players) == len(theirs.players)
        for team, _, x, y, _ in theirs.players:
            assert min(abs(p.x - x) + abs(p.y - y) for p in frame.players if p.team == team) < 0.02


def test_directions_and_keepers_inferred_live_agree_with_the_metadata():
    raw = KLOPPY_FILES / "tracab_raw.dat"
    told, inferred = (
        [
            (frame.home_attacks_right, sorted(p[:2] for p in frame.players if p.keeper))
            for frame in open_tracking(raw, "tracab", KLOPPY_FILES / meta)
        ]
        for meta in ("tracab_meta.json", "tracab_meta_2.xml")
    )
    assert told[0] == inferred[0] == (False, [("away", "12"), ("home", "1")])
    assert [right for right, _ in told] == [right for right, _ in inferred]


def test_on_broadcast_tracking_the_direction_is_found_within_seconds(bayern_dortmund):
    wrong = [f for f in bayern_dortmund if f.players and f.home_attacks_right != (f.period == 2)]
    first = next(f for f in bayern_dortmund if f.players)
    assert all(f.period == 1 and f.seconds < first.seconds + 5 for f in wrong)
    assert {frame.in_play for frame in bayern_dortmund if frame.possession is None} == {True}


def test_a_live_tracab_match_has_no_end_frame_and_runs_through_the_warm_up():
    setup = read_metadata("tracab", TRACAB_META)
    warm_up, playing = translate("tracab", [tracab_line(999), tracab_line(1000 + 25 * 1200)], setup)
    assert warm_up is None
    assert (playing.period, playing.seconds, playing.in_play) == (1, 1200, True)
    assert (playing.ball, playing.possession) == ((42, -17), "home")  # scaled from 100 by 64
    assert [(p.team, p.id, p.keeper) for p in playing.players] == [
        ("home", "1", True),
        ("home", "9", False),
        ("away", "1", True),
    ]


def test_without_metadata_a_counter_takes_its_time_from_the_match_clock():
    clock = Clock(2, "running", 300, time.time(), "kick-off")
    first, second = translate("tracab", [tracab_line(5000), tracab_line(5005)], clock=clock)
    assert (first.period, first.seconds) == (2, pytest.approx(300, abs=2))
    assert second.seconds - first.seconds == pytest.approx(0.2)
    assert translate("tracab", [tracab_line(5000)], clock=Clock(1, "ended", 2750)) == [None]


def test_the_clock_covers_for_metadata_that_has_not_been_updated():
    setup, line = read_metadata("tracab", TRACAB_META), tracab_line(1000 + 25 * 3000)
    assert translate("tracab", [line], setup, Clock(1, "ended", 2750)) == [None]
    assert translate("tracab", [line], setup, Clock(2, "running", 5, time.time()))[0].period == 2


def test_an_unseen_ball_is_no_reading():
    line = json.loads(
        (KLOPPY_FILES / "second_spectrum_fake_data.jsonl").read_text().splitlines()[0]
    )
    line["ball"]["xyz"] = [0, 0, -10]
    assert translate("secondspectrum", [json.dumps(line)])[0].ball is None
    parked = tracab_line(1000, ball=(5550, 4400))
    assert translate("tracab", [parked], read_metadata("tracab", TRACAB_META))[0].ball is None


def test_the_common_data_format():
    assert VERSION == "0.3.2"
    frames = [cdf_frame(0, "first_half"), cdf_frame(50, "second_half"), cdf_frame(9, "shootout")]
    MetaSchemaValidator().validate_schema(CDF_META, mode="strict")
    for one in frames:
        TrackingSchemaValidator().validate_schema(one, mode="strict")
    first, second, kicks = translate(
        "cdf", map(json.dumps, frames), read_metadata("cdf", json.dumps(CDF_META))
    )
    assert (first.period, first.seconds, second.period, second.seconds, kicks) == (1, 0, 2, 2, None)
    assert (first.ball, first.possession, first.home_attacks_right) == ((10.5, 3.4), "away", True)
    assert [(p.team, p.id, p.keeper) for p in first.players] == [
        ("home", "1", True),
        ("away", "13", True),
    ]


def test_the_user_overrules_the_vendor_field_by_field():
    user = Setup(pitch_length=105, periods={1: {"home_attacks_right": False}})
    setup = in_force({"vendor": read_metadata("tracab", TRACAB_META), "user": user})
    [frame] = translate("tracab", [tracab_line(1025)], setup)
    assert (frame.seconds, frame.home_attacks_right, frame.ball) == (1, False, (40, -17))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TRACAB_META.replace('XSizeMeters="100"', 'XSizeMeters="64"'), "no pitch is 64 m long"),
        ("{}", "no 'PitchLongSide'"),
        ('<!DOCTYPE a [<!ENTITY b SYSTEM "secret.txt">]><a>&b;</a>', "entities"),
        ("<a>" * 5000 + "</a>" * 5000, "not tracab's"),
    ],
    ids=["sides exchanged", "another vendor's", "an entity", "deep"],
)
def test_bad_metadata_is_named(text, cause):
    with pytest.raises(Refused, match=cause):
        read_metadata("tracab", text)


@pytest.mark.parametrize(
    ("format", "raw", "meta", "more"),
    [
        ("epts", "epts_metrica_tracking.txt", "epts_metrica_metadata.xml", []),
        ("metrica", "metrica_home.csv", "metrica_away.csv", []),
        ("sportec", "sportec_positional.xml", "sportec_meta.xml", []),
        (
            "pff",
            "pff_3812.jsonl",
            "pff_metadata_3812.json",
            ["roster_meta_data=~pff_rosters_3812.json"],
        ),
        (
            "statsperform",
            "statsperform_tracking_ma25.txt",
            "statsperform_tracking_ma1.xml",
            ["pitch_length=105", "pitch_width=68"],
        ),
        (
            "signality",
            "signality_p1_raw_data_subset.json",
            "signality_meta_data.json",
            ["venue_information=~signality_venue_information.json"],
        ),
        (
            "hawkeye",
            "hawkeye_2_46.football.samples.ball",
            None,
            ["player_centroid_feeds=~hawkeye_2_46.football.samples.centroids"],
        ),
    ],
)
def test_any_other_file_that_kloppy_reads_can_be_played(format, raw, meta, more):
    more = loader_arguments(pair.replace("~", f"{KLOPPY_FILES}/") for pair in more)
    with warnings.catch_warnings(action="ignore"):
        frames = open_tracking(KLOPPY_FILES / raw, format, meta and KLOPPY_FILES / meta, more)
    assert {player.team for frame in frames for player in frame.players} == {"home", "away"}

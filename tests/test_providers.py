import inspect
import tomllib
from importlib import import_module

import pytest

from tests.support.samples import KLOPPY_FILES
from touchline.errors import Refused
from touchline.resources import MODELS
from touchline.tracking.providers import as_frames, as_shots, load

SAMPLES = {
    "tracab.load": {"meta_data": "tracab_meta.xml", "raw_data": "tracab_raw.dat"},
    "metrica.load_tracking_epts": {
        "meta_data": "epts_metrica_metadata.xml",
        "raw_data": "epts_metrica_tracking.txt",
    },
    "statsperform.load_tracking": {
        "ma1_data": "statsperform_tracking_ma1.xml",
        "ma25_data": "statsperform_tracking_ma25.txt",
        "pitch_length": 105,
        "pitch_width": 68,
    },
    "pff.load_tracking": {
        "meta_data": "pff_metadata_3812.json",
        "roster_meta_data": "pff_rosters_3812.json",
        "raw_data": "pff_3812.jsonl",
    },
}


@pytest.mark.parametrize("loader", SAMPLES)
def test_keepers_are_found_and_stand_in_the_half_that_they_defend(loader):
    frame = as_frames(load(loader, SAMPLES[loader], KLOPPY_FILES))[0]
    sign = 1 if frame.home_attacks_right else -1
    home, away = (
        [sign * p.x for p in frame.players if p.keeper and p.team == side]
        for side in ("home", "away")
    )
    assert [-54 < x < -25 for x in home] == [True]
    # Metrica's sample does not show the away keeper.
    assert [25 < x < 54 for x in away] == ([] if "metrica" in loader else [True])


def test_positions_come_out_in_metres_with_y_up():
    arguments = SAMPLES["tracab.load"]
    native = load("tracab.load", arguments | {"coordinates": "tracab"}, KLOPPY_FILES)
    size, ball = native.metadata.pitch_dimensions, native.records[-1].ball_coordinates
    expected = (ball.x * 1.05 / size.pitch_length, ball.y * 0.68 / size.pitch_width)
    for dataset in (native, load("tracab.load", arguments, KLOPPY_FILES)):
        assert as_frames(dataset)[-1].ball == pytest.approx(expected, abs=0.01)


def test_shots_leave_out_penalties_and_own_goals():
    files = {"event_data": "statsbomb_event.json", "lineup_data": "statsbomb_lineup.json"}
    events = load("statsbomb.load", files, KLOPPY_FILES)
    raw = [shot.raw_event for shot in events.find_all("shot")]
    usual = [one for one in raw if "shot" in one and one["shot"]["type"]["name"] != "Penalty"]
    assert 0 < len(as_shots(events)) == len(usual) < len(raw)


def test_a_missing_file_is_named():
    with pytest.raises(Refused, match=r"absent\.xml"):
        load("tracab.load", {"meta_data": "absent.xml", "raw_data": "tracab_raw.dat"}, KLOPPY_FILES)


def test_the_list_of_open_data_fits_kloppys_loaders():
    matches = tomllib.loads((MODELS / "opportunity" / "open-tracking.toml").read_text())["match"]
    for call in (call for match in matches for call in match.values()):
        provider, name = call.pop("loader").split(".")
        loader = getattr(import_module(f"kloppy.{provider}"), name)
        assert set(call) <= set(inspect.signature(loader).parameters)

"""Each of our own parsers, on good input damaged at random: it reads it or refuses it by name."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic_core import to_json

from tests.support.samples import KLOPPY_FILES, frame, wyscout_event
from tests.support.vendor_samples import CDF_META, TRACAB_META, cdf_frame, tracab_line
from touchline.errors import Refused
from touchline.exchange import exports, sportscode
from touchline.exchange.draft import Details
from touchline.exchange.files import MatchFiles
from touchline.exchange.preview import preview
from touchline.exchange.saving import save
from touchline.football.clock import Clock
from touchline.live.feed import Play
from touchline.settings import Settings
from touchline.store.database import open_database
from touchline.tracking.packing import pack, unpack
from touchline.tracking.translator import Translator, read_metadata

TOKEN = re.compile(r'(-?\d+(?:\.\d+)?|"[^"\n]*"|\w+|.)', re.DOTALL)
ODD = [
    *("", "0", "-1", "2", "5", "1e99", "1e999", "-1e308", "9" * 30, "0.5", "NaN", "inf", "٣", "²"),
    *("null", "true", "[]", "{}", '""', '"x"', '"\\u0000"', '"\\ud800"', '"\\\\ud800"', "\0", "\n"),
    *(
        ",",
        ";",
        ":",
        '"',
        "<",
        "&",
        "99:99",
        '"0001-01-01T00:00:00+23:00"',
        "31/02/2027",
        "x" * 300,
    ),
]
FUZZ = settings(max_examples=2 * settings().max_examples, suppress_health_check=list(HealthCheck))


@st.composite
def damaged(draw, text):
    """Mostly values are replaced, so that the damage gets past the syntax."""
    tokens = TOKEN.findall(text)
    values = [index for index, token in enumerate(tokens) if token[0] in '"-' or token.isalnum()]
    dice = draw(st.randoms(use_true_random=True))
    for _ in range(dice.randint(1, 3)):
        place = dice.choice(values) if dice.random() < 0.9 else dice.randrange(len(tokens))
        tokens[place] = dice.choice(ODD if dice.random() < 0.8 else tokens)
    return "".join(tokens)


def sample(name):
    return (KLOPPY_FILES / name).read_text("utf-8-sig")


def shortened(name, key, part):
    whole = json.loads(sample(name))
    return json.dumps(whole | {key: whole[key][part]} if key else whole[part])


def feeds():
    """Each is a format, its metadata and a frame."""
    corner = shortened("skillcorner_match_data.json", "players", slice(4))
    spectrum = sample("second_spectrum_fake_data.jsonl").splitlines()[0]
    tracab = shortened("tracab_raw.json", "FrameData", slice(1))
    seen = [{"x": 1, "y": 2, "trackable_object": 55}, {"x": 1, "y": 2, "group_name": "home team"}]
    yield "touchline", None, json.dumps(frame(players=frame()["players"][:3]))
    yield "tracab", TRACAB_META, tracab_line(2000)
    yield "tracab", sample("tracab_meta.json"), tracab
    yield "secondspectrum", sample("second_spectrum_fake_metadata.json"), spectrum
    yield "skillcorner", corner, json.dumps({"period": 2, "time": "50:01.20", "data": seen})
    yield "cdf", json.dumps(CDF_META), json.dumps(cdf_frame(5, "second_half"))


def files():
    labels = {"zone": 3, "team": "home", "success": "yes", "period": 1, "seconds": 4.5}
    clips = [sportscode.Clip(1, 0, 9, "Reds pass", labels), sportscode.Clip(2, 0, 9, "A goal", {})]
    teams = {"20": {"team": {"name": "Reds"}}, "10": {"team": {"name": "Blues"}}}
    yield "events.csv", exports.template("events", "csv").decode()
    counts = exports.template("aggregates", "csv").decode().replace(",0,0,", ",1,0,")
    yield "counts.csv", "\n".join(counts.splitlines()[:2])
    yield "timeline.xml", sportscode.write_timeline(clips, []).decode()
    yield "v2.json", json.dumps({"events": [wyscout_event(), wyscout_event(9)], "teams": teams})
    yield "v3.json", shortened("wyscout_events_v3.json", "events", slice(2))
    yield "statsbomb.json", shortened("statsbomb_event.json", None, slice(4, 16, 3))


@pytest.mark.parametrize(
    ("format", "metadata", "text"), list(feeds()), ids=[name for name, *_ in feeds()]
)
def test_frames_and_metadata(format, metadata, text):
    def read(metadata, text):
        setup = read_metadata(format, metadata) if metadata is not None else None
        frames = list(filter(None, Translator(format, setup, Clock()).frames(text)))
        for one in frames:
            play = Play()
            made = to_json([one, play.touches.push(one), play.detector.push(one)])
            assert not re.search(rb"(NaN|Infinity)[],}]", made)
            play.window.push(one)
            assert len(unpack(one.period, pack([one]))[0].players) == len(one.players)
        return frames

    @FUZZ
    @given(damaged(metadata) if metadata else st.none(), damaged(text))
    def check(bad_metadata, bad_text):
        for both in ((metadata, bad_text), (bad_metadata, text)):
            with suppress(Refused):
                read(*both)

    assert read(metadata, text)
    check()


@pytest.mark.parametrize(("name", "text"), list(files()), ids=[name for name, _ in files()])
def test_event_files(tmp_path, postgres, name, text):
    def read(text):
        (tmp_path / name).write_text(text, "utf-8")
        for draft in MatchFiles([tmp_path / name]):
            if isinstance(draft, Refused):
                raise draft
            with database.read() as connection:
                preview(connection, draft, Details(), ["Reds"]).model_dump_json()
            given = {"kickoff": "2027-01-02", "home": "Reds", "away": "Blues", "offsets": [0, 3000]}
            details = Details(**{name: given[name] for name in draft.lacks(Details())})
            return save(database, draft.complete(details))[0]
        return None

    @FUZZ
    @given(damaged(text))
    def check(bad_text):
        with suppress(Refused):
            assert read(bad_text) in ("imported", "updated", "unchanged")

    url = postgres.new_database()
    with open_database(Settings(data_dir=tmp_path, database_url=url)) as database:
        assert read(text) == "imported"
        check()

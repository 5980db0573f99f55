"""Opens a tracking file: our own frames, a live format saved to disk, or any that kloppy reads."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

from touchline.errors import Refused
from touchline.football.clock import Clock
from touchline.football.frames import Frame
from touchline.tracking.providers import as_frames, load
from touchline.tracking.setup import Setup
from touchline.tracking.translator import Format, Translator, read_metadata

_LIVE: dict[str, Format] = {name: name for name in get_args(Format)}
# kloppy's loader, its argument for the file, and that for the metadata.
_KLOPPY = {
    "hawkeye": ("hawkeye.load", "ball_feeds", "meta_data"),
    "metrica": ("metrica.load_tracking_csv", "home_data", "away_data"),
    "epts": ("metrica.load_tracking_epts", "raw_data", "meta_data"),
    "pff": ("pff.load_tracking", "raw_data", "meta_data"),
    "signality": ("signality.load", "raw_data_feeds", "meta_data"),
    "sportec": ("sportec.load_tracking", "raw_data", "meta_data"),
    "statsperform": ("statsperform.load_tracking", "ma25_data", "ma1_data"),
}
FORMATS = (*_LIVE, *_KLOPPY)


def open_tracking(
    path: Path,
    format: str | None = None,
    metadata: Path | None = None,
    more: Mapping[str, Any] | None = None,
    report: Callable[[str], None] | None = None,
) -> Iterable[Frame]:
    """`more` are arguments for kloppy's loader. With `report`, a bad line does not stop it."""
    if format is None and "structured_data" in path.name:
        format = "skillcorner"
        metadata = metadata or path.with_name(path.name.replace("structured_data", "match_data"))
    format = format or "touchline"
    if format in _KLOPPY:
        loader, argument, other = _KLOPPY[format]
        files = {argument: [str(path)] if argument.endswith("feeds") else str(path)}
        files |= {other: str(metadata)} if metadata else {}
        return as_frames(load(loader, files | dict(more or {}), Path()))
    if format not in _LIVE:
        raise Refused("--format", f"{format} is none of: {', '.join(FORMATS)}")
    if metadata is None and format in ("tracab", "skillcorner", "cdf"):
        raise Refused("--metadata", f"{format}'s frames cannot be read without it")
    setup = read_metadata(_LIVE[format], _text(metadata)) if metadata else Setup()
    return _read(path, Translator(_LIVE[format], setup, Clock()), report)


def loader_arguments(pairs: Iterable[str]) -> dict[str, Any]:
    """From NAME=VALUE. kloppy's arguments that end in "feeds" take lists."""
    arguments: dict[str, Any] = {}
    for name, _, text in (pair.partition("=") for pair in pairs):
        value = float(text) if text.replace(".", "", 1).isdecimal() else text
        arguments[name] = [*arguments.get(name, ()), value] if name.endswith("feeds") else value
    return arguments


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig", errors="replace")


def _read(
    path: Path, translator: Translator, report: Callable[[str], None] | None
) -> Iterator[Frame]:
    """One message a line, but a vendor's `.json` file is one message."""
    whole = path.suffix.lower() == ".json" and translator.format in ("tracab", "skillcorner")
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate([file.read()] if whole else file, start=1):
            try:
                if line.strip():
                    yield from filter(None, translator.frames(line))
            except Refused as refusal:
                if report is None:
                    raise Refused(f"{path}, line {number}", str(refusal)) from None
                report(f"line {number}: {refusal}")

"""Tells a file's format from what is in it, and which other files it needs."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from touchline.errors import Refused

MAX_FILE_MB = 50
# Small objects take a hundred times their text in memory. A real match has under 100,000.
MAX_JSON_OBJECTS = 500_000
SUFFIXES = (".json", ".xml", ".csv", ".tsv", ".xlsx")

# The first that is found decides.
_MARKS = {
    "wyscout": rb'"eventSec"',
    "wyscout3": rb'"matchTimestamp"',
    "wyscout matches": rb'\A[^{\[]*\[[\s\S]*"teamsData"',
    "statsbomb": rb'"play_pattern"',
    "statsbomb matches": rb'"home_team_name"',
    "statsbomb extra": rb'"team_name"|"event_uuid"',
    "statsperform": rb'"event"\s*:\s*\[|<matchEvents\b',
    "statsperform ma1": rb'"matchInfo"|<matchInfo\b',
    "datafactory": rb'"homeTeamName"',
    "impect lineups": rb'"squadHome"',
    "impect": rb'"gameTimeInSec"',
    "impect squads": rb'"countryId"',
    "impect players": rb'"commonname"',
    "metrica": rb'"subtypes"',
    "metrica metadata": rb"<GlobalConfig\b",
    "opta": rb"<Games\b",
    "opta f7": rb"<SoccerFeed\b",
    "sportec metadata": rb"<MatchInformation\b",
    "sportec": rb"<Event\b[^<>]*\bEventTime=",
    "sportscode": rb"<ALL_INSTANCES\b",
}
_ARCHIVES = (".xz", ".gz", ".bz2", ".tar", ".zip", ".tgz", ".7z")


def format_of(path: Path) -> str:
    """A name with a space is that of a file which only goes with another."""
    suffix = path.suffix.lower()
    if suffix in _ARCHIVES:
        raise Refused("file", "it is an archive; unpack it, and import what is inside")
    if path.stat().st_size > MAX_FILE_MB * 2**20:
        raise Refused("file", f"it is larger than the limit of {MAX_FILE_MB} MB")
    if suffix in (".csv", ".tsv", ".txt", ".xlsx"):
        return "sheet"
    content = path.read_bytes()
    if content.count(b"{") + content.count(b"[") > MAX_JSON_OBJECTS:
        raise Refused(
            "file",
            f"it has more than the limit of {MAX_JSON_OBJECTS:,} objects and lists",
        )
    for size in (2**16, None):
        start = content[:size].replace(b"\0", b"")  # Sportscode writes UTF-16
        if name := next((name for name, mark in _MARKS.items() if re.search(mark, start)), None):
            return name
    raise Refused(
        "file",
        "it holds no events in a format that we read: Wyscout, StatsBomb, Opta, Stats Perform, "
        "Sportec, Impect, Datafactory, Metrica, Sportscode XML, CSV or xlsx",
    )


def pair_up(mains: Sequence[Path], others: Sequence[Path]) -> dict[Path, Path]:
    """Each main file with the other that shares a word of its path, such as a match's number,
    which no third file has."""
    if len(mains) == len(others) == 1:
        return {mains[0]: others[0]}
    theirs = _own_words(others)
    hits: dict[Path, set[Path]] = {}
    for word, main in _own_words(mains).items():
        if word in theirs:
            hits.setdefault(main, set()).add(theirs[word])
    return {main: found.pop() for main, found in hits.items() if len(found) == 1}


def _own_words(paths: Sequence[Path]) -> dict[str, Path]:
    words = {
        path: set(re.findall(r"[^\W_]+", f"{path.parent.name} {path.stem}".lower()))
        for path in paths
    }
    uses = Counter(word for found in words.values() for word in found)
    return {word: path for path, found in words.items() for word in found if uses[word] == 1}

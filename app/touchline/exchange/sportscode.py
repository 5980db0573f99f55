"""Sportscode XML, which Nacsport and other video tools read and write too."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from touchline.errors import Refused
from touchline.exchange.cells import OUTCOMES, PERIOD_NAMES, TYPES, number, plain
from touchline.exchange.draft import VIDEO_TIME, Draft
from touchline.exchange.event_rows import HEADER, read_events, write_events
from touchline.exchange.rows import COLUMNS, FIXTURE_COLUMNS, Row, as_drafts
from touchline.exchange.video import every_offset
from touchline.football.events import NEEDS_NO_ZONE, Event
from touchline.matches.schemas import Match
from touchline.opportunity.danger import DangerousMoment
from touchline.opportunity.timeline import REPLAY_AFTER_S, REPLAY_BEFORE_S
from touchline.tracking.xml import parse_xml

EVENT_LEAD_S, EVENT_LAG_S = 4.0, 3.0
# Under these groups coders put words of their own too, which say nothing to us.
_OUR_WORDS: dict[str | None, Container[str]] = {
    "success": OUTCOMES,
    "type": TYPES,
    "period": PERIOD_NAMES,
}


class Clip(NamedTuple):
    period: int
    start_s: float
    end_s: float
    code: str
    labels: dict[str, Any]


def event_clips(match: Match, events: list[Event]) -> Iterator[Clip]:
    """The labels hold all of an event, and the first clip's hold the fixture too."""
    for index, (event, cells) in enumerate(zip(events, write_events(match, events), strict=True)):
        labels = list(zip(HEADER, cells, strict=True))[len(FIXTURE_COLUMNS) if index else 0 :]
        code = f"{getattr(match, event.team)} {event.type.replace('_', ' ')}"
        start_s, end_s = event.seconds - EVENT_LEAD_S, event.seconds + EVENT_LAG_S
        yield Clip(event.period, start_s, end_s, code, dict(labels))


def moment_clips(match: Match, moments: Sequence[DangerousMoment]) -> Iterator[Clip]:
    for one in sorted(moments, key=lambda one: (one.period, one.seconds)):
        labels = {"team": one.team, "chance": f"{one.chance:.0%}", "led_to": one.led_to}
        start_s, end_s = one.seconds - REPLAY_BEFORE_S, one.seconds + REPLAY_AFTER_S
        yield Clip(one.period, start_s, end_s, f"{getattr(match, one.team)} danger", labels)


def write_timeline(clips: Sequence[Clip], offsets: Sequence[float]) -> bytes:
    starts = every_offset(offsets, [(clip.period, clip.end_s) for clip in clips])
    root = Element("file")
    instances = SubElement(root, "ALL_INSTANCES")
    for index, clip in enumerate(clips, start=1):
        instance = SubElement(instances, "instance")
        start, end = (max(starts[clip.period - 1] + s, 0) for s in (clip.start_s, clip.end_s))
        _fill(instance, ID=index, start=f"{start:.2f}", end=f"{end:.2f}", code=clip.code)
        for group, text in clip.labels.items():
            if text is not None:
                _fill(
                    SubElement(instance, "label"),
                    group=group.replace("_", " ").capitalize(),
                    text=text,
                )
    indent(root)
    content: bytes = tostring(root, "utf-8", xml_declaration=True)
    return content


def _fill(parent: Element, **children: object) -> None:
    for tag, text in children.items():
        SubElement(parent, tag).text = str(text)


def read_timeline(path: Path) -> list[Draft]:
    """A coder's timeline holds much that is no event of ours; that is left out, and counted."""
    instances = parse_xml(path.read_bytes()).iter("instance")
    rows, left_out = [], Counter[str]()
    for index, instance in enumerate(instances, start=1):
        code = (instance.findtext("code") or "").strip()
        cells = _cells(instance, code)
        kind = TYPES.get(plain(cells.get("type", "")).removeprefix("own"))
        placed = "zone" in cells or "x" in cells or kind in NEEDS_NO_ZONE
        if kind and placed and "team" in cells:
            rows.append(Row(f"instance {index}", cells))
        else:
            left_out[code[:40]] += 1
    if not rows:
        raise Refused("file", "no instance has an action, a team and a zone in its code or labels")
    timed = all({"period", "seconds"} <= row.cells.keys() for row in rows)
    if not timed:
        for row in rows:
            row.cells.update(period="1", seconds=str(row.read("start", _video_seconds)))
            row.cells.pop("minute", None)
    drafts = as_drafts("sportscode", rows, read_events)
    codes = ", ".join(f"{code} ({uses})" for code, uses in left_out.most_common(8))
    for draft in drafts:
        if not timed:
            draft.events = [event._replace(period=VIDEO_TIME) for event in draft.events]
        if codes:
            draft.notes.append(f"left out for want of an action, a team or a zone: {codes}")
    return drafts


def _video_seconds(text: str) -> float:
    return max(number(text.replace(",", "."), "."), 0)


def _cells(instance: Element, code: str) -> dict[str, str]:
    """A label's group names its column. One with no group is known by its text, and a code such
    as "Reds shot" gives what the labels do not."""
    cells = {"start": instance.findtext("start") or ""}
    for label in instance.iter("label"):
        text = (label.findtext("text") or "").strip()
        column = COLUMNS.get(plain(label.findtext("group") or "")) or _column_of(text)
        known = _OUR_WORDS.get(column)
        if column and text and (known is None or plain(text) in known):
            cells.setdefault(column, text)
    words = re.sub(r"[_:]| - ", " ", code).split()
    for size in (2, 1):
        for action, rest in ((words[-size:], words[:-size]), (words[:size], words[size:])):
            if plain("".join(action)).removeprefix("own") in TYPES:
                return (
                    {"type": " ".join(action)} | ({"team": " ".join(rest)} if rest else {}) | cells
                )
    return cells


def _column_of(text: str) -> str | None:
    if re.fullmatch(r"z(one)?\d\d?", plain(text)):
        return "zone"
    return "success" if len(text) > 2 and plain(text) in OUTCOMES else None

"""What vendors' metadata files have in common."""

from typing import Any
from xml.etree.ElementTree import Element

from pydantic_core import from_json

from touchline.football.clock import PERIODS
from touchline.tracking.xml import parse_xml


def as_tree(text: str) -> Any:
    """JSON, or XML in the same shape."""
    return _as_value(parse_xml(text)) if text.lstrip().startswith("<") else from_json(text)


def _as_value(element: Element) -> Any:
    children: dict[str, list[Any]] = {}
    for child in element:
        children.setdefault(child.tag, []).append(_as_value(child))
    fields = element.attrib | {tag: one if one[1:] else one[0] for tag, one in children.items()}
    return fields or element.text


def items(value: Any) -> list[Any]:
    """XML has no list of one."""
    return value if isinstance(value, list) else [value] if value else []


def match_element(match: dict[str, Any]) -> dict[str, Any]:
    """The `<match>` of TRACAB's XML, which Second Spectrum writes too."""
    return {
        "pitch_length": match["fPitchXSizeMeters"].replace(",", "."),
        "pitch_width": match["fPitchYSizeMeters"].replace(",", "."),
        "frame_rate": match["iFrameRateFps"],
        "periods": {
            period["iId"]: {
                "start_frame": period["iStartFrame"],
                "end_frame": int(period.get("iEndFrame") or 0) or None,
            }
            for period in items(match.get("period"))
            if int(period["iStartFrame"]) and int(period["iId"]) <= PERIODS
        },
    }

"""Parses XML from outside."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from touchline.errors import Refused

MAX_TAGS = 2_000_000  # an event in our own export takes 56


def parse_xml(content: bytes | str) -> Element:
    if (content.count(b"<") if isinstance(content, bytes) else content.count("<")) > MAX_TAGS:
        raise Refused("file", f"it has more than the limit of {MAX_TAGS:,} tags")
    try:
        root: Element = fromstring(content.lstrip())
    except DefusedXmlException:
        raise Refused("file", "it declares XML entities, which are not read") from None
    except (ParseError, LookupError, ValueError) as error:
        raise Refused("file", f"it is not well-formed XML: {error}") from None
    return root

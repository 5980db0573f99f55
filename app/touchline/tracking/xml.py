"""Parses XML from outside."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from touchline.errors import Refused


def parse_xml(content: bytes | str) -> Element:
    try:
        root: Element = fromstring(content.lstrip())
    except DefusedXmlException:
        raise Refused("file", "it declares XML entities, which are not read") from None
    except (ParseError, LookupError, ValueError) as error:
        raise Refused("file", f"it is not well-formed XML: {error}") from None
    return root

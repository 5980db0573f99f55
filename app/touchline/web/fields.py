"""Kinds of text that users type."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field


def _tidy(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not text:
        raise ValueError("must not be empty")
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ValueError("must not hold control characters")
    return text


Name = Annotated[str, Field(max_length=100), AfterValidator(_tidy)]

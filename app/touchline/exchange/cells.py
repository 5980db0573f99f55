"""Values as people type them. An ambiguous cell is settled by its column, or refused."""

import re
import warnings
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import TypeVar

from dateutil import parser

from touchline.football.events import EventType

Value = TypeVar("Value")

BLANKS = {"", "-", "–", "na", "n/a", "#n/a", "nan", "null", "none"}


def plain(text: str) -> str:
    """Without case, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", text.casefold())


def spellings(words: Mapping[Value, str]) -> dict[str, Value]:
    return {plain(word): value for value, listed in words.items() for word in listed.split(",")}


TYPES: dict[str, EventType] = spellings(
    {
        "touch": "touch,touches",
        "interception": "interception,interceptions,ball win,recovery",
        "foul": "foul,fouls",
        "pass": "pass,passes",
        "cross": "cross,crosses",
        "take_on": "take on,take ons,dribble",
        "tackle": "tackle,tackles",
        "shot": "shot,shots",
        "goal": "goal,goals",
        "red_card": "red card,red",
    }
)
OUTCOMES = spellings(
    {
        True: "true,t,yes,y,1,success,successful,complete,completed,won,on target,accurate",
        False: "false,f,no,n,0,fail,failed,unsuccessful,incomplete,lost,off target,inaccurate",
    }
)
PERIOD_NAMES = spellings(
    {
        1: "1,1H,H1,1st,1st half,first,first half",
        2: "2,2H,H2,2nd,2nd half,second,second half",
        3: "3,E1,ET1",
        4: "4,E2,ET2",
    }
)


def one_of(text: str, known: Mapping[str, Value]) -> Value:
    word = plain(re.sub(r"(?<=\d)[.,]0+$", "", text))
    if word not in known or re.search(r"^-|\d[.,]\d*[1-9]", text):
        choices = ", ".join(dict.fromkeys(str(value).lower() for value in known.values()))
        raise ValueError(f"{text!r} is none of: {choices}")
    return known[word]


def decimal_mark(column: Iterable[str]) -> str | None:
    """None if every mark in the column could as well be one between thousands."""
    for text in column:
        if (marks := re.findall("[.,]", text)) and not re.fullmatch(
            r"-?[1-9]\d{0,2}[.,]\d{3}", text
        ):
            return str(marks[-1])
    return None


def number(text: str, mark: str | None = None) -> float:
    digits = re.sub(r"[\s'’]", "", text).replace("\N{MINUS SIGN}", "-")
    mark = mark or decimal_mark([digits])
    if mark is None and "," in digits:
        raise ValueError(f"the comma in {text!r} could mark decimals or thousands")
    between = "." if mark == "," else ","
    digits = re.sub(rf"(?<=\d)[{between}](?=\d{{3}}(\D|$))", "", digits).replace(",", ".")
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})?", digits) or len(digits) > 30:
        raise ValueError(f"{text!r} is not a number")
    return float(digits)


def whole_number(text: str, most: int) -> int:
    if not (value := number(text)).is_integer() or not 0 <= value <= most:
        raise ValueError(f"{text!r} is not a whole number from 0 to {most}")
    return int(value)


def dates(text: str, column: Iterable[str]) -> set[datetime]:
    """What a date could be: one, unless nothing in the column tells days from months."""
    numeric = r"(\d\d?)([./-])(\d\d?)[./-]\d"
    orders = {False}
    if re.match(numeric, text):
        found = [parts for one in column if (parts := re.match(numeric, one))]
        day_first = any(int(parts[1]) > 12 or parts[2] == "." for parts in found)
        month_first = any(int(parts[3]) > 12 for parts in found)
        orders = {day_first} if day_first != month_first else {True, False}
    try:
        with warnings.catch_warnings(action="ignore"):
            readings = [
                {parser.parse(text, default=default, dayfirst=order) for order in orders}
                for default in map(datetime.fromisoformat, ("2000-01-01", "2004-03-03"))
            ]
        if readings[0] == readings[1]:  # so no part of it came from the default
            return readings[0]
    except (ValueError, ArithmeticError):
        pass
    raise ValueError(f"{text!r} is not a date such as 2027-01-02")

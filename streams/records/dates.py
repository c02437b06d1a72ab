"""Dates as people type them, in UTC. One that could mean two days is refused, never guessed."""

import re
from datetime import UTC, datetime
from typing import Annotated

from dateutil import parser
from pydantic import BeforeValidator

_YEARS = range(1700, 2300)
_LONGEST = 80
_ZONE_HOURS = {
    "UT": 0, "UTC": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2,
    "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3, "MSK": 3, "HKT": 8, "SGT": 8, "AWST": 8, "JST": 9,
    "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "HST": -10, "AKST": -9, "AKDT": -8,
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}  # fmt: skip
_EXAMPLE = "write it like 2031-03-25T14:30:00Z"


def parse_date(value: object) -> datetime:
    return parse_local_date(value).astimezone(UTC)


def parse_local_date(value: object) -> datetime:
    """It keeps its zone, and so its day. A time with no zone is taken as UTC."""
    if isinstance(value, str):
        try:
            value = datetime.fromisoformat(value.strip().upper())
        except ValueError:
            value = _parse_spelled(str(value).strip())
    if not isinstance(value, datetime):
        raise ValueError(f"expected a date as text; {_EXAMPLE}")
    if value.year not in _YEARS:
        raise ValueError(f"the year {value.year} is not from {_YEARS[0]} to {_YEARS[-1]}")
    return value if value.tzinfo else value.replace(tzinfo=UTC)


Moment = Annotated[datetime, BeforeValidator(parse_date)]
LocalMoment = Annotated[datetime, BeforeValidator(parse_local_date)]


def _parse_spelled(text: str) -> datetime:
    shown = repr(text[:_LONGEST])
    if len(text) > _LONGEST or text.replace(".", "", 1).isdigit():
        raise ValueError(f"{shown} is not a date; {_EXAMPLE}")
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", " ", text.upper())  # dateutil flips the sign of GMT+2
    year_first = re.match(r"\d{4}\D", text) is not None
    try:
        # Whatever the text leaves open shows as a difference between the two readings.
        first, second = (
            parser.parse(text, default=default, dayfirst=day_first, tzinfos=_zone_seconds)
            for default, day_first in (
                (datetime(2000, 1, 1, tzinfo=UTC), False),
                (datetime(2004, 3, 3, tzinfo=UTC), not year_first),
            )
        )
    except (ValueError, ArithmeticError) as error:
        raise ValueError(f"{shown} is not a date ({error}); {_EXAMPLE}") from error
    if first != second:
        swapped = (first.day, first.month) == (second.month, second.day)
        doubt = "could be day first or month first" if swapped else "is not one certain day"
        raise ValueError(f"{shown} {doubt}; {_EXAMPLE}")
    return first


def _zone_seconds(name: str | None, offset: int | None) -> int:
    if offset is None and name and name not in _ZONE_HOURS:
        raise ValueError(f"unknown time zone {name}")
    return offset if offset is not None else 3600 * _ZONE_HOURS[name or "UTC"]

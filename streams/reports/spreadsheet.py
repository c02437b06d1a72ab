"""Rows as CSV that a spreadsheet opens with its accents, and in which no text is a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import BinaryIO

_SIGNS = "-+=@\uff0d\uff0b\uff1d\uff20"
_FORMULA = re.compile(f'^(?=[ "]*[{_SIGNS}])|(?<=;)(?="*[{_SIGNS}])')
"""Where the semicolon is the separator, a spreadsheet starts a cell there, quoted or not."""
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f\u200b\ufeff]+")


def write_csv(
    rows: Iterable[Mapping[str, object]], file: BinaryIO, columns: Sequence[str] = ()
) -> None:
    """The columns are those of the first row, unless they are given. The file stays open.

    >>> write_csv([{"line": "=1+1", "change": -2.5, "names": ["A", "B"]}], out := io.BytesIO())
    >>> out.getvalue().decode("utf-8-sig").splitlines()
    ['line,change,names', "'=1+1,-2.5,A | B"]
    """
    rows = iter(rows)
    first = next(rows, None)
    columns = columns or list(first or ())
    text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="")
    try:
        writer = csv.writer(text)
        writer.writerow(columns)
        for row in chain([first] if first else [], rows):
            writer.writerow(_cell(row.get(column)) for column in columns)
    finally:
        text.detach()


def _cell(value: object) -> object:
    match value:
        case None | int() | float():
            return value
        case datetime():
            return f"{value.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        case list():
            value = " | ".join(map(str, value))
    return _FORMULA.sub("'", _BREAKS.sub(" ", str(value)).strip())

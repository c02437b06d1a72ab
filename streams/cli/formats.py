"""Which format a command writes."""

from collections.abc import Mapping
from pathlib import Path

from wirelens.streams.errors import UsageError


def chosen_format(given: str | None, file: Path | None, formats: Mapping[str, str]) -> str:
    """By the flag, or else the file's ending. `formats` is by spelling, with the default first."""
    names = list(dict.fromkeys(formats.values()))
    chosen = (given or (file.suffix.removeprefix(".") if file else "") or names[0]).lower()
    if chosen not in formats:
        known = f"{', '.join(names[:-1])} and {names[-1]}"
        raise UsageError(f"unknown format {chosen!r}; the formats are {known}")
    return formats[chosen]

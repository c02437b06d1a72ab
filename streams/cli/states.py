"""Finds a desk's journal in a state folder of `run`, `serve` or a worker, even one in use."""

from collections.abc import Collection
from pathlib import Path

from wirelens.streams.errors import UsageError
from wirelens.streams.journal.reader import Journal
from wirelens.streams.journal.tables import JOURNAL_NAME, Tables
from wirelens.streams.records.story import DEFAULT_DESK


def open_journal(state: Path | None, desk: str | None) -> Journal:
    """Of two files that have the desk, the newer wins. A state from before journals has none."""
    state = checked(state)
    files = [*state.glob(JOURNAL_NAME), *state.glob("*/journal*.sqlite")]
    opened = map(Tables, sorted(files, key=last_written))
    found = {name: tables for tables in opened for name in tables.desks()}
    desk = chosen_desk(desk, found)
    return Journal(found.get(desk) or Tables(None), desk)


def checked(state: Path | None) -> Path:
    if state is None:
        raise UsageError("name the state folder with --state DIR or WIRELENS_STATE")
    if not any(state.glob("*.sqlite")) and not any(state.glob("*/*.sqlite")):
        raise UsageError(f"{state} holds no state; make one with `wirelens run --state {state}`")
    return state


def chosen_desk(desk: str | None, desks: Collection[str]) -> str:
    desk = desk or (next(iter(desks)) if len(desks) == 1 else DEFAULT_DESK)
    if desks and desk not in desks:
        raise UsageError(f"choose a desk with --desk; the state has {', '.join(map(repr, desks))}")
    return desk


def last_written(file: Path) -> float:
    """SQLite writes to a log beside the file first."""
    return max(part.stat().st_mtime for part in (file, Path(f"{file}-wal")) if part.exists())

"""`wirelens changes`: what changed between two times, as tables, JSON or CSV."""

import io
import sys
from pathlib import Path

from rich.console import Console

from wirelens.streams.reports.changes import COLUMNS, ChangedRelation, WhatChanged, rows_of
from wirelens.streams.reports.spreadsheet import write_csv
from wirelens.streams.terminal.console import out, plain, table

FORMATS = {"table": "table", "txt": "table", "json": "json", "csv": "csv"}


def write(found: WhatChanged, form: str, path: Path | None) -> None:
    if form == "table" and path is None:
        _print(found, out)
        return
    data, text = io.BytesIO(), io.StringIO()
    if form == "csv":
        write_csv(rows_of(found), data, COLUMNS)
    elif form == "json":
        text.write(found.model_dump_json() + "\n")
    else:
        _print(found, Console(file=text, width=120))
    whole = data.getvalue() or text.getvalue().encode()
    path.write_bytes(whole) if path else sys.stdout.buffer.write(whole)


def _print(found: WhatChanged, console: Console) -> None:
    if found.since is None or found.until is None:
        console.print(plain("The desk has no story yet."))
        return
    span = f"From {found.since:%Y-%m-%d %H:%M} to {found.until:%Y-%m-%d %H:%M} UTC"
    totals = ", ".join(f"{count:,} {kind}" for kind, count in found.totals.items())
    console.print(plain(f"{span}\nRelations: {totals}\n", "bold"))
    is_cut = len(found.relations) < sum(found.totals.values())
    sections: dict[tuple[str, str], list[tuple[object, ...]]] = {
        (f"The first {len(found.relations)}" if is_cut else "Relations", "Change|Between|Why"): [
            (one.change, f"{one.source} – {one.target}", _why(one)) for one in found.relations
        ],
        ("New names", "Name|Stories|Headline|Story"): [
            (one.name, one.stories, one.headline, one.story_id) for one in found.names
        ],
        ("Threads that grew", "Added|Stories|Title|Thread"): [
            (one.added, one.stories, one.title, one.thread_id) for one in found.threads
        ],
    }
    for (title, columns), rows in sections.items():
        if rows:
            console.print(table(title, columns.split("|"), rows))


def _why(one: ChangedRelation) -> str:
    quotes = (f"“{quote.sentence}” ({quote.story_id})" for quote in one.evidence[:1])
    return "\n".join([one.reason, *quotes, ""])

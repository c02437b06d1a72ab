"""`wirelens network` and `wirelens changes`."""

from pathlib import Path
from typing import Annotated

import typer

from wirelens.streams.cli.flags import Config
from wirelens.streams.errors import UsageError
from wirelens.streams.settings import load_settings


def network(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ENTITY [OTHER]]", help="One name, or two for the pair's history."),
    ] = None,
    state: Annotated[Path | None, typer.Option(help="The state folder to read.")] = None,
    at: Annotated[str | None, typer.Option(metavar="DATE", help="As on this past day.")] = None,
    form: Annotated[
        str | None,
        typer.Option("--format", help="table, json, graphml, png, svg or pdf. Default: by --out."),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write to this file.")] = None,
    top: Annotated[int, typer.Option(min=1, help="Relations in a table or a picture.")] = 40,
    desk: Annotated[str | None, typer.Option(help="Needed when there are several.")] = None,
    config: Config = None,
) -> None:
    """Show who is linked to whom and why, now or at a past date."""
    from wirelens.streams.cli import network as shown
    from wirelens.streams.records.dates import parse_local_date
    from wirelens.streams.reports.snapshot import snapshot

    settings, form = load_settings(config, state=state), shown.choose_format(form, out)
    if len(names or ()) > 2:
        raise UsageError("give at most two names, each in quotation marks")
    try:
        day = parse_local_date(at).date() if at else None
    except ValueError as error:
        raise UsageError(f"--at: {error}") from error
    shown.write(
        snapshot(shown.load_network(settings.state, desk), names or [], day), form, out, top
    )


def changes() -> None:
    """Show what changed between two times."""
    raise NotImplementedError

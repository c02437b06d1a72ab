"""`wirelens brief`."""

from typing import Annotated

import typer

from wirelens.streams.cli.flags import Config, Desk, OutFile, ReadState, Since, Until
from wirelens.streams.cli.formats import chosen_format
from wirelens.streams.settings import load_settings


def brief(
    state: ReadState = None,
    since: Since = None,
    until: Until = None,
    form: Annotated[
        str | None, typer.Option("--format", help="md, html or json. Default: by --out, or md.")
    ] = None,
    out: OutFile = None,
    top: Annotated[int, typer.Option(min=1, max=100, help="How many threads.")] = 10,
    desk: Desk = None,
    config: Config = None,
) -> None:
    """Sum up what happened, by default in the 24 hours up to the latest story."""
    from wirelens.streams.cli import brief as shown

    settings, form = load_settings(config, state=state), chosen_format(form, out, shown.FORMATS)
    shown.write(shown.read(settings, desk, since, until, top), form, out)

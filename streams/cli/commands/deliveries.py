"""`wirelens deliveries`."""

from typing import Annotated

import typer

from wirelens.streams.cli.flags import Config, ReadState
from wirelens.streams.settings import load_settings


def deliveries(
    state: ReadState = None,
    resend: Annotated[
        str | None,
        typer.Option(metavar="RECEIVER", help="Send again what it has refused; or `all`."),
    ] = None,
    discard: Annotated[
        str | None, typer.Option(metavar="RECEIVER", help="Give up what it has refused; or `all`.")
    ] = None,
    config: Config = None,
) -> None:
    """Show how each receiver of alerts is doing, and what it has refused."""
    from wirelens.streams.cli.deliveries import attend

    raise typer.Exit(attend(load_settings(config, state=state), resend, discard))

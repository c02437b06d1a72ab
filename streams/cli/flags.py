"""The flags that several commands have."""

from pathlib import Path
from typing import Annotated

import typer

Paths = Annotated[
    list[str],
    typer.Argument(metavar="INPUT...", help="Files, folders, feed URLs, or - for standard input."),
]
Config = Annotated[
    Path | None,
    typer.Option(envvar="WIRELENS_CONFIG", help="Settings in TOML. Default: ./wirelens.toml."),
]
Broker = Annotated[str | None, typer.Option(metavar="URL", help="kafka://HOST:PORT")]
State = Annotated[
    Path | None, typer.Option(help="Keep what is learned here, and continue from it.")
]
Port = Annotated[int | None, typer.Option(help="The page's port. Default: 8470.")]
MetricsPort = Annotated[int | None, typer.Option(help="Serve /metrics on this port.")]
ReadState = Annotated[Path | None, typer.Option(help="The state folder to read.")]
Desk = Annotated[str | None, typer.Option(help="Needed when there are several.")]
OutFile = Annotated[Path | None, typer.Option(help="Write to this file.")]
Since = Annotated[
    str | None, typer.Option(metavar="WHEN", help="A time, a day, or a length such as 24h or 7d.")
]
Until = Annotated[
    str | None, typer.Option(metavar="WHEN", help="Likewise. Default: the latest story.")
]

"""The commands and their flags. Each imports its work late, so that --help is quick."""

import os
import sys
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from wirelens.models.errors import ModelError
from wirelens.streams.cli.console import Faults, err, plain, with_progress
from wirelens.streams.errors import BrokerError, StateError, UsageError
from wirelens.streams.settings import load_settings

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

Paths = Annotated[
    list[Path],
    typer.Argument(
        metavar="INPUT...", help="Story files, folders of them, or - for standard input."
    ),
]
Config = Annotated[
    Path | None,
    typer.Option(envvar="WIRELENS_CONFIG", help="Settings in TOML. Default: ./wirelens.toml."),
]
Broker = Annotated[str | None, typer.Option(metavar="URL", help="kafka://HOST:PORT")]
State = Annotated[
    Path | None, typer.Option(help="Keep what is learned here, and continue from it.")
]
MetricsPort = Annotated[int | None, typer.Option(help="Serve /metrics on this port.")]


class RoleName(StrEnum):
    ANALYZE = "analyze"
    CAPTIONER = "captioner"
    RELATIONS = "relations"


def _print_version(asked: bool) -> None:
    if asked:
        print(f"wirelens {version('wirelens')}")
        raise typer.Exit


@app.callback()
def _wirelens(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Captions, keywords, entity relations and alerts from a news wire."""


@app.command()
def run(
    paths: Paths,
    out: Annotated[Path, typer.Option(help="The folder for the five output files.")],
    state: State = None,
    metrics_port: MetricsPort = None,
    config: Config = None,
) -> None:
    """Process stories with no broker, and write the results as JSON Lines."""
    from wirelens.streams.cli.run import run_files

    raise typer.Exit(
        run_files(paths, out, load_settings(config, state=state, metrics_port=metrics_port))
    )


@app.command()
def convert(paths: Paths) -> None:
    """Print the input as clean story lines. Loads no model or photo."""
    from wirelens.streams.intake.arrival import Arrival
    from wirelens.streams.intake.files import Inputs
    from wirelens.streams.intake.photos import with_absolute_paths

    faults = Faults()
    for item in Inputs(paths):
        if isinstance(item, Arrival):
            sys.stdout.buffer.write(with_absolute_paths(item).to_line().encode() + b"\n")
            sys.stdout.buffer.flush()
        else:
            faults.reject(item)


@app.command()
def demo(
    out: Annotated[Path | None, typer.Option(help="Keep the input and the outputs here.")] = None,
    config: Config = None,
) -> None:
    """Run the bundled fictional wire, and print its captions, network and alerts."""
    from wirelens.streams.demo.show import show_demo

    show_demo(out, load_settings(config))


@app.command()
def worker(
    broker: Broker = None,
    role: Annotated[
        list[RoleName] | None, typer.Option(help="Take only this role; may be repeated.")
    ] = None,
    state: State = None,
    metrics_port: MetricsPort = None,
    skip_expired: Annotated[
        bool, typer.Option("--skip-expired", help="Go on if Kafka has deleted unread records.")
    ] = False,
    config: Config = None,
) -> None:
    """Run the Faust agents on Kafka."""
    import asyncio
    import logging

    from wirelens.streams.broker.worker import work

    settings = load_settings(config, broker=broker, state=state, metrics_port=metrics_port)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("wirelens").setLevel(logging.INFO)
    try:
        loop = asyncio.new_event_loop()
        loop.run_until_complete(work(settings, role or list(RoleName), skip_expired=skip_expired))
    except Exception as error:
        # Faust's threads would keep the process alive, and its shutdown would commit offsets.
        os._exit(_report(error))


@app.command()
def publish(paths: Paths, broker: Broker = None, config: Config = None) -> None:
    """Send stories, with their photos, to the stories topic."""
    from wirelens.streams.broker import publish as sending
    from wirelens.streams.broker.cluster import Cluster
    from wirelens.streams.intake.files import Inputs

    cluster = Cluster(load_settings(config, broker=broker))
    faults, stories = Faults(), 0
    with with_progress(Inputs(paths)) as items:
        for result in sending.publish(items, cluster):
            if isinstance(result, tuple):
                stories += 1
                for warning in result[1]:
                    faults.warn(result[0].origin.place, warning)
            else:
                faults.reject(result)
    print(f"{stories:,} stories sent to {cluster.prefix}stories, {faults.rejected:,} rejected")


@app.command()
def models(config: Config = None) -> None:
    """Download the pretrained models, and print the folder that holds them."""
    from wirelens.models import pretrained

    folder = load_settings(config).models_dir
    pretrained.spacy_pipeline(folder)
    pretrained.image_encoder(folder)
    print(folder)


def _report(error: Exception) -> int:
    """Print a fault, and return the exit status."""
    if isinstance(error, UsageError | StateError | BrokerError | ModelError | OSError):
        err.print(plain(f"wirelens: {error}", "red"))
    else:
        err.print_exception()
    return 2 if isinstance(error, UsageError) else 1


def main() -> None:
    # Threads change how sums round, and the matrices here are too small to gain from them.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    try:
        app(prog_name="wirelens")
    except Exception as error:
        sys.exit(_report(error))

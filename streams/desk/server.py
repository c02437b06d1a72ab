"""The desk's process: the web server, the sources and the pipeline, until a signal or a fault."""

import asyncio
import socket
import threading
from collections.abc import Sequence
from pathlib import Path
from types import FrameType

import uvicorn

from wirelens.streams.alias_file import read_aliases
from wirelens.streams.desk.guard import is_loopback
from wirelens.streams.desk.news import News
from wirelens.streams.desk.pipelines.embedded import Embedded
from wirelens.streams.desk.pipelines.pipeline import Pipeline
from wirelens.streams.desk.sources import Source, follow, sources_of
from wirelens.streams.desk.store.keeper import Keeper
from wirelens.streams.desk.store.shelves import Shelves
from wirelens.streams.desk.web import web_app
from wirelens.streams.errors import UsageError
from wirelens.streams.intake.live.known_items import KnownItems
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.settings import Settings

_GRACE_SECONDS = 5


def serve(
    names: Sequence[str], out: Path | None, settings: Settings, more: Sequence[Source] = ()
) -> None:
    if not settings.token and not is_loopback(settings.host):
        raise UsageError(f"to listen on {settings.host}, set a token in WIRELENS_TOKEN")
    if out and settings.broker:
        raise UsageError("--out is for a desk with no broker; follow a topic with `wirelens tail`")
    read_aliases(settings.aliases)  # a fault in it shows at the start
    state = settings.state_folder()
    settings = settings.model_copy(update={"state": state})
    listener, news, metrics = (
        _listen(settings.host, settings.port),
        News(),
        Metrics(settings.stall_seconds),
    )
    if settings.broker:
        from wirelens.streams.broker.cluster import Cluster
        from wirelens.streams.desk.pipelines.brokered import Brokered

        cluster = Cluster(settings)
        cluster.create_topics()
        state = cluster.state_folder(state)
    written = [path.resolve() for path in (settings.state, out) if path]
    sources = [*sources_of(names, KnownItems(state / "sources.sqlite"), written, settings), *more]
    keeper = Keeper(Shelves(state / "desk.sqlite"), news, settings)
    pipeline: Pipeline = (
        Brokered(state, cluster, keeper, settings, metrics)
        if settings.broker
        else Embedded(state, out, keeper, settings, metrics)
    )
    if settings.metrics_port is not None:  # for a Prometheus that should not hold the token
        metrics.serve(settings.metrics_host, settings.metrics_port)
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    address = f"http://{host}:{listener.getsockname()[1]}/"
    print(f"The desk is at {address} and keeps its state in {state}. Ctrl-C stops it.", flush=True)
    asyncio.run(_run(listener, pipeline, news, sources))


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
        # Connections inherit this. Without it, a body waits 40 ms for its header's acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except OSError as error:
        raise UsageError(f"cannot listen on {host}:{port}: {error.strerror}; set --port") from error


class _Server(uvicorn.Server):
    stop = threading.Event()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn's own raises the signal again at its end, before the last checkpoint."""
        self.should_exit = True
        self.stop.set()


async def _run(
    listener: socket.socket, pipeline: Pipeline, news: News, sources: Sequence[Source]
) -> None:
    stop = _Server.stop
    config = uvicorn.Config(
        web_app(pipeline, news, sources, stop),
        log_config=None,
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    working = asyncio.create_task(asyncio.to_thread(pipeline.work, stop))
    following = [asyncio.create_task(follow(source, pipeline)) for source in sources]
    ended, _ = await asyncio.wait([serving, working, *following], return_when="FIRST_COMPLETED")
    server.handle_exit(0, None)
    for task in following:
        task.cancel()
    await asyncio.wait([serving, working])
    for task in (*ended, working):
        task.result()

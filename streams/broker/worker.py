"""The worker process: an agent for each role, until a signal or a fault ends it."""

import asyncio
import logging
import signal
import tempfile
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs

from wirelens.streams.alias_file import read_aliases
from wirelens.streams.broker.agent import Agent
from wirelens.streams.broker.cluster import Cluster
from wirelens.streams.broker.roles import Analyzing, Learning, Role
from wirelens.streams.checkpoint import next_due
from wirelens.streams.errors import BrokerError
from wirelens.streams.metrics import Metrics
from wirelens.streams.settings import Settings
from wirelens.streams.stages.analyze import Analyzer
from wirelens.streams.stages.desks import LEARNERS, Learner

log = logging.getLogger(__name__)
DEFAULT_METRICS_PORT = 9464
_LONGEST_REST = 60


async def work(settings: Settings, roles: Collection[str], *, skip_expired: bool) -> None:
    """Return after a clean stop. On a fault the agents are left as they are, and must not go on."""
    cluster = Cluster(settings)
    read_aliases(settings.aliases)  # a fault in it shows at the start
    metrics = Metrics()
    port = DEFAULT_METRICS_PORT if settings.metrics_port is None else settings.metrics_port
    log.info("metrics at %s", metrics.serve(settings.metrics_host, port))
    plan = await asyncio.to_thread(_plan, settings, roles, cluster, metrics)

    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    with tempfile.TemporaryDirectory() as scratch:
        agents = [
            Agent(name, topic, opener, cluster, metrics, Path(scratch), skip_expired=skip_expired)
            for name, topic, opener in plan
        ]
        lives = [asyncio.ensure_future(_live(a, stop, settings.checkpoint_seconds)) for a in agents]
        ended: asyncio.Future[Any] = asyncio.gather(*lives)
        first, _ = await asyncio.wait(
            [ended, *(agent.failure for agent in agents)], return_when=asyncio.FIRST_COMPLETED
        )
        first.pop().result()


def _plan(
    settings: Settings, roles: Collection[str], cluster: Cluster, metrics: Metrics
) -> list[tuple[str, str, Callable[[int], Role]]]:
    """For each role: its name, the topic that it reads, and how it takes up a partition."""
    cluster.create_topics()
    plan: list[tuple[str, str, Callable[[int], Role]]] = []
    if "analyze" in roles:
        analyzer = Analyzer(settings, metrics)
        plan.append(("analyze", "stories", lambda _: Analyzing(analyzer, feedback=False)))
        plan.append(("feedback", "feedback", lambda _: Analyzing(analyzer, feedback=True)))

    # Offsets mean something only in the log that they came from, so the folder is named after it.
    features = f"{cluster.prefix}features"
    root = settings.state or platformdirs.user_state_path("wirelens")
    folder = root / f"{features}-{cluster.topic_id(features)}"

    def learning(kind: type[Learner], partition: int) -> Role:
        return Learning(kind, folder / f"{kind.name}-{partition}.sqlite", settings, metrics)

    for kind in LEARNERS:
        if kind.name in roles:
            log.info("%s keeps its state in %s", kind.name, folder)
            plan.append((kind.name, "features", partial(learning, kind)))
    return plan


async def _live(agent: Agent, stop: asyncio.Event, checkpoint_seconds: float) -> None:
    await agent.app.start()
    while not stop.is_set():
        if agent.app.crashed:
            raise BrokerError(f"Faust stopped: {agent.app.crash_reason!r}")
        started = time.monotonic()
        await agent.tend()
        rest = next_due(started, checkpoint_seconds) - time.monotonic()
        with suppress(TimeoutError):
            await asyncio.wait_for(
                stop.wait(), min(max(rest, 0.1), max(checkpoint_seconds, _LONGEST_REST))
            )
    await agent.stop()

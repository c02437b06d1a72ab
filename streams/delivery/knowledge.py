"""Where a scheduled briefing finds its stories and its network."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from wirelens.models.relations.network import Network
from wirelens.streams.journal.reader import Journal
from wirelens.streams.journal.tables import Tables
from wirelens.streams.stages.desks import Desks
from wirelens.streams.stages.learners import restore
from wirelens.streams.stages.relations import Relations
from wirelens.streams.state.checkpoint import Checkpoint


@dataclass(frozen=True)
class InMemory:
    """The embedded runner's own. The lock is held while its learners change."""

    tables: Tables
    desks: Mapping[str, Desks]
    lock: AbstractContextManager[object]

    @contextmanager
    def journals(self) -> Iterator[dict[str, Journal]]:
        yield {desk: Journal(self.tables, desk) for desk in self.tables.desks()}

    @contextmanager
    def network(self, desk: str) -> Iterator[Network]:
        with self.lock:
            learner = self.desks[Relations.name].learners.get(desk)
            yield learner.network if isinstance(learner, Relations) else Network()


@dataclass(frozen=True)
class OnDisk:
    """What has been saved in the outbox's folder, by this process or by others."""

    folder: Path

    @contextmanager
    def journals(self) -> Iterator[dict[str, Journal]]:
        """A server that shares the folder has one too. The one that has heard most wins."""
        with ExitStack() as stack:
            files = sorted(self.folder.glob("journal*.sqlite"))
            opened = [stack.enter_context(Tables(file)) for file in files]
            found = [Journal(tables, desk) for tables in opened for desk in tables.desks()]
            found.sort(key=lambda one: latest.timestamp() if (latest := one.latest()) else 0)
            yield {journal.desk: journal for journal in found}

    @contextmanager
    def network(self, desk: str) -> Iterator[Network]:
        names = ("embedded.sqlite", "follower.sqlite", f"{Relations.name}-*.sqlite")
        files = (file for name in names for file in self.folder.glob(name))
        state = None
        for file in sorted(files, key=lambda file: -file.stat().st_mtime):
            with closing(Checkpoint(file, read_only=True)) as checkpoint:
                if state := checkpoint.states(Relations.name).get(desk):
                    break
        yield restore(Relations, state).network if state else Network()

"""Which watches on threads are for a story, after its thread has been merged or split."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from wirelens.models.news.threads.model import Placing, Threads
from wirelens.models.watch import Watch

MAX_PARTS = 20


@dataclass
class WatchedThreads:
    """Nobody can tell which part of a split thread the editor meant, so a watch keeps both."""

    parts: dict[str, list[str]] = field(default_factory=dict)
    """For each watched id, the threads that have parted from it while it was watched."""

    def update(self, watches: Iterable[Watch], placings: list[Placing], threads: Threads) -> None:
        self.parts = {w.thread: self.parts.get(w.thread, []) for w in watches if w.thread}
        splits = ((one.parted_from, one.thread_id) for one in placings if one.parted_from)
        for whole, part in dict.fromkeys(splits):
            for watched in self.ids_for(whole, threads):
                self.parts[watched] = [*self.parts[watched], part][-MAX_PARTS:]

    def ids_for(self, thread_id: str | None, threads: Threads) -> list[str]:
        """The ids under which this thread is watched."""
        return [
            watched
            for watched, parts in self.parts.items()
            if any(threads.current_id(one) == thread_id for one in (watched, *parts))
        ]

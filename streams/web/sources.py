"""The feeds and folders that the server follows."""

import asyncio
import logging
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from itertools import compress
from pathlib import Path

from wirelens.streams.errors import BrokerError, UsageError
from wirelens.streams.intake.formats.parsed import Declared
from wirelens.streams.intake.known_items import KnownItems
from wirelens.streams.intake.live.feeds import Feed
from wirelens.streams.intake.live.folders import Folder
from wirelens.streams.intake.live.source import Check, Deliver, Report, Source
from wirelens.streams.loading.digest import digest_of
from wirelens.streams.loading.photos import is_url
from wirelens.streams.records.arrival import Item
from wirelens.streams.records.outputs import Rejected
from wirelens.streams.settings import Settings
from wirelens.streams.web.backends.backend import Backend, BusyError
from wirelens.streams.web.source_log import SourceHistory

log = logging.getLogger(__name__)
_BUSY_SECONDS, _FAULT_SECONDS = 0.1, 10


class _Drop(Folder):
    """Its files are all read again at each start, to join their parts, but are delivered once."""

    def __init__(
        self, path: Path, written: Collection[Path], known: KnownItems, settings: Settings
    ) -> None:
        super().__init__(path, written, Declared.by(settings), known)
        self._known, self._settings = known, settings

    async def follow(self, deliver: Deliver, report: Report) -> None:
        async def deliver_new(items: list[Item]) -> None:
            digests = await asyncio.to_thread(lambda: [digest_of(i, self._settings) for i in items])
            await deliver(list(map(_dated_now, compress(items, self._known.unseen(digests)))))
            self._known.see(digests)

        await super().follow(deliver_new, report)


def _dated_now(item: Item) -> Item:
    """A copied file may keep an old date, and its rejection should say when it was dropped."""
    if not isinstance(item, Rejected):
        return item
    return item.model_copy(update={"id": "", "time": datetime.now(UTC)}).stamped(0)


def sources_of(
    names: Sequence[str], known: KnownItems, written: Collection[Path], settings: Settings
) -> list[Source]:
    for name in names:
        if not is_url(name) and not (Path(name).is_dir() or Path(name).is_file()):
            raise UsageError(f"{name} is not a file, a folder or a feed's URL")
    return [
        Feed(name, settings, known) if is_url(name) else _Drop(Path(name), written, known, settings)
        for name in dict.fromkeys(names)
    ]


async def follow(source: Source, history: SourceHistory, backend: Backend) -> None:
    """For ever. What a source has read waits here until the backend has taken it."""

    def submit(items: list[Item]) -> None:
        backend.submit(items, can_wait=True)
        history.gave(items)

    async def deliver(items: list[Item]) -> None:
        while True:
            try:
                return await asyncio.to_thread(submit, items)
            except BusyError:
                await asyncio.sleep(_BUSY_SECONDS)
            except BrokerError as error:
                log.warning("%s: %s; trying again", source.name, error)
                history.checked(Check(f"its stories cannot be passed on: {error}"))
                await asyncio.sleep(_FAULT_SECONDS)

    await source.follow(deliver, history.checked)

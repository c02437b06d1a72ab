"""Which version of each story a learner has, so that it counts a story once."""

from collections import OrderedDict
from dataclasses import dataclass, field
from datetime import datetime

from wirelens.models.bounds import remember
from wirelens.streams.records.features import Features

MAX_STORIES = 100_000
_MAX_VERSIONS = 16


@dataclass(frozen=True)
class Entry:
    digests: list[str] = field(default_factory=list)
    dated: datetime | None = None
    canceled: bool = False
    photos: int = 0
    versions: int = 0


@dataclass
class Ledger:
    entries: OrderedDict[str, Entry] = field(default_factory=OrderedDict)

    def admit(self, story: Features) -> Entry | None:
        """Record a version, and return what was known before; None for a repeat or an old one."""
        before = self.entries.get(story.story_id, Entry())
        dated = story.updated or story.published
        if story.digest in before.digests or _is_outdated(story, dated, before):
            return None
        entry = Entry(
            [*before.digests, story.digest][-_MAX_VERSIONS:],
            max(filter(None, (dated, before.dated)), default=None),
            story.status == "canceled",
            len(story.photos),
            before.versions + 1,
        )
        remember(self.entries, story.story_id, entry, MAX_STORIES)
        return before


def _is_outdated(story: Features, dated: datetime | None, before: Entry) -> bool:
    """Where dates do not decide, the later arrival wins, except that a kill holds."""
    if story.status != "usable" and not story.updated:
        return before.canceled
    if dated and before.dated and dated != before.dated:
        return dated < before.dated
    return before.canceled and not (story.updated and before.dated is None)

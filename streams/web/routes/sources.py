"""What the Sources screen shows."""

from datetime import datetime

from fastapi import APIRouter

from wirelens.streams.intake.live.source import SourceKind
from wirelens.streams.web.source_log import Condition, Past, SourceHistory, SourceLog
from wirelens.streams.web.store.items import KeptStory, key_of
from wirelens.streams.web.store.sqlite import Store


class ShownSource(Past):
    """A source's past, and what follows from it now."""

    kind: SourceKind
    name: str
    condition: Condition
    quiet_from: datetime | None
    unfinished: tuple[str, ...]
    headline: str | None
    """Of its last story, while that is usable."""


def routes(log: SourceLog, store: Store) -> APIRouter:
    router = APIRouter(prefix="/v1", include_in_schema=False)

    @router.get("/sources")
    def sources() -> list[ShownSource]:
        return [_shown(history, store) for history in log.histories]

    return router


def _shown(history: SourceHistory, store: Store) -> ShownSource:
    past = history.past
    row = past.story and store.get("stories", key_of(past.story.desk, past.story.story_id))
    story = KeptStory.model_validate_json(row.json) if row else None
    return ShownSource(
        **dict(past),
        kind=history.kind,
        name=history.name,
        condition=history.condition(),
        quiet_from=history.quiet_from(),
        unfinished=history.unfinished,
        headline=story.headline if story and story.status == "usable" else None,
    )

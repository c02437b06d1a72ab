"""The watchlist."""

from datetime import UTC, datetime
from operator import not_

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from wirelens.models.watch import MAX_WATCHES, Watch
from wirelens.streams.records.features import WatchChange
from wirelens.streams.records.story import DEFAULT_DESK
from wirelens.streams.stages.relations import Relations, configured_watches
from wirelens.streams.web.backends.backend import Backend


class Watchlist(BaseModel):
    """One desk's watches."""

    added: list[Watch]
    configured: list[Watch] = Field(description="From the settings, and removed only there")
    warning: str | None = Field(
        default=None, description="Of watches on a desk that gets no stories", exclude_if=not_
    )


def routes(backend: Backend) -> APIRouter:
    router = APIRouter(prefix="/v1")

    @router.get("/watches")
    def watches(desk: str = DEFAULT_DESK) -> Watchlist:
        with backend.reading(Relations, desk) as learner:
            added = list(learner.watches)
        warning = stranded(desk) or stranded(DEFAULT_DESK)
        configured = configured_watches(desk, backend.settings)
        return Watchlist(added=added, configured=configured, warning=warning)

    def has_stories(desk: str) -> bool:
        with backend.reading(Relations, desk) as learner:
            return bool(learner.ledger.entries)

    def stranded(desk: str) -> str | None:
        """On an empty server the page adds them to `default`, wherever the stories go later."""
        with backend.reading(Relations, desk) as learner:
            is_idle = learner.watches and not learner.ledger.entries
        if not is_idle or not (others := list(filter(has_stories, backend.desk_names()))):
            return None
        return (
            f"The desk {desk!r} has watches but no stories, so they cannot fire. "
            f"The stories go to {', '.join(map(repr, others))}: add the watches there."
        )

    def change(watch: Watch, *, remove: bool) -> None:
        about = {"origin": "HTTP request", "desk": watch.desk or DEFAULT_DESK}
        watch = watch.model_copy(update={"desk": about["desk"]})
        backend.submit(
            [WatchChange(**about, arrived=datetime.now(UTC), watch=watch, remove=remove)]
        )

    @router.post("/watches", status_code=202)
    def add_watch(watch: Watch) -> None:
        """It applies to the stories that come after it."""
        if len(watches(watch.desk or DEFAULT_DESK).added) >= MAX_WATCHES:
            raise HTTPException(409, f"the desk already has {MAX_WATCHES:,} watches")
        change(watch, remove=False)

    @router.delete("/watches", status_code=202)
    def remove_watch(watch: Watch) -> None:
        change(watch, remove=True)

    return router

"""What has come in and what became of it, and the live event stream."""

import asyncio
import threading
from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Header, Query
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from wirelens.streams.records.outputs import Cause, Rejected
from wirelens.streams.web.backends.backend import Backend
from wirelens.streams.web.changes import ChangeFeed
from wirelens.streams.web.pulse import PulseTaker
from wirelens.streams.web.routes.paging import Page, Words
from wirelens.streams.web.source_log import SourceLog
from wirelens.streams.web.store.items import KeptStory

_LOOK_SECONDS, _LOOKS_PER_BEAT, _LOOKS_PER_PULSE = 0.1, 150, 20


class SourceState(BaseModel):
    """A feed or a folder, and what is wrong with it."""

    name: str
    fault: str | None


class Status(BaseModel):
    """The server's desks, backlog and sources."""

    desks: list[str]
    waiting: int = Field(description="Records that have been taken and are not yet shown")
    sources: list[SourceState]


def routes(
    backend: Backend, changes: ChangeFeed, sources: SourceLog, stop: threading.Event
) -> APIRouter:
    router, store = APIRouter(prefix="/v1"), backend.writer.store
    taker = PulseTaker(backend, sources, stop)

    @router.get("/stories")
    def stories(
        page: Page,
        q: Words = None,
        status: Literal["usable", "withheld", "canceled"] | None = None,
    ) -> list[KeptStory]:
        """The latest version of each story. `q` searches headlines."""
        rows = page.of(partial(store.page, "stories"), q, status=status)
        return [KeptStory.model_validate_json(row.json) for row in rows]

    @router.get("/rejected")
    def rejected(page: Page, cause: Cause | None = None) -> list[Rejected]:
        rows = page.of(partial(store.page, "rejected"), cause=cause)
        return [Rejected.model_validate_json(row.json) for row in rows]

    @router.get("/status")
    def status() -> Status:
        states = [SourceState(name=one.name, fault=past.fault()) for one, past in sources.followed]
        return Status(desks=backend.desk_names(), waiting=backend.waiting(), sources=states)

    @router.get("/events", response_class=StreamingResponse)
    async def events(
        last_event_id: Annotated[int | None, Header()] = None,
        pulse: Annotated[bool, Query(include_in_schema=False)] = False,
    ) -> StreamingResponse:
        """Server-sent events: each output record, under its stream's name, and other changes."""

        async def stream(number: int) -> AsyncIterator[str]:
            while not stop.is_set():
                yield f"retry: 2000\nid: {number}\n\n"  # also keeps an idle connection open
                if pulse:  # for the page, which cannot see a line that has no event
                    yield f"event: pulse\ndata: {taker.take().model_dump_json()}\n\n"
                for _ in range(_LOOKS_PER_PULSE if pulse else _LOOKS_PER_BEAT):
                    for number, kind, json in changes.since(number):  # noqa: B020
                        yield f"id: {number}\nevent: {kind}\ndata: {json}\n\n"
                    await asyncio.sleep(0 if stop.is_set() else _LOOK_SECONDS)

        start = last_event_id or changes.latest
        headers = {"X-Accel-Buffering": "no"}
        return StreamingResponse(stream(start), media_type="text/event-stream", headers=headers)

    return router

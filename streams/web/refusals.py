"""Posts that were refused. Their sender is told at once, and this tells the desk too."""

import asyncio
import json
import logging
from contextlib import suppress
from datetime import UTC, datetime

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wirelens.streams.errors import StateError
from wirelens.streams.records.arrival import Origin
from wirelens.streams.records.outputs import Cause
from wirelens.streams.web.changes import ChangeFeed
from wirelens.streams.web.source_log import SourceHistory
from wirelens.streams.web.store.sqlite import Query, Row, Store

log = logging.getLogger(__name__)
KEPT = 200
"""A sender that tries again for ever must push nothing else out of the store."""
_MAX_REASON = 2000
_STORIES, _FEEDBACK = "/v1/stories", "/v1/feedback"
_CAUSES: dict[int, Cause] = {400: "unreadable", 413: "too_large", 422: "invalid"}
_MARK = ("refused", True)


class Refusals:
    """Middleware that reads the answers, and so also sees what the guard refuses.

    A refusal for its content is listed with the rejected records. Any other, as for a wrong token
    or a full queue, is only the source's last refusal. No body is kept: a broken one may be under
    an embargo that cannot be read, and its sender has it still.
    """

    def __init__(
        self, app: ASGIApp, posts: SourceHistory, store: Store, changes: ChangeFeed
    ) -> None:
        self._app, self._posts, self._store, self._changes = app, posts, store, changes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"] not in (_STORIES, _FEEDBACK):
            await self._app(scope, receive, send)
            return
        status = 0

        async def sending(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            if status >= 400 and message.get("body"):
                await asyncio.to_thread(self._note, scope, status, _detail(message["body"]))
            await send(message)

        await self._app(scope, receive, sending)

    def _note(self, scope: Scope, status: int, reason: str) -> None:
        if scope["path"] == _STORIES:
            self._posts.refused(f"{reason} ({status})")
        if status in _CAUSES:
            sender = f" from {scope['client'][0]}" if scope.get("client") else ""
            try:
                self._list(f"POST {scope['path']}{sender}", _CAUSES[status], reason)
            except StateError as error:  # the sender must still get its own answer
                log.warning("%s", error)

    def _list(self, place: str, cause: Cause, reason: str) -> None:
        record = Origin(place, datetime.now(UTC)).reject(reason, cause=cause)
        store, text = self._store, record.model_dump_json()
        with store.transaction():
            row = Row(store.next_number(), text)
            store.put("rejected", record.id, row, [("cause", cause), _MARK])
            for old in store.page("rejected", Query([_MARK], limit=KEPT + 1))[KEPT:]:
                store.remove("rejected", json.loads(old.json)["id"])
        self._changes.publish("refused", "{}")


def _detail(body: bytes) -> str:
    with suppress(ValueError, KeyError):
        return str(json.loads(body)["detail"])[:_MAX_REASON]
    return "it was refused"

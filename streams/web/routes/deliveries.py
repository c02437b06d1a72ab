"""The receivers of alerts: how they are doing, and what they have refused."""

from collections.abc import Callable
from functools import cache
from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from wirelens.streams.delivery import status
from wirelens.streams.delivery.outbox import OUTBOX_NAME, Outbox
from wirelens.streams.web.backends.backend import Backend


class Choice(BaseModel):
    """Of what one receiver has refused."""

    receiver: Annotated[str, Field(pattern=r"^[\w #.-]{1,60}$")]
    number: int | None = Field(default=None, ge=0, lt=2**63, description="Null for all of it")


class Changed(BaseModel):
    """How many were queued, or given up."""

    count: int


def routes(backend: Backend) -> APIRouter:
    router = APIRouter(prefix="/v1/deliveries")
    assert backend.writer.store.path
    path = backend.writer.store.path.with_name(OUTBOX_NAME)
    outbox = cache(lambda: Outbox(path))

    @router.get("")
    def deliveries() -> status.Deliveries:
        """On Kafka it knows the outbox of those workers alone that share its state folder."""
        if path.exists():
            return status.deliveries(outbox())
        return status.Deliveries(is_known=not backend.settings.broker)

    def change(action: Callable[[Outbox, str, int | None], int], choice: Choice) -> Changed:
        if not path.exists():
            raise HTTPException(404, "this server has no outbox")
        return Changed(count=action(outbox(), choice.receiver, choice.number))

    @router.post("/resend", status_code=202)
    def resend(choice: Choice) -> Changed:
        """Queue again what was set aside."""
        return change(status.send_again, choice)

    @router.post("/discard")
    def discard(choice: Choice) -> Changed:
        """Give up what was set aside."""
        return change(status.discard, choice)

    return router

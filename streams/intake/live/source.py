"""What every live source does: it delivers input, and tells how each look for more went."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from wirelens.streams.records.arrival import Item

SourceKind = Literal["feed", "folder", "file", "http", "demo"]


@dataclass(frozen=True)
class Check:
    """One poll of a feed, or one look into a folder."""

    fault: str | None = None
    unfinished: tuple[str, ...] = ()
    """The files that are waited for, since they are empty or cut short so far."""


Deliver = Callable[[list[Item]], Awaitable[None]]
Report = Callable[[Check], None]


class Source(Protocol):
    """Something that goes on giving input, such as a feed or a folder."""

    kind: SourceKind
    name: str
    """Fit to be shown."""
    address: str
    """What it is known by from one start to the next. It may hold secrets."""

    async def follow(self, deliver: Deliver, report: Report) -> None: ...

"""The stories of one event."""

from dataclasses import dataclass, field

from wirelens.models.news.threads.sketch import Sketch


@dataclass(slots=True)
class Member:
    """One story of a thread."""

    story_id: str
    number: int
    """The place of its latest version on the desk's wire."""
    hour: float
    line: str
    """Its headline, or else its lead, as a title."""
    merit: int
    """From 1 to 100: how good a title the line makes, whatever it is about."""
    sketch: Sketch | None
    """Only the latest stories of an open thread have one."""
    titled_by: str | None = None
    """The story whose line is the title on this one's last record. None if it needs a record."""


@dataclass
class Thread:
    """Its stories are in the order in which they came."""

    thread_id: str
    opener: str | None
    """The story that opened it, though that may have left since."""
    members: list[Member] = field(default_factory=list)

    def member(self, story_id: str | None) -> Member | None:
        return next((one for one in self.members if one.story_id == story_id), None)

"""The stories of one event."""

from collections import Counter
from dataclasses import dataclass, field

from wirelens.models.news.threads.sketch import Sketch


@dataclass(slots=True)
class Member:
    """One story of a thread."""

    story_id: str
    hour: float
    line: str
    """Its headline, or else its lead, as a title."""
    sketch: Sketch | None
    """Only the latest stories of an open thread have one."""
    titled_by: str = ""
    """The story whose line is the title on this one's last record."""


@dataclass
class Thread:
    """Its stories are in the order in which they came."""

    thread_id: str
    opener: str
    members: list[Member] = field(default_factory=list)

    def profile(self) -> dict[str, int]:
        total: Counter[str] = Counter()
        for one in self.members[-20:]:
            total.update(one.sketch.terms if one.sketch else {})
        return dict(total.most_common(60))

"""A span of event time, and a pair's stories in it and before it."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from wirelens.models.relations.entities.mentions import Mentions


@dataclass(frozen=True)
class Period:
    """In hours since 1970. Both ends are included."""

    start: float
    end: float
    exact: Mapping[str, float] = field(default_factory=dict)
    """The window knows only hours. These are the times of the stories in the first and the last."""

    @property
    def length(self) -> float:
        return self.end - self.start

    def time_of(self, story: Mentions) -> float:
        time = self.exact.get(story.story_id, story.hour)
        return time if math.floor(time) == story.hour else story.hour

    def has(self, story: Mentions) -> bool:
        return self.start <= self.time_of(story) <= self.end


@dataclass(frozen=True)
class Tally:
    """A pair's stories in a period, against those of the hours just before it."""

    stories: int
    earlier: int
    hours: float
    """Before the period. Zero if nothing is known of that time."""
    expected: float
    """In the period, had the pair kept its share of the wire."""
    is_all: bool
    """Those hours reach back to the desk's first story."""


def wire_between(per_hour: Counter[int], start: float, end: float) -> float:
    """How many stories the wire had, taking those of an hour as evenly spread."""
    hours = ((hour, n) for hour, n in per_hour.items() if start - 1 < hour < end)
    return sum(n * (min(hour + 1, end) - max(hour, start)) for hour, n in hours)

"""Now, as the wire's own dates tell it."""

from dataclasses import dataclass, field
from statistics import median_low

_WITNESSES = 5
_STORIES_TO_RESTART = 100


@dataclass
class EventClock:
    """It follows the median of the latest stories, so that one wrong date does not move it.

    It goes back only when a long run of stories is too old, as when an earlier archive is read.
    """

    hour: int = 0
    latest: list[int] = field(default_factory=list)
    too_old_in_a_row: int = 0

    @property
    def today(self) -> int:
        return self.hour // 24

    def update(self, hour: int, horizon_days: int) -> None:
        settled = len(self.latest) == _WITNESSES
        self.latest = [*self.latest, hour][-_WITNESSES:]
        too_old = hour // 24 <= self.today - horizon_days
        self.too_old_in_a_row = self.too_old_in_a_row + 1 if too_old else 0
        if settled and self.too_old_in_a_row < _STORIES_TO_RESTART:
            self.hour = max(self.hour, median_low(self.latest))
        else:
            self.hour = median_low(self.latest)

    def wait(self, quiet_hours: int) -> None:
        """The feed has been quiet this long since its latest story."""
        if self.latest:
            self.hour = max(self.hour, median_low(self.latest) + quiet_hours)

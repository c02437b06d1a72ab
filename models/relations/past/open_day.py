"""The day and the hour under which the network's changes are recorded."""

from dataclasses import dataclass

from wirelens.models.relations.clock import EventClock

_MAX_RETURNS = 8


@dataclass
class OpenDay:
    """It turns with a day's first story, where the clock waits for three, so that a closed day
    has no story of the next. If that story's date was wrong, the next story turns it back."""

    hour: int | None = None
    """None before the first story, and in a state of format 1 or 2."""
    returns: int = 0
    """Since the clock's day began. A close costs, so after a few only the clock is believed."""

    def update(self, before: int, hour: int, clock: EventClock, yesterday: int) -> int:
        """Take a story's hour, once the clock has. Return the hour that is now open."""
        if clock.today != yesterday:
            self.returns = 0
        if hour // 24 < clock.today:  # a late story says nothing of which day it is
            hour = before if clock.today >= yesterday else clock.hour
        elif hour // 24 > clock.today and self.returns >= _MAX_RETURNS:
            hour = clock.hour
        self.hour = max(hour, clock.hour)
        self.returns += self.hour // 24 < before // 24
        return self.hour

"""Whether a pair is linked far more often in the last days than in the rest of the window."""

import math
from dataclasses import dataclass

from scipy.special import bdtrc

from wirelens.models.relations.mentions import Link, Pair
from wirelens.models.relations.window import Window

RECENT_DAYS = 3
_SMALLEST_CHANCE = 1e-99


@dataclass(frozen=True)
class Surge:
    pair: Pair
    reports: dict[str, Link]
    """The recent ones."""
    score: float
    """Minus the base-10 logarithm of the chance of so many, were the pair's rate unchanged."""


def recent_days(today: int) -> range:
    """Tomorrow counts too, since the clock trails the newest stories."""
    return range(today - RECENT_DAYS + 1, today + 2)


def surge_of(pair: Pair, window: Window, today: int) -> Surge:
    """Compare two Poisson rates, per story rather than per day, so busy days are not surges.

    Given their sum, the recent count is binomial. A short history can thus prove little.
    """
    days = recent_days(today)
    reports = window.reports(pair)
    recent = {id_: link for id_, link in reports.items() if window.stories[id_].day in days}
    if not recent:
        return Surge(pair, recent, 0.0)
    share = sum(window.per_day[day] for day in days) / len(window.stories)
    chance = float(bdtrc(len(recent) - 1, len(reports), share))
    return Surge(pair, recent, abs(math.log10(max(chance, _SMALLEST_CHANCE))))

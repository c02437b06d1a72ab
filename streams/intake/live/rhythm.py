"""When a source's silence has lasted far longer than its own past makes usual.

Time is cut into slots of ten minutes, and a slot is busy if a story came in it, so a burst counts
once. A silence is too long at the earlier of two times:

1. It is four times as long as the longest before it. This suits a source with little past.
2. From the same time in earlier weeks (or days, until a week is known), nine more slots had
   been busy by now, in all of them but one. Nights and weekends add nothing to that count.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

SLOT_SECONDS = 600
_HOUR = 3600 // SLOT_SECONDS
_DAY, _WEEK = 24 * _HOUR, 7 * 24 * _HOUR
KEPT_SLOTS = 5 * _WEEK
_FIRST_HOURS, _FEWEST_BUSY = 6 * _HOUR, 6
_TIMES_LONGEST, _MISSED = 4, 9


def slot_of(seconds: float) -> int:
    return int(seconds // SLOT_SECONDS)


def quiet_from(busy: Sequence[int]) -> float:
    """In seconds since 1970, from the busy slots in order. Infinite if too little is known."""
    if len(busy) < _FEWEST_BUSY:
        return math.inf
    longest = max(later - earlier for earlier, later in pairwise(busy))
    due = min(busy[-1] + _TIMES_LONGEST * longest, _by_the_calendar(busy))
    return (max(due, busy[-1] + _HOUR, busy[0] + _FIRST_HOURS) + 1) * SLOT_SECONDS


def _by_the_calendar(busy: Sequence[int]) -> float:
    known = busy[-1] - busy[0]
    shifts = range(_WEEK, known + 1, _WEEK) or range(_DAY, known + 1, _DAY)
    reached = []
    for shift in shifts:
        index = bisect_right(busy, busy[-1] - shift) + _MISSED - 1
        reached.append(busy[index] + shift if index < len(busy) else math.inf)
    # One of three may have had a holiday or a fault, which is no reason to wait as long again.
    return max(sorted(reached)[: -1 if len(reached) > 2 else None], default=math.inf)

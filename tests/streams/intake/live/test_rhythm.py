"""Hour 0 is a Monday's midnight."""

import math
import random

import pytest

from wirelens.streams.intake.live.rhythm import quiet_from, slot_of


def is_open(hour):
    return hour % 168 < 120 and 8 <= hour % 24 < 18


def hours_until_quiet(hours):
    return quiet_from(sorted({slot_of(3600 * hour) for hour in hours})) / 3600 - hours[-1]


def every_minutes(minutes, until, when=lambda hour: True):
    return [at / 60 for at in range(0, round(until * 60), minutes) if when(at / 60)]


@pytest.mark.parametrize(
    ("hours", "least", "most"),
    [
        (every_minutes(1, 0.5), math.inf, math.inf),  # too little is known
        (every_minutes(1, 2), 4, 4.5),  # not in its first six hours
        (every_minutes(1, 30), 1, 1.5),  # and never within an hour
        (every_minutes(24 * 60, 24 * 20), 3 * 24, 5 * 24),  # a daily letter
        (every_minutes(5, 24 + 18, is_open), 14 + 1, 14 + 2),  # its second night
        (every_minutes(5, 168 + 96 + 18, is_open), 62 + 1, 62 + 2),  # its second weekend
        (every_minutes(5, 2 * 168 + 48 + 11, is_open), 1, 2),  # a Wednesday morning
    ],
    ids=range(7),
)
def test_how_long_a_silence_may_last(hours, least, most):
    assert least <= hours_until_quiet(hours) <= most


def test_one_long_fault_does_not_excuse_the_next():
    hours = every_minutes(5, 3 * 168 + 11, lambda h: is_open(h) and not 168 <= h < 168 + 72)
    assert hours_until_quiet(hours) < 2


@pytest.mark.parametrize("an_hour", [0.3, 1, 3, 20])
def test_chance_nights_and_weekends_raise_nothing_after_the_first_week(an_hour):
    chance, hour, busy = random.Random(1), 0, []
    while (hour := hour + chance.expovariate(an_hour)) < 4 * 168:
        if is_open(hour) and slot_of(3600 * hour) not in busy[-1:]:
            assert hour < 168 + 24 or 3600 * hour < quiet_from(busy)
            busy.append(slot_of(3600 * hour))
    assert quiet_from(busy) < math.inf

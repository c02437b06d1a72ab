from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wirelens.models.text.name_search import finds, handles, search_handles
from wirelens.streams.errors import UsageError
from wirelens.streams.journal.question import question_of, span_of

LATEST = datetime(2031, 3, 25, 12, tzinfo=UTC)
WORDS = "Helen H. Marsh Arle Steel Corp ASC U.S. United States of Department Trade Bill William New"
NAMES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4).map(" ".join)


@pytest.mark.parametrize(
    ("since", "until", "expected"),
    [
        ("24h", None, ("24 12:00", None)),
        (" 2 Days ago", None, ("23 12:00", None)),
        ("Yesterday", "", ("24 12:00", None)),
        ("Today", "today", ("25 00:00", "25 23:59")),
        ("today", "2031-03-27", ("25 00:00", "27 23:59")),
        ("2031-03-04T10:00 02:00", "2031-03-04T18:30:00 0530", ("04 08:00", "04 13:00")),
        ("1w", "1d", ("17 12:00", "24 12:00")),
        ("90 min", None, ("25 10:30", None)),
        ("2031-03-04", "5 March 2031", ("04 00:00", "05 23:59")),
        (date(2031, 3, 4), date(2031, 3, 4), ("04 00:00", "04 23:59")),
        ("2031-03-04 09:00", "2031-03-05T00:00:00Z", ("04 09:00", "05 00:00")),
        ("March 4, 2031 9am EST", LATEST, ("04 14:00", "25 12:00")),
    ],
)
def test_times_as_people_type_them(since, until, expected):
    span = span_of(since, until, LATEST)
    assert tuple(end and f"{end:%d %H:%M}" for end in (span.since, span.until)) == expected


@pytest.mark.parametrize(
    ("since", "until", "cause"),
    [
        ("3/4/2031", None, "since: .*day first or month first"),
        (None, "soon", "until: 'soon' is not a date"),
        ("2031-03-05", "2031-03-04", "since: .* is after until"),
    ],
)
def test_a_wrong_time_names_its_end_and_its_cause(since, until, cause):
    with pytest.raises(UsageError, match=cause):
        span_of(since, until, LATEST)


def test_a_vast_length_reaches_back_to_the_start():
    assert datetime(1800, 1, 1, tzinfo=UTC) in span_of("999999w", None, LATEST)


def test_actions_and_stages_in_any_spelling():
    asked = question_of(actions=["Acquire, MERGE", "works for"], stages=["Called-off"])
    assert (asked.actions, asked.stages) == (["acquire", "merge", "works_for"], ["called_off"])
    with pytest.raises(UsageError, match=r"action: .*'aquire'; try acquire"):
        question_of(actions=["aquire"])


@given(st.lists(NAMES, min_size=10, max_size=10))
def test_the_index_misses_no_name_that_would_be_found(names):
    found = [(typed, name) for typed in names for name in names if finds(typed, name)]
    assert found
    assert [pair for pair in found if handles(pair[0]).isdisjoint(search_handles(pair[1]))] == []

"""A past day is as it was at its close."""

from datetime import date, timedelta
from random import Random

import pytest
from pydantic import TypeAdapter

from tests.models.relations.wire import PAIR, Wire
from wirelens.models.relations import history
from wirelens.models.relations.network import Network
from wirelens.models.relations.past import closes, courses
from wirelens.streams.reports.snapshot import snapshot

NAMES = ["Ann Reed", "Eva Lund", "Ian Holt", "Uma Voss", "Otto Berg", "Tom Hale", "Kay Munro"]
SUBJECTS = [["bid", "share", "offer"], ["suit", "judge", "court"], ["flood", "river", "rain"]]
CODEC = TypeAdapter(Network)


def on(wire, day):
    return date(1970, 1, 1) + timedelta(wire.day(day))


def shown(wire, names=(), day=None):
    """A day's own measures are known only once it has closed."""
    found = snapshot(wire.network, list(names), day if day is None else on(wire, day))
    return found.model_dump(exclude={"last_day", *(() if names else ("measures", "drift"))})


def a_days_news(wire, day, random):
    for number in range(random.randint(1, 9)):
        first = random.randrange(3)
        cast = random.sample(NAMES[2 * first : 2 * first + 3], random.choice([2, 3, 3]))
        if random.random() < 0.3:
            wire.says(day, cast[0], *random.choice([("sues", cast[1], "sue"), ("buys", cast[1])]))
        else:
            words = random.sample(SUBJECTS[(first + day // 8) % 3], 2)
            wire.story(day - 2 * (number % 4 == 3), *cast, words=words)
        if random.random() < 0.04:
            wire.story(day + random.choice([1, 3, 900]), *cast)
        for _ in range(3):
            wire.story(day, f"Nobody{next(wire.numbers)}", words=["weather"])


@pytest.mark.parametrize("seed", range(3))
def test_every_day_is_later_shown_as_at_its_close(seed):
    """Through late stories, wrong dates, days with no news, expiry and restarts."""
    random, wire, seen = Random(seed), Wire(), {}
    wire.quiet([0])
    for day in sorted(random.sample(range(1, 44), 24)):
        a_days_news(wire, day, random)
        if wire.network.history.first_day is None:
            continue
        seen[day] = shown(wire)
        pairs = [(link["source"], link["target"]) for link in seen[day]["relations"][:1]]
        seen |= {(day, pair): shown(wire, pair) for pair in pairs}
        if random.random() < 0.2:
            wire.network = CODEC.validate_json(CODEC.dump_json(wire.network))
    wire.quiet([44])
    for key, then in seen.items():
        day, names = key if isinstance(key, tuple) else (key, ())
        later = shown(wire, names, day)
        then["first_day"] = later["first_day"]
        if day < 44 - 30:
            then["shared_context"] = []
        if names:  # they come from the window, which has since lost its first days
            kept = {story["story_id"] for story in later.pop("related_stories")}
            assert all(wire.network.window.stories[one].heard <= wire.day(day) for one in kept)
            del then["related_stories"]
            assert later["history"][-1]["strength"] == later["relations"][0]["strength"]
        assert later == then, key
    days = [one for key, one in seen.items() if isinstance(key, int)]
    assert len({link["trend"] for one in days for link in one["relations"]}) == 4
    assert any(one["events"] for one in days)


def test_related_stories_and_shared_context_are_those_of_the_day():
    wire = Wire()
    for day in range(6):
        wire.quiet([day])
        for names in (PAIR, PAIR, ["Ian Holt"], ["Ian Holt"]):
            wire.story(day, *names, words=SUBJECTS[0])
        for words in SUBJECTS[1:] * 4:
            wire.story(day, f"Nobody{next(wire.numbers)}", words=words)
    then = shown(wire), shown(wire, PAIR)
    for day in range(6, 12):
        wire.quiet([day])
        wire.story(5, *PAIR, "Ian Holt", words=SUBJECTS[0])
    assert then[0]["shared_context"] and then[1]["related_stories"]
    assert (shown(wire, (), 5), shown(wire, PAIR, 5)) == then
    assert not shown(wire)["shared_context"]


@pytest.mark.parametrize("days_later", [2, 40])
def test_only_the_words_that_were_taken_back_go(days_later):
    wire = Wire()
    wire.quiet(range(3))
    meets = wire.says(2, PAIR[0], "meets", PAIR[1], "consult")
    fixed = wire.says(2, PAIR[0], "praises", PAIR[1], "support")
    killed = wire.says(2, PAIR[0], "sues", PAIR[1], "sue")
    (then,) = shown(wire)["relations"]
    wire.quiet(range(3, 3 + days_later))
    wire.kill(killed)
    wire.says(2, PAIR[0], "blames", PAIR[1], "disapprove", story_id=fixed)
    (later,) = shown(wire, (), 2)["relations"]
    assert (later["strength"], later["stories"]) == (then["strength"], 3)
    assert [one["story_id"] for one in later["evidence"] + later["statements"]] == [meets] * 2
    assert "sues" not in str(shown(wire, PAIR, 2))
    assert b"praises" not in CODEC.dump_json(wire.network)


def test_a_new_version_that_keeps_its_sentence_stays_quoted():
    wire = Wire()
    wire.quiet(range(3))
    stories = [wire.says(2, PAIR[0], "sues", PAIR[1], "sue") for _ in range(3)]
    then = shown(wire)
    wire.quiet([3])
    wire.says(2, PAIR[0], "sues", PAIR[1], "sue", story_id=stories[-1])
    assert shown(wire, (), 2) == then


def test_the_past_is_bounded_and_what_stays_is_still_exact(monkeypatch):
    for module, limit in ((history, "MAX_POINTS"), (closes, "MAX_TRENDS")):
        monkeypatch.setattr(module, limit, 40)
    monkeypatch.setattr(courses, "MAX_ENTRIES", 80)
    wire, seen = Wire(), {}
    for day in range(70):
        wire.quiet([day])
        for _ in range(3):
            wire.says(day, f"Buyer{day}", "buys", f"Firm{day}")
        seen[day] = shown(wire)["relations"]
    network = wire.network
    first = network.history.first_day - wire.day(0)
    assert 30 < first < 69
    assert shown(wire, (), first)["relations"] == seen[first]
    alive = len(network.edges.published) + 70 - first
    assert len(network.history.quotes.cited) <= 3 * alive
    assert len(network.closes.trends.changes) <= alive
    assert "Buyer0\tFirm0" not in network.courses.pairs


def test_labels_of_the_same_words_have_one_order():
    wire = Wire()
    wire.quiet(range(3))
    for _ in range(3):
        wire.story(2, *PAIR, words=["engine", "announce"])
        wire.story(2, "Ian Holt", "Uma Voss", words=["announce", "engine"])
    assert len({edge.types[0].label for edge in wire.edges.values()}) == 2
    assert len({link["types"][0]["label"] for link in shown(wire)["relations"]}) == 1


def test_related_stories_tell_of_both():
    wire = Wire()
    wire.quiet(range(5))
    both = {wire.story(4, *PAIR, words=["trade", "talk"]) for _ in range(6)}
    wire.story(4, PAIR[0], "Ian Holt", words=["trade", "talk"])
    wire.story(4, *PAIR, words=["car"])
    assert {story["story_id"] for story in shown(wire, PAIR)["related_stories"]} == both


def test_a_wire_of_one_story_a_day_with_ticks_between_them():
    """The clock is then always two days behind."""
    wire, seen = Wire(), {}
    wire.quiet([0])
    for day in range(1, 9):
        wire.story(day, *PAIR)
        seen[day] = shown(wire)["relations"]
        wire.note(wire.network.wait(23, wire.options))
    for day in range(3, 9):
        assert shown(wire, (), day)["relations"] == seen[day]
        assert seen[day][0]["stories"] == day

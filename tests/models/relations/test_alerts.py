from dataclasses import replace

import pytest

from tests.models.relations.wire import PAIR, Wire
from tests.stories import linking
from wirelens.models.relations.report import Report
from wirelens.models.watch import Watch


def test_one_alert_for_a_development_then_it_resolves_and_the_edge_ends(wire):
    stories = [wire.story(39, *PAIR, "Tom Hale") for _ in range(8)]
    (alert,) = wire.alerts
    assert sorted(alert.entities) == [*PAIR, "Tom Hale"]
    assert alert.label == "deal"
    assert {quote.story_id for quote in alert.quotes} <= set(stories)
    assert wire.edges[PAIR].stories == 8
    wire.quiet(range(40, 72))
    assert wire.statuses() == ["firing", "resolved"]
    assert wire.edges[PAIR].strength == 0


def test_a_steady_pair_is_a_relation_but_no_alert():
    wire = Wire()
    for day in range(60):
        wire.quiet([day])
        wire.story(day, *PAIR)
    assert wire.edges[PAIR].strength > 0
    assert wire.alerts == []


def steady(days, a_day=1, words=("deal",), wire=None):
    wire = wire or Wire()
    for day in days:
        wire.quiet([day])
        for _ in range(a_day):
            wire.story(day, *PAIR, words=words)
    return wire


def kinds(wire):
    return [alert.kind for alert in wire.alerts if alert.status == "firing"]


@pytest.mark.parametrize(("others", "kind"), [((), "new_relation"), (("Tom Hale",), "new_event")])
def test_new_links_alert_at_the_third_story(wire, others, kind):
    for _ in range(3):
        assert not wire.alerts
        wire.story(39, *PAIR, *others)
    assert kinds(wire) == [kind]


@pytest.mark.parametrize(("subject", "alerts"), [("deal", 1), ("lawsuit", 2)])
def test_the_same_names_alert_again_only_for_another_subject(wire, subject, alerts):
    for _ in range(3):
        wire.story(39, *PAIR)
    for number in range(5):
        first, second = (
            linking(f"{name} {number}.", name, "Tom Hale", words=[subject]) for name in PAIR
        )
        sentences, names = first.sentences + second.sentences, first.names | second.names
        article = replace(first, sentences=sentences, names=names)
        report = Report(f"follow-up {number}", 24 * wire.day(40), article)
        wire.note(wire.network.learn_one(report, wire.options))
    assert len(kinds(wire)) == alerts


def test_a_pair_that_is_always_in_the_news_can_surge():
    assert kinds(steady([40], a_day=12, wire=steady(range(40)))) == ["surge"]


def test_a_new_reason_at_the_old_rate_is_a_change_of_type():
    wire = steady(range(40, 44), 2, ["lawsuit"], steady(range(40), 2))
    assert kinds(wire) == ["type_change"]
    assert wire.alerts[0].label == "lawsuit"


def test_a_gap_a_quiet_weekend_and_a_backfill_raise_nothing():
    wire = steady(range(130, 136), wire=steady(range(40)))
    wire.story(137, *PAIR)
    steady([138], wire=wire)
    for _ in range(6):
        steady([138], wire=wire)
    for day in range(112, 128):
        wire.story(day, "Tom Hale", "Ida Moss")
    assert wire.alerts == []


def test_the_baseline_survives_a_gap(wire):
    for _ in range(5):
        wire.story(200, *PAIR)
    assert kinds(wire) == ["new_relation"]


@pytest.mark.parametrize(
    ("watch", "stories"),
    [
        ({"entity": "ann reed"}, 1),
        ({"pair": ["Eva Lund", "Ann Reed"], "stories": 2}, 2),
        ({"topic": "Deal"}, 1),
    ],
)
def test_a_watch_fires_once_from_the_first_story(watch, stories):
    wire = Wire(watches=[Watch(**watch)])
    wire.story(0, "Tom Hale", "Ida Moss", words=["fire"])
    for number in range(6):
        assert len(wire.alerts) == (number >= stories)
        wire.story(0, *PAIR)
    assert [(alert.kind, *alert.entities) for alert in wire.alerts] == [("watch", *PAIR)]


def test_a_kill_retracts_an_alert_long_after_its_development_is_over(wire):
    for _ in range(3):
        wire.story(39, *PAIR)
    wire.quiet(range(40, 56))
    assert (wire.statuses(), wire.network.developments.open) == (["firing", "resolved"], [])
    wire.kill(wire.alerts[0].quotes[0].story_id)
    assert wire.statuses() == ["firing", "resolved", "retracted"]
    assert wire.alerts[-1].number == wire.alerts[0].number


@pytest.mark.parametrize("quote", [0, 1])
@pytest.mark.parametrize(
    ("before", "after", "is_retracted"),
    [("90 million", "9 million", True), ("twelve", "two", True), ("twelve", "12", False)],
)
def test_no_alert_goes_on_quoting_a_corrected_figure(wire, quote, before, after, is_retracted):
    for ending in ("today", "in town", "at last"):
        wire.story(39, *PAIR, text=f"They agreed on {before} {ending}.")
    story_id = wire.alerts[0].quotes[quote].story_id
    wire.story(39, *PAIR, text=f"They have agreed on {after}.", story_id=story_id)
    assert ("retracted" in wire.statuses()) == is_retracted

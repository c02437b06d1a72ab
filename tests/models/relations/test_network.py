from itertools import count

import pytest

from tests.stories import linking
from wirelens.models.relations.network import Network

PAIR = ("Ann Reed", "Eva Lund")


class Wire:
    """A network, fed ten unrelated stories a day, and all that it has said."""

    def __init__(self):
        self.network, self.numbers = Network(), count()
        self.edges, self.alerts = {}, []

    def note(self, changes):
        self.edges |= {edge.pair: edge for edge in changes.edges}
        self.alerts += changes.alerts

    def story(self, day, *names, text=None, story_id=None, source=None):
        story_id = story_id or f"story {next(self.numbers)}"
        article = linking(text or f"Sentence of {story_id}.", *names)
        self.note(self.network.learn_one(story_id, 20_000 + day, article, source))
        return story_id

    def quiet(self, days):
        for day in days:
            for _ in range(10):
                self.story(day, f"Nobody{next(self.numbers)}")

    def statuses(self):
        return [alert.status for alert in self.alerts]


@pytest.fixture
def wire():
    wire = Wire()
    wire.quiet(range(40))
    return wire


def test_one_alert_for_a_development_then_it_resolves_and_the_edge_ends(wire):
    stories = [wire.story(39, *PAIR, "Tom Hale") for _ in range(8)]
    (alert,) = wire.alerts
    assert sorted(alert.entities) == [*PAIR, "Tom Hale"]
    assert alert.account.label == "deal"
    assert {quote.story_id for quote in alert.account.quotes} <= set(stories)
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


def test_a_syndicated_sentence_counts_once(wire):
    for _ in range(8):
        wire.story(39, *PAIR, text="The same sentence.")
    assert (wire.alerts, wire.edges) == ([], {})


def test_the_publisher_is_not_an_entity(wire):
    for _ in range(8):
        wire.story(39, "Ann Reed", "Daily Gull", source="The Daily Gull")
    assert wire.edges == {}


def test_a_surname_alone_joins_its_usual_owner(wire):
    for _ in range(4):
        wire.story(39, "Ann Reed", "Reed")
    for _ in range(4):
        wire.story(39, "Reed", "Eva Lund")
    assert list(wire.edges) == [PAIR]


def test_kills_retract_the_alert_and_end_the_edge(wire):
    for story_id in [wire.story(39, *PAIR) for _ in range(4)]:
        wire.note(wire.network.revert(story_id))
    assert wire.statuses() == ["firing", "retracted"]
    assert wire.edges[PAIR].strength == 0


def test_a_correction_replaces_its_sentence_without_a_second_alert(wire):
    for story_id in [wire.story(39, *PAIR) for _ in range(4)]:
        wire.story(39, *PAIR, text=f"Corrected {story_id}.", story_id=story_id)
    assert wire.statuses() == ["firing"]
    assert all(q.sentence.startswith("Corrected") for q in wire.edges[PAIR].account.quotes)


@pytest.mark.parametrize("wrong_day", [-4000, 4000])
def test_one_wrong_date_neither_empties_nor_freezes_the_window(wire, wrong_day):
    for _ in range(4):
        wire.story(39, *PAIR)
    wire.story(wrong_day, "Tom Hale")
    wire.quiet([40])
    assert wire.edges[PAIR].stories == 4
    wire.quiet(range(41, 72))
    assert wire.edges[PAIR].strength == 0


def test_an_earlier_archive_is_followed_in_the_end(wire):
    wire.quiet(range(-900, -860))
    for _ in range(4):
        wire.story(-861, *PAIR)
    assert wire.edges[PAIR].stories == 4

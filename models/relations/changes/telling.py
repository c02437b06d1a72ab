"""What the stories behind a change say."""

from dataclasses import dataclass

from wirelens.models.relations.acts import acts_in
from wirelens.models.relations.changes.period import Period
from wirelens.models.relations.changes.ranking import telling_stories
from wirelens.models.relations.changes.relations import Change
from wirelens.models.relations.entities.mentions import pair_key
from wirelens.models.relations.entities.said import Said
from wirelens.models.relations.evidence import NO_LABEL, QUOTES, Quote, account_of
from wirelens.models.relations.network import Network


@dataclass(frozen=True)
class Telling:
    """A label, with the statement that gives it if there is one, whose sentence is quoted first."""

    label: str
    statement: Said | None
    quotes: list[Quote]


def telling_of(change: Change, network: Network, period: Period) -> Telling:
    """From the period's own stories, which may be on another subject than the relation's usual."""
    stories, links = telling_stories(change, period), network.window.linking.get(change.pair, {})
    if not stories:
        return _remembered(change, network, period)
    account = account_of({s.story_id: links[s.story_id] for s in stories}, network.window)
    return _telling(account.label, acts_in(stories, change.pair)[1], account.quotes)


def _remembered(change: Change, network: Network, period: Period) -> Telling:
    """The stories have left the window, but the history has quoted some."""
    history, course = network.history, network.courses.pairs[pair_key(change.pair)]
    for pair in (change.pair, *course.former):
        for point in reversed(history.of(pair)):
            if point.strength and point.day <= period.end // 24:
                edge = history.edge(pair, point)
                label = point.label if edge.quotes else NO_LABEL  # or it has killed stories' words
                return _telling(label, edge.main, edge.quotes)
    return Telling(NO_LABEL, None, [])


def _telling(words: str, said: Said | None, quotes: list[Quote]) -> Telling:
    if said is None or said.action == "works_for":  # a post that is held is not what changed
        return Telling(words, None, quotes)
    others = [quote for quote in quotes if quote.story_id != said.story_id]
    return Telling(said.label, said, [Quote(said.story_id, said.sentence), *others][:QUOTES])

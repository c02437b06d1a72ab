"""What in a story is news for each watch."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from wirelens.models.relations.entities.mentions import OPENING, Link, Mentions, Pair, pair_of
from wirelens.models.relations.entities.said import Said
from wirelens.models.text.name_search import finds
from wirelens.models.watch import Watch


@dataclass(frozen=True)
class Hit:
    """The pairs of one story that one watch asks for; the one that tells most comes first."""

    key: str
    """The watch, and the action where it names some. Each key hears of each pair once."""
    pairs: list[Pair]
    stories: int
    """How many it takes."""
    statement: Said | None = None
    """What a watch on actions has found."""


def hits_of(
    story: Mentions, watches: Iterable[Watch], entity_of: Callable[[str], str]
) -> Iterator[Hit]:
    """Pairs before single names, as the alert for a pair also tells of each of its names."""
    links = story.first_links()
    news = [said for said in story.statements if said.line]
    stated = [pair for said in news for pair in _pairs_of(said) if pair in links]
    ranked = list(dict.fromkeys([*stated, *links]))
    leading = [pair for pair in ranked if links[pair].position < OPENING or pair in stated]
    names = {name for pair in links for name in pair}
    on_names = (watch for watch in watches if not watch.thread)  # `breaking` tells of a thread
    for watch in sorted(on_names, key=lambda watch: -len(watch.names())) if links else ():
        wanted = [_meant(typed, entity_of(typed), names) for typed in watch.names()]
        if len(wanted) == 1:
            wanted[0] &= set(story.subjects)
        if not all(wanted):
            continue
        # Any sentence with both names of a watched pair is what was asked for, wherever it stands.
        found = (pair for pair in (ranked if watch.pair else leading) if _has(pair, wanted))
        pairs = [pair for pair in found if _is_on(watch.topic, pair, story)]
        key = watch.model_dump_json(exclude_defaults=True)
        if pairs and not watch.actions:
            # The rest of a story's pairs would make news of each spokesman in a follow-up.
            first = [pair for pair in pairs if links[pair] is links[pairs[0]]]
            yield Hit(key, [pair for pair in pairs if pair in stated] or first, watch.stories)
        for said in (said for said in news if watch.actions and watch.allows(said.action)):
            if acting := [pair for pair in _pairs_of(said) if pair in pairs]:
                yield Hit(f"{key} {said.action}", acting, watch.stories, said)


def _pairs_of(said: Said) -> list[Pair]:
    return [pair_of(*names) for names in combinations(said.entities, 2)]


def _meant(typed: str, known: str, names: Iterable[str]) -> set[str]:
    return {name for name in names if name == known or finds(typed, name)}


def _has(pair: Pair, wanted: list[set[str]]) -> bool:
    """A watch with several parts needs them all, and the two of a pair are two entities."""
    ends = any(
        all(name in names for name, names in zip(order, wanted, strict=False))
        for order in (pair, pair[::-1])
    )
    return ends and all(names & set(pair) for names in wanted)


def _is_on(topic: str | None, pair: Pair, story: Mentions) -> bool:
    if topic is None or topic.casefold() in story.keywords:
        return True
    return any(_uses(link, topic) for link in story.links if pair in link.pairs())


def _uses(link: Link, topic: str) -> bool:
    pattern = rf"(?<!\w){re.escape(topic)}(?!\w)"
    return topic.casefold() in link.words or bool(re.search(pattern, link.sentence, re.IGNORECASE))

"""Which of a story's pairs are on the watchlist."""

import re
from collections.abc import Callable, Iterable

from wirelens.models.relations.entities.mentions import Link, Mentions, Pair
from wirelens.models.watch import Watch


def watched_pairs(
    story: Mentions, watches: Iterable[Watch], entity_of: Callable[[str], str]
) -> dict[Pair, int]:
    """Each with the number of stories that it takes. A watch with several parts needs them all."""
    needed: dict[Pair, int] = {}
    for watch in watches:
        names = {entity_of(name) for name in watch.names()}
        for link in (link for link in story.links if _is_about(link, story, watch.topic)):
            for pair in link.pairs():
                if names.issubset(pair):
                    needed[pair] = min(watch.stories, needed.get(pair, watch.stories))
    return needed


def _is_about(link: Link, story: Mentions, topic: str | None) -> bool:
    if topic is None or topic.casefold() in (*link.words, *story.keywords):
        return True
    return re.search(rf"(?<!\w){re.escape(topic)}(?!\w)", link.sentence, re.IGNORECASE) is not None

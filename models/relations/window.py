"""The stories of the last days, indexed by entity and by pair."""

from collections import Counter
from dataclasses import dataclass, field

from wirelens.models.bounds import subtract
from wirelens.models.relations.mentions import Link, Mentions, Pair

DAYS = 30
MAX_STORIES = 20_000


@dataclass
class Window:
    stories: dict[str, Mentions] = field(default_factory=dict)
    """In order of arrival."""

    def __post_init__(self) -> None:
        self.naming: dict[str, set[str]] = {}
        self.linking: dict[Pair, dict[str, Link]] = {}
        self.per_day: Counter[int] = Counter()
        self.per_word: Counter[str] = Counter()
        for story in self.stories.values():
            self._index(story)

    def update(self, story: Mentions) -> list[Pair]:
        """Add a story, and return the pairs whose stories changed."""
        changed = self.revert(story.story_id)
        if len(self.stories) >= MAX_STORIES:
            changed += self.revert(next(iter(self.stories)))
        self.stories[story.story_id] = story
        return changed + self._index(story)

    def revert(self, story_id: str) -> list[Pair]:
        """Take a story out, and return the pairs that it linked."""
        story = self.stories.pop(story_id, None)
        if story is None:
            return []
        for entity in story.entities:
            self.naming[entity].remove(story_id)
            if not self.naming[entity]:
                del self.naming[entity]
        pairs = list(story.first_links())
        for pair in pairs:
            del self.linking[pair][story_id]
            if not self.linking[pair]:
                del self.linking[pair]
        subtract(self.per_day, {story.day: 1})
        subtract(self.per_word, Counter(story.words()))
        return pairs

    def expire(self, today: int) -> None:
        for story in [s for s in self.stories.values() if s.day <= today - DAYS]:
            self.revert(story.story_id)

    def reports(self, pair: Pair) -> dict[str, Link]:
        """The stories that link a pair, in order of arrival. A repeated sentence counts once."""
        first: dict[str, tuple[str, Link]] = {}
        for story_id, link in self.linking.get(pair, {}).items():
            first.setdefault(link.sentence, (story_id, link))
        return dict(first.values())

    def _index(self, story: Mentions) -> list[Pair]:
        for entity in story.entities:
            self.naming.setdefault(entity, set()).add(story.story_id)
        links = story.first_links()
        for pair, link in links.items():
            self.linking.setdefault(pair, {})[story.story_id] = link
        self.per_day[story.day] += 1
        self.per_word.update(story.words())
        return list(links)

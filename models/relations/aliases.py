"""One display name for each entity, learned from how the wire's own stories shorten names."""

from collections import Counter, OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field

from wirelens.models.bounds import remember
from wirelens.models.text.article import NameKind
from wirelens.models.text.short_forms import expansions, full_names, name_key

MAX_NAMES = 100_000
_MAX_MEANINGS = 6
_MIN_STORIES = 3
_MIN_SHARE_SHORT = 0.3
_MIN_SHARE_AGREEING = 0.8
_HALVING_STORIES = 200


@dataclass
class Usage:
    display: str
    stories: int = 0
    meanings: Counter[str] = field(default_factory=Counter)
    """The full names that stories used this one as short for."""

    def update(self, meaning: str | None) -> None:
        self.stories += 1
        if meaning:
            self.meanings[meaning] += 1
        if len(self.meanings) > _MAX_MEANINGS:
            self.meanings = Counter(dict(self.meanings.most_common(_MAX_MEANINGS)))
        if self.stories >= _HALVING_STORIES:  # a surname passes to whoever is in the news
            self.stories //= 2
            self.meanings = +Counter({name: n // 2 for name, n in self.meanings.items()})

    def usual_meaning(self) -> str | None:
        for meaning, count in self.meanings.most_common(1):
            agreeing = _MIN_SHARE_AGREEING * self.meanings.total()
            if count >= max(_MIN_STORIES, _MIN_SHARE_SHORT * self.stories, agreeing):
                return meaning
        return None


@dataclass
class Aliases:
    usage: OrderedDict[str, Usage] = field(default_factory=OrderedDict)

    def learn_one(self, names: Mapping[str, NameKind]) -> None:
        for name, full in full_names(names).items():
            usage = self.usage.get(name_key(name)) or Usage(name)
            usage.update(self._display(full) if full != name else None)
            remember(self.usage, name_key(name), usage, MAX_NAMES)

    def predict_one(self, names: Mapping[str, NameKind]) -> dict[str, str]:
        """Each name's entity. A surname that two people in the story could own is left out."""
        options = expansions(names)
        entities = {}
        for name, full in full_names(names).items():
            entity = self._entity(full)
            candidates = [self._entity(longer) for longer in options[name]]
            if full != name or not candidates or entity in candidates:
                entities[name] = entity
        return entities

    def _entity(self, name: str) -> str:
        usage = self.usage.get(name_key(name))
        return (usage and usage.usual_meaning()) or self._display(name)

    def _display(self, name: str) -> str:
        usage = self.usage.get(name_key(name))
        return usage.display if usage else name

"""The votes on one name: how it is spelled, and what it is short for."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from wirelens.models.relations.entities.spellings import is_better

_MAX_MEANINGS, MAX_FORMER = 6, 3
MIN_STORIES = 2
_MIN_SHARE_SHORT = 0.3
_MANY_STORIES, _MIN_SHARE_OF_MANY = 5, 0.1
_TO_ADOPT, _TO_KEEP, _TO_RESPELL = 0.8, 0.55, 0.66
_HALVING_STORIES = 100
_SHORT_FOR_EACH_PLACE = 2


@dataclass
class Usage:
    """How the wire has used one name, in all its spellings."""

    display: str
    stories: int = 0
    meanings: Counter[str] = field(default_factory=Counter)
    """The full names that stories used this one as short for."""
    meaning: str | None = None
    """The one that it stands for when a story does not say."""
    is_person: bool = False
    initials: list[str] = field(default_factory=list)
    """The first two middle initials that this name has come with."""

    as_place: int = 0
    """The stories in which it was a place. A town or a country is not the person of that name."""
    is_guessed: bool = False
    """No story's body has spelled it yet."""
    former: list[str] = field(default_factory=list)
    """The spellings that were shown before this one."""
    variants: Counter[str] = field(default_factory=Counter)
    """The stories that spelled it otherwise than it is shown."""
    bearers: list[str] = field(default_factory=list)
    """The keys of the first two full names that could be shortened to it."""

    def copy(self) -> Self:
        return replace(
            self,
            meanings=self.meanings.copy(),
            variants=self.variants.copy(),
            initials=self.initials.copy(),
            former=self.former.copy(),
            bearers=self.bearers.copy(),
        )

    def spell(self, name: str) -> None:
        """Take note of how a story's body writes it."""
        if self.is_guessed or is_better(name, self.display):
            self._show(name)
        self.is_guessed = False

    def vote(self, name: str) -> None:
        """Only a clear majority changes the spelling, since each change ends and remakes edges."""
        if name == self.display or is_better(self.display, name):
            return
        self.variants[name] += 1
        if self.variants[name] > max(MIN_STORIES, _TO_RESPELL * self.stories):
            self._show(name)
        self.variants = Counter(dict(self.variants.most_common(MAX_FORMER)))

    def _show(self, name: str) -> None:
        if name != self.display:
            former = [old for old in (*self.former, self.display) if old != name]
            self.former = former[-MAX_FORMER:]
            self.display, self.variants = name, Counter()

    def respell(self, display: Callable[[str], str]) -> None:
        """Keep the votes for a full name together when its spelling changes."""
        votes, self.meanings = self.meanings, Counter()
        for meaning, count in votes.items():
            self.meanings[display(meaning)] += count
        self.meaning = self.meaning and display(self.meaning)

    def update(self, meaning: str | None, *, is_place: bool) -> None:
        """A person's surname always stands for someone. Another name may be whole as it is."""
        is_surname = self.is_person and " " not in self.display
        self.stories += 1
        self.as_place += is_place
        if meaning:
            self.meanings[meaning] += 1
        if len(self.meanings) > _MAX_MEANINGS:
            self.meanings = Counter(dict(self.meanings.most_common(_MAX_MEANINGS)))
        if self.stories >= _HALVING_STORIES:  # a surname passes to whoever is in the news
            self.stories, self.as_place = self.stories // 2, self.as_place // 2
            self.meanings, self.variants = _halved(self.meanings), _halved(self.variants)
        for meaning, count in self.meanings.most_common(1):
            agreement = count / self.meanings.total()
            share = _MIN_SHARE_SHORT if count < _MANY_STORIES else _MIN_SHARE_OF_MANY
            needed = max(MIN_STORIES, 0 if is_surname else share * self.stories)
            if count < _SHORT_FOR_EACH_PLACE * self.as_place:
                self.meaning = None
            elif count >= needed and agreement >= _TO_ADOPT:
                self.meaning = meaning
            elif meaning != self.meaning or agreement < _TO_KEEP:
                self.meaning = None

    def is_contested(self) -> bool:
        shortens = self.meanings.total() >= _MIN_SHARE_SHORT * self.stories
        return shortens and len(self.meanings) > 1 and not self.meaning


def _halved(counts: Counter[str]) -> Counter[str]:
    return +Counter({name: count // 2 for name, count in counts.items()})

"""One display name for each entity, learned from how the wire's own stories shorten names."""

import re
from collections import Counter, OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from wirelens.models.bounds import remember
from wirelens.models.relations.entities.spellings import identity_key, is_better, spelling_key
from wirelens.models.text.article import Article, NameKind
from wirelens.models.text.name_words import GIVEN_NAMES
from wirelens.models.text.short_forms import expansions, full_names, name_key

MAX_NAMES = 50_000
_MAX_MEANINGS, _MAX_FORMER = 6, 3
_MIN_STORIES = 2
_MIN_SHARE_SHORT = 0.3
_MANY_STORIES, _MIN_SHARE_OF_MANY = 5, 0.1
_TO_ADOPT, _TO_KEEP, _TO_RESPELL = 0.8, 0.55, 0.66
_HALVING_STORIES = 100
_SHORT_FOR_EACH_PLACE = 2
_NATIONAL_BODY = re.compile(r"U\.?S\.? ((?:Federal|Department) .+|.+ Department|\S+ \S+ .+)")
"""Long enough to be no other country's, as a "Treasury" or a "Supreme Court" may be."""
_FIRST_INITIAL = re.compile(r"[A-Z]\.")
_INITIALS = re.compile(r"(?<=\w\w) (?:[A-Z]\. ?)+(?=\w\w)")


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
        if self.variants[name] > max(_MIN_STORIES, _TO_RESPELL * self.stories):
            self._show(name)
        self.variants = Counter(dict(self.variants.most_common(_MAX_FORMER)))

    def _show(self, name: str) -> None:
        if name != self.display:
            former = [old for old in (*self.former, self.display) if old != name]
            self.former = former[-_MAX_FORMER:]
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
            needed = max(_MIN_STORIES, 0 if is_surname else share * self.stories)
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


@dataclass
class Aliases:
    """Learns which spellings stand for one entity."""

    usage: OrderedDict[str, Usage] = field(default_factory=OrderedDict)
    """By `identity_key`."""

    def __post_init__(self) -> None:
        """An older table has finer keys. Of its entries that are now one, the most used stays."""
        table: OrderedDict[str, Usage] = OrderedDict()
        for usage in self.usage.values():
            if other := table.pop(key := identity_key(usage.display), None):
                other, usage = sorted((usage, other), key=lambda each: each.stories)
                usage.former = [*usage.former, *other.former, other.display][-_MAX_FORMER:]
            table[key] = usage
        self.usage = table

    def learn_one(
        self, names: Mapping[str, NameKind], defined: Mapping[str, str], *, is_flash: bool = False
    ) -> None:
        """`defined` has the tickers and acronyms that the story itself explains.

        The case and the kinds of a flash's names may be guesses, so it teaches nothing else.
        """
        if is_flash:
            for name in names:
                self._usage(self._plain(name), is_guess=True)
            return
        for name in names:
            if initials := _INITIALS.search(name):
                seen = self._usage(_INITIALS.sub(" ", name)).initials
                seen[:] = list(dict.fromkeys([*seen, name_key(initials[0]).replace(" ", "")]))[:2]
        # The tagger often takes a surname for a place, and an acronym may well stand for one.
        surnames = {n.split()[-1] for n, kind in names.items() if kind == "person"}
        places = {n for n, kind in names.items() if kind == "place" and not n.isupper()} - surnames
        for name, full in (full_names(names) | dict(defined)).items():
            plain, full = self._plain(name), self._plain(full)
            usage = self._usage(plain)
            usage.is_person = names.get(name) == "person"
            is_short = identity_key(full) != identity_key(usage.display)
            usage.respell(self.display)
            usage.update(self.display(full) if is_short else None, is_place=name in places)
            usage.vote(plain)
            if not is_short and " " in full and name not in places:
                self._note_bearer(full, is_person=usage.is_person)

    def predict_one(
        self, names: Mapping[str, NameKind], defined: Mapping[str, str], given: Mapping[str, str]
    ) -> dict[str, str]:
        """Each name's entity. A surname that two people could own is left out."""
        options = expansions(names)
        entities = {}
        for name, full in (full_names(names) | dict(defined)).items():
            entity = given.get(spelling_key(name)) or self.entity(full, given)
            candidates = [self.entity(longer, given) for longer in options.get(name, ())]
            usage = self._find(name)
            is_clear = entity in candidates if candidates else not (usage and usage.is_contested())
            if full != name or is_clear or spelling_key(name) in given:
                entities[name] = entity
        return entities

    def entity(self, name: str, given: Mapping[str, str]) -> str:
        """`given` is the user's own table, by spelling key, and outranks what was learned."""
        if spelling_key(name) not in given:
            name = self._plain(name)
            usage = self._find(name)
            name = self.display((usage and (usage.meaning or self._only_bearer(usage))) or name)
        return given.get(spelling_key(name), name)

    def renames(self, entities: Mapping[str, str], given: Mapping[str, str]) -> dict[str, str]:
        """What a story's names may have been shown as before, each with its entity of today."""
        found = filter(None, map(self._find, [*entities, *entities.values()]))
        earlier = [*map(self.display, entities), *(old for usage in found for old in usage.former)]
        return {old: new for old in earlier if (new := self.entity(old, given)) != old}

    def display(self, name: str) -> str:
        usage = self._find(name)
        return usage.display if usage else name

    def is_known(self, name: str) -> bool:
        usage = self._find(name)
        return usage is not None and usage.stories > 0 and not usage.is_contested()

    def is_place(self, name: str) -> bool:
        usage = self._find(name)
        return usage is not None and 2 * usage.as_place > usage.stories

    def _note_bearer(self, name: str, *, is_person: bool) -> None:
        """A person is known by the last word, and a firm by the first."""
        usage = self._usage(name.split()[-1 if is_person else 0].rstrip(","))
        if len(usage.bearers) < 2 and identity_key(name) not in usage.bearers:
            usage.bearers.append(identity_key(name))

    def _only_bearer(self, surname: Usage) -> str | None:
        """One who is in the news, and whose surname no other person, firm or place has had."""
        is_surname = surname.is_person and surname.display.lower() not in GIVEN_NAMES
        if not is_surname or surname.as_place or len(surname.bearers) != 1:
            return None
        bearer = self.usage.get(surname.bearers[0])
        if not bearer or not bearer.is_person or set(surname.meanings) - {bearer.display}:
            return None
        return bearer.display if bearer.stories >= _MIN_STORIES else None

    def _plain(self, name: str) -> str:
        """Without middle initials, until the wire shows two people who differ only in those, and
        without a middle name, a first initial or a country where the wire also does without."""
        plain, words = _INITIALS.sub(" ", name), name.split()
        if plain != name:
            usage = self._find(plain)
            return name if usage and len(usage.initials) > 1 else plain
        if body := _NATIONAL_BODY.fullmatch(name):
            return body[1] if self.is_known(body[1]) else name
        if len(words) != 3 or not words[1].istitle():
            return name
        plain = " ".join(words[1:] if _FIRST_INITIAL.fullmatch(words[0]) else words[::2])
        usage = self._find(plain)
        return plain if usage and usage.is_person and usage.stories > 1 else name

    def _find(self, name: str) -> Usage | None:
        return self.usage.get(identity_key(name))

    def _usage(self, name: str, *, is_guess: bool = False) -> Usage:
        usage = self._find(name) or Usage(name, is_guessed=is_guess)
        if not is_guess:
            usage.spell(name)
        remember(self.usage, identity_key(name), usage, MAX_NAMES)
        return usage


def newsworthy_names(article: Article, source: str | None) -> dict[str, NameKind]:
    """Without the publisher, which names itself beside everyone whom it quotes."""
    own = set(re.findall(r"\w+", (source or "").casefold()))
    return {
        name: kind
        for name, kind in article.names.items()
        if not own.issuperset(re.findall(r"\w+", name.casefold())) or kind == "place"
    }

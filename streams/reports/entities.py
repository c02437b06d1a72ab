"""From a name as someone typed it to the desk's entities."""

import re
from collections.abc import Container
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

from wirelens.models.relations.entities.mentions import pair_from
from wirelens.models.relations.entities.spellings import identity_key, spelling_key
from wirelens.models.relations.network import Network
from wirelens.models.text.name_search import finds, handles, same_name
from wirelens.streams.errors import UsageError
from wirelens.streams.journal.question import MAX_NAME_LETTERS, Question
from wirelens.streams.journal.reader import Journal

_CHOICES, _STORIES, _ACRONYM = 6, 50, 4


@dataclass(frozen=True)
class _Fits:
    """The entities that a typed name may mean, the most named first."""

    whole: list[str]
    """It is their name, in some spelling, or an acronym or a ticker that the wire has explained."""
    partial: list[str]
    """It is a part of theirs. The one that the wire mostly means by it comes first."""


def entity_of(
    network: Network, typed: str, related: Container[str] = (), journal: Journal | None = None
) -> str:
    """A part of a name that fits several entities is refused, with the choices.

    `related` are those that have a relation on the day in question.
    """
    if not typed.strip() or len(typed) > MAX_NAME_LETTERS:
        raise UsageError(f"a name has from 1 to {MAX_NAME_LETTERS:,} letters")
    if typed in related:
        return typed
    known, typed = _known(network), " ".join(typed.split())
    fits = _fits(network, typed, known)
    # A surname that the wire could not place, or only later, is an entity too, but hardly meant.
    for entity in fits.whole[:1]:
        bearers = [known[one] for one in fits.partial if one.endswith(f" {entity}")]
        is_outshone = len(bearers) > bool(known[entity]) and max(bearers) > known[entity]
        if entity in related or network.aliases.is_place(entity) or not is_outshone:
            return entity
    literal = [one for one in fits.partial if _has_words(one, typed)]
    fitting = literal or fits.partial or _in_journal(typed, journal)
    is_usual = fitting[:1] == [network.aliases.entity(typed, {})]
    rivals = [one for one in fitting[1:] if not is_usual or known.get(one, 0) > 1]
    if fitting and not rivals:
        return fitting[0]
    near = fitting[:_CHOICES] or get_close_matches(typed, known)
    advice = f"; try {' or '.join(map(repr, near))}" if near else ""
    raise UsageError(f"{'several entities are' if fitting else 'no entity is'} {typed!r}{advice}")


def suggestions(network: Network, typed: str, limit: int) -> list[str]:
    """Whole names and aliases first, then names of which it is a part, then any with its text."""
    known, typed = _known(network), " ".join(typed.split())
    fits = _fits(network, typed, known) if typed else _Fits([], [])
    holding = (name for name in known if typed.casefold() in name.casefold())
    meant = sorted([*fits.whole, *fits.partial], key=lambda name: not known[name])
    return list(dict.fromkeys([*meant, *islice(holding, limit)]))[:limit]


def _known(network: Network) -> dict[str, int]:
    """With how many stories of the window name each, the most first."""
    counts = {name: len(families) for name, families in network.window.naming.items()}
    linked = {entity for key in network.history.points for entity in pair_from(key)}
    counts |= dict.fromkeys(sorted(linked - counts.keys()), 0)
    return dict(sorted(counts.items(), key=lambda item: -item[1]))


def _fits(network: Network, typed: str, known: dict[str, int]) -> _Fits:
    usual, key = network.aliases.entity(typed, {}), identity_key(typed)
    words, parts = set(spelling_key(typed).split()), handles(typed)
    whole, partial = [], []
    for name in known:
        letters = re.sub(r"\W", "", spelling_key(name) + name.casefold())
        # Reading a name is too slow for all of them, at each key that is typed.
        is_near = any(part in letters for part in (*parts, *words))
        is_near = is_near or len(name) <= _ACRONYM or network.aliases.is_place(name)
        if identity_key(name) == key or (is_near and same_name(typed, name)):
            whole.append(name)
        elif is_near and (finds(typed, name) or _has_words(name, typed)):
            partial.append(name)
    if usual in known and usual not in whole and not _has_words(usual, typed):
        whole.append(usual)
    whole.sort(key=lambda name: -known[name])
    return _Fits(whole, sorted((n for n in partial if n not in whole), key=lambda n: n != usual))


def _has_words(name: str, typed: str) -> bool:
    words = set(spelling_key(typed).split())
    is_word = typed.casefold() in name.casefold().split()
    return is_word or (bool(words) and words <= set(spelling_key(name).split()))


def _in_journal(typed: str, journal: Journal | None) -> list[str]:
    """A name that has left the window, and was never in a relation, still has its timeline."""
    stories = islice(journal.stories(Question([typed])), _STORIES) if journal else ()
    names = list(dict.fromkeys(n for story in stories for n in story.names if finds(typed, n)))
    return [name for name in names if same_name(typed, name)][:1] or names

"""The names that came into the news in a period."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from wirelens.models.relations.alerts.severity import signs_of
from wirelens.models.relations.changes.period import Period
from wirelens.models.relations.entities.mentions import Mentions
from wirelens.models.relations.network import Network
from wirelens.models.text.name_search import same_party

_FEWEST, _ENOUGH = 2, 3


@dataclass(frozen=True)
class Newcomer:
    """A name, with how many of the period's stories name it, and the one that tells most."""

    name: str
    stories: int
    story: Mentions
    worth: float


def newcomers(network: Network, period: Period) -> Iterator[Newcomer]:
    """The most notable first. One that may be another spelling of an earlier name is left out."""
    naming: dict[str, dict[str, Mentions]] = {}
    earlier = set(network.courses.names)
    for story in network.window.stories.values():
        if period.time_of(story) < period.start:
            earlier.update(story.entities)
        elif period.has(story):
            for name in story.entities:
                naming.setdefault(name, {}).setdefault(story.family, story)
    fresh = (_newcomer(name, [*naming[name].values()]) for name in naming.keys() - earlier)
    was_seen = _recogniser(earlier)
    told: set[str] = set()
    for one in sorted(filter(None, fresh), key=lambda one: (-one.worth, one.name)):
        if one.story.story_id not in told and not was_seen(one.name):
            told.add(one.story.story_id)
            yield one


def _newcomer(name: str, stories: list[Mentions]) -> Newcomer | None:
    """A firm's results and its dividend are two stories, so two are news only with a grave act."""
    about = [story for story in stories if name in story.subjects and story.headline]
    if len(stories) < _FEWEST or not about:
        return None

    def gravity(story: Mentions) -> int:
        acts = (said for said in story.statements if name in (said.actor, said.target))
        return max((signs_of(0, said, [story]) for said in acts), default=0)

    grave = sum(map(gravity, about))
    if len(stories) < _ENOUGH and not grave:
        return None
    best = max(about, key=lambda story: (gravity(story), name.split()[0] in story.headline))
    return Newcomer(name, len(stories), best, len(about) + len(stories) / 2 + grave)


def _recogniser(names: set[str]) -> Callable[[str], bool]:
    by_word: dict[str, list[str]] = {}
    for name in names:
        for word in name.casefold().split():
            by_word.setdefault(word, []).append(name)

    def was_seen(name: str) -> bool:
        words = name.casefold().split()
        sharing = (old for word in {*words[:1], *words[-1:]} for old in by_word.get(word, ()))
        return any(same_party(name, old) for old in sharing)

    return was_seen

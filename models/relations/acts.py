"""What the stories of the window say that one end of a pair did to the other."""

from collections import defaultdict
from collections.abc import Iterable

from wirelens.models.relations.entities.mentions import Mentions, Pair
from wirelens.models.relations.entities.said import Said
from wirelens.models.relations.window import Window

MAX_STATEMENTS = 5
_FADING = 0.8
"""What a report of an act still counts once another story has said something of the pair."""
_VAGUE = 0.5
"""What a report counts if its act is of no known type."""


def acts_between(pair: Pair, window: Window) -> tuple[list[Said], Said | None]:
    return acts_in((window.stories[story_id] for story_id in window.linking.get(pair, ())), pair)


def acts_in(stories: Iterable[Mentions], pair: Pair) -> tuple[list[Said], Said | None]:
    """The latest report of each thing, the newest first; and the one that the pair is known for.

    That is the newest of the act that is most reported, so a deal is known by its latest stage.
    """
    telling = [
        between
        for story in sorted(stories, key=lambda story: story.hour)
        if (between := [said for said in story.statements if said.is_between(pair)])
    ]
    latest: dict[str, Said] = {}
    weights: defaultdict[str, float] = defaultdict(float)
    for age, between in enumerate(reversed(telling)):
        for said in between:
            latest.setdefault(said.news, said)
        for act, is_vague in {said.act: said.action == "other" for said in between}.items():
            weights[act] += _FADING**age * (_VAGUE if is_vague else 1)
    main = max(latest.values(), key=lambda said: weights[said.act], default=None)
    others = [said for said in latest.values() if said is not main][: MAX_STATEMENTS - 1]
    return [said for said in latest.values() if said is main or said in others], main

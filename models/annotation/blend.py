"""The default keywords: a logistic model over the story, the desk's habits and the picture."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from heapq import nlargest

import numpy as np
from scipy.special import expit

from wirelens.models.annotation.context_aia import context_aia
from wirelens.models.annotation.contexts import GENERAL, publisher
from wirelens.models.annotation.situation import Situation
from wirelens.models.annotation.story_words import FEATURES, lifts
from wirelens.models.online import OnlineWeights, Table

_PICTURE_WORDS = 15
_WEAKEST_PICTURE_WORD = 0.05
_UNSEEN_NEIGHBOURS = 0.1
_UNSEEN_CAPTIONS = 5
_LEARNING_RATE = 0.003


def blend(situation: Situation, table: Table) -> dict[str, float]:
    """A photo with no story has only its pixels, and the gallery is best at those."""
    look = situation.photo.look
    if look and not situation.priors:
        return situation.gallery.predict_one(look)
    chances = expit(table.scores(situation.weights["words"])).tolist()
    return dict(zip(table.items, chances, strict=True))


def blend_features(situation: Situation, story: Mapping[str, Mapping[str, float]]) -> Table:
    if not situation.priors:
        return Table.of([], [])
    memory, look, source = situation.memory, situation.photo.look, situation.photo.source
    ridge = situation.gallery.predict_one(look) if look else {}
    relevance = context_aia(situation) if look else {}
    seen = [w for w, s in ridge.items() if s >= _WEAKEST_PICTURE_WORD and situation.may_say(w)]
    words = list(
        dict.fromkeys([*situation.priors, *nlargest(_PICTURE_WORDS, seen, key=ridge.__getitem__)])
    )
    desk_lift = lifts(memory, situation.priors, {GENERAL: 1.0})
    source_lift = lifts(memory, situation.priors, {publisher(source): 1.0})
    context_lift = lifts(memory, situation.priors, situation.contexts)
    nearby = _neighbour_words(situation)
    own = memory.contexts.get(publisher(source))
    absent = dict.fromkeys(FEATURES, 0.0) | {"bias": 1.0}
    rows = [
        {
            **story.get(word, absent),
            "desk_lift": math.log(desk_lift.get(word, 1)),
            "source_lift": math.log(source_lift.get(word, 1)),
            "context_lift": math.log(context_lift.get(word, 1)),
            "source_share": math.sqrt(own.captions[word] / (len(own.slots) + _UNSEEN_CAPTIONS))
            if own
            else 0.0,
            "neighbours": math.sqrt(nearby[word]),
            "context_aia": math.sqrt(relevance.get(word, 0.0)),
            "ridge": math.sqrt(ridge.get(word, 0.0)),
        }
        for word in words
    ]
    return Table.of(words, rows)


def learn_words(model: OnlineWeights, table: Table, used: Collection[str]) -> None:
    if table.items:
        truth = np.array([word in used for word in table.items])
        model.step(table, expit(table.scores(model.weights)) - truth, _LEARNING_RATE)


def _neighbour_words(situation: Situation) -> defaultdict[str, float]:
    total = sum(weight for _, weight in situation.neighbours) + _UNSEEN_NEIGHBOURS
    shares: defaultdict[str, float] = defaultdict(float)
    for example, weight in situation.neighbours:
        for word in example.words:
            shares[word] += weight / total
    return shares

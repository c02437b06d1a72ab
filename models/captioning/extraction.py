"""The lead, and the sentence whose topics are nearest the photo's (Feng and Lapata, 2010)."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import jensenshannon
from scipy.stats import entropy

from wirelens.models.annotation.situation import Situation
from wirelens.models.arrays import Array
from wirelens.models.captioning.candidate import Candidate, whole_sentences

_MAX_SENTENCES = 80


def lead(situation: Situation) -> list[Candidate]:
    return whole_sentences(situation.photo, "lead")


def kl(situation: Situation) -> list[Candidate]:
    return _by_divergence(situation, "kl", entropy)


def js(situation: Situation) -> list[Candidate]:
    return _by_divergence(situation, "js", jensenshannon)


def _by_divergence(
    situation: Situation, method: str, divergence: Callable[[Array, Array], object]
) -> list[Candidate]:
    photo, mixed = situation.photo, situation.mixed
    sentences = whole_sentences(photo, method)[:_MAX_SENTENCES]
    if mixed is None:
        return sentences
    document = mixed.document(photo.article.word_counts(), photo.look)
    whole, *parts = mixed.topics.shares([document, *(Counter(s.draft.words) for s in sentences)])
    order = np.argsort(np.array([divergence(whole, part) for part in parts]), kind="stable")
    return [sentences[index] for index in order]

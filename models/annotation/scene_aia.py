"""Scene-AIA (Tariq, 2016, section 3.1): the relevance model under the photo's likely scenes.

Scenes grow by cluster expansion (section 3.1.2.4): a new photo joins one, and none is refitted.
"""

import math

from wirelens.models.annotation.relevance import relevant_words, with_general
from wirelens.models.annotation.situation import Situation

_TEMPERATURE = 0.05
_MEMBERS_COMPARED = 60


def scene_aia(situation: Situation) -> dict[str, float]:
    """Eq. 3.2 takes each scene at its closest member."""
    scenes: dict[str, float] = {}
    for slot in situation.nearest(_MEMBERS_COMPARED):
        for scene in situation.memory.contexts_of(slot, "scene"):
            scenes.setdefault(scene, math.exp(situation.similarity[slot] / _TEMPERATURE))
    return relevant_words(situation.memory, situation.similarity, with_general(scenes))

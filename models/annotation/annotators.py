"""The papers' annotators by name. Each gives words a score from 0 to 1."""

from collections.abc import Callable

from wirelens.models.annotation.context_aia import context_aia
from wirelens.models.annotation.multisc_aia import multisc_aia
from wirelens.models.annotation.scene_aia import scene_aia
from wirelens.models.annotation.situation import Situation
from wirelens.models.annotation.topic_words import mix_lda, txt_lda
from wirelens.models.annotation.tucker_aia import tucker_aia
from wirelens.models.methods import AnnotatorName

Annotator = Callable[[Situation], dict[str, float]]

ANNOTATORS: dict[AnnotatorName, Annotator] = {
    "scene-aia": scene_aia,
    "tucker-aia": tucker_aia,
    "multisc-aia": multisc_aia,
    "context-aia": context_aia,
    "txt-lda": txt_lda,
    "mix-lda": mix_lda,
}

"""The names by which settings choose a method. The first of each is the default."""

from typing import Literal

AnnotatorName = Literal[
    "blend", "scene-aia", "tucker-aia", "multisc-aia", "context-aia", "txt-lda", "mix-lda"
]
GroupingName = Literal["co-occurrence", "keyword", "topic"]
CaptionerName = Literal["composer", "lead", "kl", "js", "context-ext", "words", "phrases"]

"""The papers' captioners by name. Each gives its candidates, best first."""

from collections.abc import Callable

from wirelens.models.annotation.situation import Situation
from wirelens.models.captioning import abstraction, extraction
from wirelens.models.captioning.candidate import Candidate
from wirelens.models.captioning.context_ext import context_ext
from wirelens.models.methods import CaptionerName

CAPTIONERS: dict[CaptionerName, Callable[[Situation], list[Candidate]]] = {
    "lead": extraction.lead,
    "kl": extraction.kl,
    "js": extraction.js,
    "context-ext": context_ext,
    "words": abstraction.words,
    "phrases": abstraction.phrases,
}
UNCHECKED = ("words", "phrases")
"""These join pieces of different sentences, and may say what the story does not."""

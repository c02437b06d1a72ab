"""Which language a text is in. Its own words outrank a feed's label, which is often a default."""

import re
from collections.abc import Collection
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

_SAMPLE = 1500
_FEWEST_WORDS, _FEWEST_LETTERS = 8, 30
_OWN_SHARE = 0.25
_SURE = 0.99
_WORD = re.compile(r"[^\W\d_]+")
_UNSTATED = frozenset({"", "und", "mul", "zxx", "x"})


def foreign_language(
    text: str, stated: str | None, own: str, stop_words: Collection[str]
) -> str | None:
    """The language's code, or None if it is the pipeline's `own`, whose stop words are given."""
    words = _WORD.findall(text[:_SAMPLE])
    common = [
        word for word in words if word.islower() or (not word.isupper() and not word.istitle())
    ]
    stops = sum(word.lower() in stop_words and len(word) > 1 for word in words)
    if len(words) >= _FEWEST_WORDS and stops >= _OWN_SHARE * len(words):
        return None
    code = re.split("[-_ ,]", (stated or "").lower())[0]
    if code not in _UNSTATED and not code.startswith(own):
        return code[:12]
    # Names, capitals and figures mislead the classifier, and tables are made of them.
    is_prose = len(common) >= _FEWEST_WORDS and len(words) > 3 * len(
        re.findall(r"\d+", text[:_SAMPLE])
    )
    if (
        not is_prose
        and sum(letter > "\u036f" for word in words for letter in word) < _FEWEST_LETTERS
    ):
        return None
    found, chance = _classifier().classify(" ".join(words).lower())
    return str(found) if found != own and chance >= _SURE else None


@cache
def _classifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

"""What an export writes about one photo."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class PhotoWords:
    """A photo's caption, keywords and alt text, as they go out."""

    caption: str | None
    keywords: Sequence[str] = ()
    edited_alt_text: str | None = None
    """Empty where the editor wants none."""
    suggested_alt_text: str | None = None
    replaces: bool = True
    """Someone asked for this caption. If not, it goes only into a photo that has none."""
    usage_terms: str | None = None
    digital_source_type: str | None = None
    wrong_keywords: Sequence[str] = ()
    """They are taken out of those that the file has."""

    def alt_text(self, embedded: str | None = None) -> str | None:
        """A suggestion never replaces what a person wrote, in the file or since."""
        if self.edited_alt_text is not None:
            return self.edited_alt_text or None
        return embedded or self.suggested_alt_text


def without_wrong(keywords: Iterable[str], wrong: Iterable[str]) -> list[str]:
    """Each once, in its first spelling.

    >>> without_wrong(["Ferry", "cat", "ferry"], ["Cat"])
    ['Ferry']
    """
    kept: dict[str, str] = {}
    for word in keywords:
        kept.setdefault(word.casefold(), word)
    struck = set(map(str.casefold, wrong))
    return [word for folded, word in kept.items() if folded not in struck]

"""From the chances of single words to the keywords that an editor sees."""

from collections.abc import Mapping

from wirelens.models.text.article import Article
from wirelens.models.text.short_forms import full_names

KEYWORDS = 15
_CALENDAR = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may
    june july august september october november december jan. feb. aug. sept. oct. nov. dec.
    today yesterday tomorrow day week month year""".split()
)


def rank_keywords(chances: Mapping[str, float], article: Article) -> list[tuple[str, float]]:
    """Best first. A word of a name brings the whole name; dates say nothing of a picture."""
    whole = _whole_names(article)
    keywords: dict[str, float] = {}
    covered: set[str] = set()
    for word, chance in sorted(chances.items(), key=lambda item: (-item[1], item[0])):
        is_date = word in _CALENDAR and word not in whole
        if word not in covered and not is_date and len(keywords) < KEYWORDS:
            keyword = whole.get(word) or article.spellings.get(word, word)
            keywords.setdefault(keyword, chance)
            covered.update(keyword.lower().split())
    return list(keywords.items())


def _whole_names(article: Article) -> dict[str, str]:
    """For each word of a name, the name that the story uses it in first; an exact match wins."""
    whole: dict[str, str] = {}
    resolved = full_names(article.names)
    for name, full in resolved.items():
        for word in name.lower().split():
            if article.kinds.get(word) == "name":
                whole.setdefault(word, full)
    return whole | {name.lower(): full for name, full in resolved.items() if " " not in name}

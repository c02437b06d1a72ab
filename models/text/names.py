"""spaCy's entity spans as clean names of people, organisations and places."""

import re
from collections.abc import Iterator

from spacy.tokens import Span

from wirelens.models.text.article import NameKind

_KINDS: dict[str, NameKind] = {
    "PERSON": "person",
    "ORG": "organisation",
    "GPE": "place",
    "LOC": "place",
    "FAC": "place",
}
_TITLES = frozenset(
    """adm capt chairman chairwoman chancellor col congressman congresswoman dame dr gen gov
    governor judge justice leader lt maj mayor minister mr mrs ms president prof professor rep
    representative rev secretary sen senator sgt sir speaker""".split()
)
_COMPANY_FORM = re.compile(r"(?:,? (?:& )?(?:Inc|Corp|Co|Ltd|Plc|PLC|LLC|AG|NV|SA)\.?)+$")
_NOT_A_NAME = re.compile(r"^[RDI]-[A-Z]|[^\w .,&'’-]|--| - |\d{3}|^\w\.?$")
_POSSESSIVE = re.compile(r"['’]s?$")
_WORLD_ACRONYMS = {
    "EU": "European Union",
    "UK": "United Kingdom",
    "UN": "United Nations",
    "US": "United States",
    "USA": "United States",
}
_MAX_TOKENS = 9


def find_names(sentence: Span) -> Iterator[tuple[str, NameKind]]:
    for entity in sentence.ents:
        kind = _KINDS.get(entity.label_)
        if kind and len(entity) <= _MAX_TOKENS and (name := _clean(entity, kind)):
            yield name, kind


def _clean(entity: Span, kind: NameKind) -> str | None:
    span = _trim(entity, kind)
    if not any(token.tag_.startswith("NNP") for token in span):
        return None
    if len(span) == 1 and span.text.endswith(".") and span[0].norm_.istitle():
        return span[0].norm_  # spaCy knows "Conn." as Connecticut
    name = _COMPANY_FORM.sub("", _POSSESSIVE.sub("", span.text))
    name = _WORLD_ACRONYMS.get(name.replace(".", ""), name)
    if name.islower() or _NOT_A_NAME.search(name) or name.lower().rstrip(".") in _TITLES:
        return None
    return name


def _trim(entity: Span, kind: NameKind) -> Span:
    """Cut articles, titles, tickers and stray punctuation from the edges."""
    start, end = 0, len(entity)
    for index, token in enumerate(entity):
        if token.text[0] in "<(" or (kind == "person" and token.tag_ == "POS"):
            end = index
            break
        is_title = kind == "person" and token.lower_.rstrip(".") in _TITLES
        if is_title and index + 1 < len(entity):
            start = index + 1
    while start < end and (entity[start].is_punct or entity[start].tag_ == "DT"):
        start += 1
    while start < end and (entity[end - 1].is_punct or entity[end - 1].is_lower):
        if kind == "person" and entity[end - 1].is_alpha and not entity[end - 2].whitespace_:
            break  # the second half of a hyphenated given name
        end -= 1
    return entity[start:end]

"""Whether a caption's numbers and dates stand in the evidence."""

import re
from collections.abc import Sequence

from wirelens.models.text.article import MONTHS, WEEKDAYS
from wirelens.models.text.numbers import CARDINALS, TENS
from wirelens.models.writing.words import PREPOSITIONS, Word

_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth
    twentieth""".split()
_VALUES = {
    **CARDINALS,
    **{word: f"{value}th" for value, word in enumerate(_ORDINALS)},
    **{f"{word[:-1]}ieth": f"{tens}0th" for tens, word in enumerate(TENS, 3)},
}
_AMOUNT = re.compile(
    r"(dozen|hundred|thousand|[mb]illion|trillion)(s|th)?|tens|scores|half|twice|trio|duo|quartet"
)
_DAYS = {
    **{name[:3]: name for name in MONTHS + WEEKDAYS},
    **{name + ending: name for name in MONTHS + WEEKDAYS for ending in ("", "s")},
    "sept": "september",
    "tues": "tuesday",
    "thurs": "thursday",
}
_ALSO_PLAIN = frozenset("march may mays mar mars sat sun wed".split())
_TIMES = frozenset(
    """today yesterday tomorrow tonight morning afternoon evening noon midnight weekend week month
    year decade century summer autumn winter christmas easter""".split()
)


def is_calendar(words: Sequence[Word], at: int) -> bool:
    """A month or a weekday. People also march, and sat in the sun."""
    word = words[at]
    if word.key not in _ALSO_PLAIN:
        return word.key in _DAYS
    before, after = _key(words, at - 1), _key(words, at + 1)
    is_dated = before in ("in", "last", "next", "since", "early", "late") or after[:1].isdigit()
    return (word.has_capital and not word.is_first) or is_dated


def has_unsupported_date(words: Sequence[Word], evidence: Sequence[Sequence[Word]]) -> bool:
    return not _dates(words) <= {date for line in evidence for date in _dates(line)}


def has_unsupported_number(words: Sequence[Word], evidence: Sequence[Sequence[Word]]) -> bool:
    """A number must count the same thing there: "four years" is no evidence for "four men"."""
    known = {number for line in evidence for number in _numbers(line)}
    return not set(_numbers(words)) <= known | {("1", "another")}


def _dates(words: Sequence[Word]) -> set[str]:
    found = {_DAYS[word.key] for at, word in enumerate(words) if is_calendar(words, at)}
    for at, word in enumerate(words):
        before = _key(words, at - 1)
        if word.key in _TIMES or (word.key in ("spring", "fall") and before in ("in", "last")):
            found.add(word.key)
        if before in ("last", "next", "this") and (word.key in _TIMES or word.key in _DAYS):
            found.add(f"{before} {word.key}")
    return found


def _numbers(words: Sequence[Word]) -> list[tuple[str, str]]:
    """Each with what it counts: its month, or the word after it, or failing that the one before."""
    found = []
    for at, word in enumerate(words):
        if not (value := _value(word.key)):
            continue
        months = [n for n in (at - 1, at + 1) if _key(words, n) and is_calendar(words, n)]
        months = [n for n in months if _DAYS[words[n].key] in MONTHS]
        after = _key(words, at + 1) if words[at + 1 :] and words[at + 1].runs_on else ""
        is_open = not after or after in PREPOSITIONS
        if re.fullmatch(r"(19|20)\d\d", word.key) and (is_open or _key(words, at - 1) == "the"):
            found.append((value, "the year"))
        elif months:
            found.append((value.removesuffix("th"), _DAYS[words[months[0]].key]))
        else:
            counted = f"{_key(words, at - 1)} _ {after}" if is_open else _value(after) or after
            sign = re.sub(r"[^$€£¥]", "", word.gap)
            found.append((sign + value, counted.removesuffix("s")))
    return found


def _value(key: str) -> str | None:
    if key[:1].isdigit():
        return re.sub(r"(?<=\d)(st|nd|rd)$", "th", key.replace(",", ""))
    return key if _AMOUNT.fullmatch(key) else _VALUES.get(key)


def _key(words: Sequence[Word], at: int) -> str:
    return words[at].key if 0 <= at < len(words) else ""

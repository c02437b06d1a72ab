"""A sentence as words, in which each name and each sum of money is one word."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from wirelens.models.text.article import CALENDAR
from wirelens.models.text.name_words import COMMON_OPENINGS, COMPANY_FORMS, PLACES, TRADES
from wirelens.models.text.spelling import is_plain, may_be_name
from wirelens.models.text.statements.grammar.amounts import AMOUNT
from wirelens.models.text.statements.grammar.nouns import FIRMS

Kind = Literal[
    "name", "amount", "number", "noun", "modifier", "verb", "adverb", "link", "owner", "mark"
]
"""A link is a preposition or a conjunction, and an owner the "'s" of a possessive."""

LINKS = frozenset(
    """about above across after against ahead along although amid among and around as at because
    before behind between beyond but by despite during following for from if in including inside
    into near nor of on onto or outside over per since than that though through to toward towards
    under unless until upon versus via vs when where whether which while who whom whose with within
    without""".split()
)
DETERMINERS = frozenset(
    "a an another any both each her his its our some the their these this those".split()
)
PRONOUNS = frozenset("he herself him himself it itself she them themselves they".split())
TITLES = frozenset(
    """adm adviser ambassador analyst attorney billionaire boss candidate capt ceo chair chairman
    chairwoman chancellor chief col commissioner congressman congresswoman director dr envoy
    financier gen gov governor investor judge justice lawyer leader lt mayor minister mr mrs ms
    nominee pope premier president prof rep representative rev secretary secretary-general sen
    senator sgt sir speaker spokesman spokeswoman whip""".split()
)
_ABBREVIATIONS = """Adm Bros Capt Chas Co Col Corp Cos Dr Gen Gov Inc Jr Lt Ltd Mr Mrs Ms Mt No Prof
    Rep Rev Sen Sgt Sr St Jan Feb Aug Sept Oct Nov Dec""".split()
_TOKEN = re.compile(
    rf"""(?P<amount>{AMOUNT})
    |(?:[A-Za-z]\.){{2,}}(?:-\w+)?|[A-Z]\.(?=[ ]\w)|(?i:{"|".join(_ABBREVIATIONS)})\.(?=.)
    |(?P<owner>(?<=[\w.>)])['’][sS]\b|(?<=[sS])['’](?=[ ]\w))
    |(?P<number>\d+(?:[.,/-]\d+)*+%?(?![\w-]))|\d+(?:,\d{{3}})+(?:-\w+)+
    |(?i:can(?=not)|\w+?(?=n['’]t\b)|n['’]t)
    |\w+(?:(?:[-&/+.]|['’](?![sS]\b))\w+)*|--|\S""",
    re.VERBOSE,
)
_TICKER = re.compile(  # in angle brackets, or in round ones with or without its exchange
    r" ?(?:<[A-Z0-9]{1,6}(?:\.?[a-z]?\.\w{1,3})?>|\((?:[A-Za-z]+: ?)?[A-Z.]{2,8}\))"
)
_NO_NAMES = {
    *"i chapter more most are had has have is said was were would".split(),
    *(word.rstrip(".") for word in CALENDAR),
} - {"jan"}
_PARTICLES = frozenset(
    """& al bin da das de del della der des di dos du el et ibn la le ter und van von y zu
    zur""".split()
)
_HEADS_OF = frozenset(
    """academy association bank board bureau chamber church college commission committee
    confederation council court department federation house institute kingdom league ministry
    office organisation organization republic society states union university""".split()
)
_DEMONYM = re.compile(r"(?:ian|ean|an|ese|ish|i)s?$")
_PLACE_STEMS = frozenset(place[:4] for place in PLACES)
_PEOPLES = frozenset(
    """arab british christian communist danish democratic dutch french greek irish islamic islamist
    jewish kurdish moslem muslim polish republican socialist soviet spanish swiss thai welsh
    western""".split()
)


@dataclass(frozen=True)
class Word:
    """One word of a sentence. A whole name or sum of money counts as one."""

    text: str
    kind: Kind
    lemma: str
    """In lower case."""
    is_spaced: bool = True
    """A space stands before it."""
    is_firm: bool = False


Words = Sequence[Word]


def text_of(words: Words) -> str:
    return "".join(" " * word.is_spaced + word.text for word in words).strip()


def without_tickers(text: str) -> str:
    """Some wires also put a whole name in angle brackets."""
    return re.sub(r"<([^<>]{2,80})>", r"\1", _TICKER.sub("", text)).strip()


def tokens_of(text: str) -> list[Word]:
    """Any word that is not told by its spelling alone is taken for a noun."""
    words = []
    for found in _TOKEN.finditer(text):
        lemma = found[0].lower().rstrip(".") or "."
        kind: Kind = "noun" if lemma[0].isalnum() else "mark"
        if found["amount"]:
            kind = "amount"
        elif found["owner"] or found["number"]:
            kind = "owner" if found["owner"] else "number"
        elif lemma in LINKS and found[0][-1] != ".":
            kind = "link"
        lemma = "not" if lemma in ("n't", "n’t") else lemma
        words.append(Word(found[0], kind, lemma, text[found.start() - 1 : found.start()] == " "))
    return words


def words_of(text: str, known: Container[str] = ()) -> list[Word]:
    """Capitals tell the names. The `known` ones of the story settle where they leave a doubt."""
    tokens, words, start = tokens_of(text), list[Word](), 0
    while start < len(tokens):
        end = _name_end(tokens, start, known)
        words += _named(tokens[start:end], known) if end > start else [tokens[start]]
        start = max(end, start + 1)
    return words


def with_firms(words: Words, story: Words) -> list[Word]:
    """A short name is a firm's if the story has it in full: "Arle" and "Arle Steel Corp"."""
    firms = [f"{word.lemma} " for word in story if word.is_firm]

    def is_firm(word: Word) -> bool:
        is_short = word.kind == "name" and any(each.startswith(f"{word.lemma} ") for each in firms)
        return word.is_firm or (is_short and not is_place(word.text))

    return [replace(word, is_firm=is_firm(word)) for word in words]


def is_place(name: str) -> bool:
    """One that is known everywhere."""
    return name.lower() in PLACES or name.replace(".", "") in ("US", "UK", "USA", "USSR")


def is_demonym(name: str) -> bool:
    """As "Norwegian" and "South Korean" are."""
    words = name.lower().split()
    is_derived = bool(_DEMONYM.search(words[-1])) and words[-1][:4] in _PLACE_STEMS
    return len(words) < 3 and not is_place(name) and (is_derived or words[-1] in _PEOPLES)


def _is_capital(word: Word) -> bool:
    has_capital = word.text != word.text.lower() and not re.search(r"-[a-z]+ed$", word.text)
    return word.kind == "noun" and has_capital and word.lemma not in _NO_NAMES


def _opens_name(tokens: Words, at: int, known: Container[str]) -> bool:
    word = tokens[at]
    if not _is_capital(word) or word.lemma in DETERMINERS | PRONOUNS:
        return False
    if (at and tokens[at - 1].text not in '"“:') or not word.text.istitle():
        return True
    if word.text in known or not is_plain(word.lemma):
        return True
    after = tokens[at + 1 : at + 2]
    if after and _is_capital(after[0]):
        is_apart = after[0].text in known or text_of(tokens[at + 1 : at + 3]) in known
        is_apart |= is_demonym(after[0].text) or word.lemma == "former"
        return word.lemma in COMMON_OPENINGS or not is_apart
    is_speaking = bool(after) and after[0].lemma in ("said", "says", "of", "and", "&", "'s")
    return may_be_name(word.lemma) or (is_speaking and not word.lemma.endswith("s"))


def _name_end(tokens: Words, start: int, known: Container[str]) -> int:
    if not _opens_name(tokens, start, known):
        return start
    end = start + 1
    while end < len(tokens):
        if _is_capital(tokens[end]) or tokens[end].lemma in ("co", "corp", "inc", "ltd", "plc"):
            end += 1
        elif joint := _joint(tokens, start, end, known):
            end += joint
        else:
            break
    return end


def _joint(tokens: Words, start: int, at: int, known: Container[str]) -> int:
    """How many small words at this place belong to the name that goes on after them."""
    lemmas = [word.lemma for word in tokens[at : at + 4]]
    if lemmas[0] == "(" and lemmas[2:3] == [")"] and not COMPANY_FORMS.isdisjoint(lemmas[3:]):
        return 3
    length = 2 if lemmas[:2] in (["of", "the"], ["de", "la"]) else 1
    end = at + length
    while end < len(tokens) and _is_capital(tokens[end]):
        end += 1
    last, rest = tokens[at - 1].lemma, [word.lemma for word in tokens[at + length : end]]
    if not rest:
        return 0
    is_known = any(text_of(tokens[start:stop]) in known for stop in range(at + length + 1, end + 1))
    is_closed = last in COMPANY_FORMS
    if lemmas[0] == "and":
        is_one_firm = rest[0] in TRADES or (len(rest) == 2 and rest[1] in TRADES)
        is_one_firm |= last in TRADES and is_plain(rest[0]) and not TRADES.isdisjoint(rest)
        is_joined = not is_closed and last not in PLACES and (is_one_firm or is_known)
    elif lemmas[0] == "of":
        is_joined = last in {*_HEADS_OF, "chief", "secretary"} or (is_known and not is_closed)
    elif tokens[at].kind == "owner":
        is_joined = at == start + 1 and last not in PLACES and (rest[0] in TRADES or is_known)
        is_joined |= rest[0] in COMPANY_FORMS
        is_joined |= last in ("people", "workers")
    elif lemmas[0] == ",":
        is_joined = rest[0] in COMPANY_FORMS
    else:
        is_joined = lemmas[0] in _PARTICLES or (lemmas[0] in ("for", "on") and is_known)
    return length * is_joined


def _named(run: Words, known: Container[str]) -> list[Word]:
    """A run of capitals as a name, apart from a title before it: "Norwegian Minister Eva Lund"."""
    titles = [at for at, word in enumerate(run) if word.lemma in TITLES]
    is_trade = len(run) > 2 and run[0].lemma.endswith(("er", "or", "ist", "ess"))
    if is_trade and is_plain(run[0].lemma) and text_of(run[1:]) in known:
        titles = titles or [0]
    last = run[-1].lemma
    is_thing = last in TRADES or (last not in TITLES and run[0].text == "Gen" and is_plain(last))
    if not titles or is_thing:
        return [_joined(run, "modifier" if is_demonym(text_of(run)) else "name")]
    end = titles[-1] + 1
    end += 2 * (end + 1 < len(run) and run[end].kind == "link")  # "Secretary of State"
    end += end < len(run) and run[end].lemma == "general"
    title = replace(_joined(run[:end], "noun"), lemma=run[titles[-1]].lemma)
    return [title, _joined(run[end:], "name")] if run[end:] else [title]


def _joined(run: Words, kind: Kind) -> Word:
    is_firm = kind == "name" and len(run) > 1 and run[-1].lemma in FIRMS
    return Word(text_of(run), kind, text_of(run).lower(), run[0].is_spaced, is_firm)

"""The clauses of a sentence, from its parse.

The parser reads a stand-in for each name and each sum, so that a long name cannot mislead it.
"""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Doc, Token

from wirelens.models.text.article import CALENDAR, WEEKDAYS
from wirelens.models.text.statements.grammar.clause import Clause
from wirelens.models.text.statements.grammar.words import TITLES, Kind, Word, Words, is_place

_SAYING = frozenset(
    """acknowledge add admit allege announce argue assert believe charge claim conclude confirm
    declare deny disclose indicate insist note predict report reveal say speculate state suggest
    tell think warn write""".split()
)
_REPORTS = frozenset(
    "accusation allegation charge claim report rumor rumour speculation suggestion talk".split()
)
_DOUBTS = ("alleg", "claim", "purport", "rumo", "speculat", "supposed", "unconfirmed")
_URGING = frozenset("ask demand propose recommend request urge".split())
_DENYING = frozenset("deny dismiss dispute refute reject".split())
_KINDS: dict[str, Kind] = {
    "ADJ": "modifier",
    "ADV": "adverb",
    "AUX": "verb",
    "NUM": "number",
    "VERB": "verb",
}
_SPELLED_OUT = {"pct": "percent", "mln": "million", "dlrs": "dollars", "dlr": "dollar"}
_CONDITIONS = frozenset("if unless whether until should".split())


def stand_ins(words: Words) -> list[str]:
    return [_stand_in(word, words[at - 1].kind if at else None) for at, word in enumerate(words)]


def _stand_in(word: Word, before: Kind | None) -> str:
    if before == "amount" and word.lemma == "agreed":
        return "new"
    if before == "name" and word.lemma in WEEKDAYS:
        return "recently"  # in "Arle Monday sued", the parser would take the day for the subject
    if word.kind == "name":
        return "France" if is_place(word.text) else "Boeing"
    if word.kind == "amount":
        return "millions" if word.lemma.endswith(("s", "share", "each")) else "500"
    if word.kind == "modifier":
        return "Germans" if word.lemma.endswith("s") else "French"
    if word.lemma in TITLES and not word.text.islower():
        return "President"
    return _SPELLED_OUT.get(word.text, word.text.replace("’", "'"))


def tagged(words: Words, parse: Doc) -> list[Word]:
    """With the parser's word classes and the lemmas of the verbs."""
    return [_tagged(word, token) for word, token in zip(words, parse, strict=True)]


def _tagged(word: Word, token: Token) -> Word:
    if word.kind != "noun":
        return word
    kind = "adverb" if word.lemma == "not" else _KINDS.get(token.pos_, "noun")
    if word.lemma in CALENDAR and not word.lemma.startswith(("time", "day")):
        kind = "adverb"
    if kind == "verb" and token.dep_ in ("amod", "compound", "nmod"):
        return replace(word, kind="modifier")
    return replace(word, kind=kind, lemma=token.lemma_.lower() if kind == "verb" else word.lemma)


def prose_clauses(words: Words, parse: Doc) -> Iterator[Clause]:
    """One for each verb that has a subject and a tense, but for conditions and quotations."""
    quoted = _quoted(words)
    for verb in parse:
        subject = _subject(verb) if words[verb.i].kind == "verb" else None
        if subject is None or verb.i in quoted or any(map(_is_condition, (verb, *verb.ancestors))):
            continue
        helpers = _helpers(verb)
        saying = _saying(verb)
        if saying is None and verb.lemma_ in _SAYING and _has(verb, "ccomp"):
            continue
        saying = saying or (verb.head.head if _is_report(verb) else None)
        speaker = saying and _subject(saying)
        is_denied = saying is not None and (_has(saying, "neg") or saying.lemma_ in _DENYING)
        yield Clause(
            subject=_phrase(subject, words, verb),
            verb=words[verb.i],
            tail=words[verb.i + 1 : _end(verb)],
            lead_in=[words[token.i] for token in helpers if words[token.i].lemma not in WEEKDAYS],
            speaker=_phrase(speaker, words, saying) if speaker and saying else _according(words),
            saying="deny" if is_denied else "claim" if _is_claim(verb) else _lemma(saying),
            is_passive=verb.tag_ == "VBN" and any(token.dep_ == "auxpass" for token in helpers),
            is_background=not is_denied and any(map(_is_aside, (verb, *verb.ancestors))),
        )


def _lemma(token: Token | None) -> str:
    return "" if token is None else token.lemma_


def _is_report(verb: Token) -> bool:
    """As in "rumours that Arle has bought"."""
    is_noun = verb.head.pos_ == "NOUN" and verb.head.lemma_ in _REPORTS
    return is_noun and verb.dep_ in ("acl", "ccomp", "relcl")


def _is_claim(verb: Token) -> bool:
    """A word of doubt anywhere before the verb is enough, since the parse may be wrong."""
    return _is_report(verb) or any(token.lower_.startswith(_DOUBTS) for token in verb.doc[: verb.i])


def _has(verb: Token, relation: str) -> bool:
    return any(child.dep_ == relation for child in verb.children)


def _quoted(words: Words) -> set[int]:
    inside, is_open = set(), False
    for at, word in enumerate(words):
        if word.text in '"“”':
            is_open = not is_open
        elif is_open:
            inside.add(at)
    return inside


def _subject(verb: Token) -> Token | None:
    if any(child.tag_ == "TO" for child in verb.lefts) or verb.dep_ in ("aux", "auxpass"):
        return None
    own = next((child for child in verb.children if child.dep_.startswith("nsubj")), None)
    if own is not None:
        is_relative = own.tag_ in ("WDT", "WP") and verb.dep_ == "relcl"
        return _antecedent(verb.head, own) if is_relative else own
    is_shared = verb.dep_ == "conj" or (verb.dep_ == "ccomp" and verb.i == verb.head.i + 1)
    return _subject(verb.head) if is_shared and verb.head.pos_ in ("VERB", "AUX") else None


def _antecedent(head: Token, pronoun: Token) -> Token:
    """In "In a note to Norvik, Arle, which holds", the two names stand together by chance."""
    before = head.doc[head.i : pronoun.i]
    is_next_name = [token.tag_ for token in before] == ["NNP", ",", "NNP", ","]
    return before[2] if is_next_name and head.dep_ == "pobj" else head


def _helpers(verb: Token) -> list[Token]:
    """A second verb shares those of the first: "will buy and merge"."""
    own = [t for t in verb.lefts if t.dep_ in ("aux", "auxpass", "neg") or _is_close_adverb(t)]
    is_bare = verb.dep_ == "conj" and verb.tag_ == verb.head.tag_ and not _has(verb, "nsubj")
    return _helpers(verb.head) if is_bare and not own else own


def _is_close_adverb(token: Token) -> bool:
    return token.dep_ == "advmod" and token.tag_ == "RB" and token.head.i - token.i < 4


def _saying(verb: Token) -> Token | None:
    while verb.dep_ == "conj":
        verb = verb.head
    if verb.dep_ in ("ccomp", "advcl") and verb.head.lemma_ in _SAYING:
        return verb.head
    return next((t for t in verb.children if t.dep_ == "parataxis" and t.lemma_ in _SAYING), None)


def _according(words: Words) -> Words:
    at = next((at for at, word in enumerate(words) if word.text.lower() == "according"), None)
    return () if at is None else words[at + 2 :]


def _is_condition(token: Token) -> bool:
    """Or something that is only wished, feared or demanded."""
    is_wished = token.dep_ == "ccomp" and token.head.lemma_ not in _SAYING | _REPORTS
    marks = [t for t in token.lefts if t.dep_ == "mark"]
    before = (t for mark in marks for t in token.doc[max(mark.i - 4, 0) : mark.i])
    is_wished |= any(t.lemma_ in _URGING for t in before)
    return is_wished or any(t.lower_ in _CONDITIONS for t in marks)


def _is_aside(token: Token) -> bool:
    if token.dep_ == "advcl":
        return token.head.lemma_ not in _SAYING or _has(token, "mark")
    return token.dep_ in ("relcl", "acl", "pcomp", "csubj")


def _phrase(head: Token, words: Words, verb: Token) -> Words:
    start, end = head.left_edge.i, head.right_edge.i + 1
    if start < verb.i < end:
        end = verb.left_edge.i
    return words[start:end]


def _end(verb: Token) -> int:
    """Prepositions are often hung on the wrong word, so the clause runs up to the next one."""
    for token in verb.doc[verb.i + 1 :]:
        is_finite = token.pos_ in ("VERB", "AUX") and _subject(token) is not None
        above = (token, *token.ancestors)
        is_inside = any(t.dep_ in ("relcl", "ccomp") and t.i > verb.i for t in above)
        if is_finite and not is_inside:
            before = (t.left_edge.i for t in token.lefts if t.left_edge.i > verb.i)
            return min(before, default=token.i)
    return len(verb.doc)

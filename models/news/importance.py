"""How much a development matters: a sum of points. docs/alerts.md has the table."""

import re
from math import log10

from wirelens.models.news.development import Development, Phase
from wirelens.models.news.prominence import Prominence
from wirelens.models.news.report import Place, Report
from wirelens.models.statement import Statement
from wirelens.models.text.name_words import PLACES
from wirelens.models.text.short_forms import name_key

_ACTIONS = {
    4.5: "bankrupt",
    4.0: "assault fight",
    3.5: "resign sue sanction",
    3.0: "acquire merge investigate coerce",
    2.5: "appoint mobilize",
    2.0: "reject threaten protest retreat",
    1.5: "agree concede aid",
    -0.5: "demand disapprove support cooperate consult",
    -1.5: "other works_for",
}
ACTION_POINTS = {action: points for points, names in _ACTIONS.items() for action in names.split()}
_WITH_SUMS = frozenset("acquire aid bankrupt coerce merge sanction sue".split())
_BY_ANYONE = frozenset("appoint assault coerce fight investigate protest sue".split())
"""These are news even where the story does not name who acts."""
_ALONE = frozenset({"bankrupt", "resign"})
_PHASE: dict[Phase, float] = {
    "rumoured": -1.0,
    "denied": -1.0,
    "extended": -1.5,
    "completed": -0.5,
    "offered": 1.0,
    "raised": 1.0,
    "rejected": 1.5,
    "called_off": 1.0,
}
_PLACE: dict[Place, float] = {
    "both": 0.5,
    "flash": 0,
    "headline": -1.0,
    "lead": -1.0,
    "aside": -4.0,
}
"""What only one of the headline and the text is read to say is more often misread."""
_URGENCY = {1: 5.5, 2: 5.0, 3: 1.5}
_FLASH, _ROUTINE = 2.5, -1.0
_SPEECH = re.compile(r"\b(?:says?|said|sees?|may)\b", re.I)
_GRAVE = re.compile(
    r"\b(?:acqui[rs]\w+|bankrupt\w*|bid(?:s|ding)? (?:\S+ ){0,4}for|buyout|chapter 11|merge[rs]?"
    r"|assassinat\w+|coup|defaults|dies|resign\w*|sues|takeover|tender offer)\b",
    re.IGNORECASE,
)
_UNREAD = 1.0
_OLD = re.compile(r"\b(?:previously[- ](?:announced|reported|disclosed)|as expected)\b", re.I)


def importance(development: Development, report: Report, prominence: Prominence) -> float:
    statement = development.statement
    points = _urgency(report) + max(map(prominence.of, development.names[:2]), default=0)
    if statement is None:
        return points + (_UNREAD if _has_grave_word(report) else ACTION_POINTS["other"])
    points += _act(statement, development, report) + _parties(statement) + _sum(statement)
    return points + _PLACE[report.place_of(statement)] - bool(_OLD.search(development.sentence))


def cues_of(development: Development) -> list[str]:
    """What a verdict on its alert is taken to be about."""
    kind = f"action {development.action}"
    names = [f"name {name_key(name)}" for name in development.names[:2]]
    return [kind, f"{kind} {development.phase}", *names]


def _urgency(report: Report) -> float:
    """The wire's own word outranks the look of a flash."""
    if report.urgency is None or report.urgency in (4, 5):
        return _FLASH if report.is_flash else 0
    return _URGENCY.get(report.urgency, _ROUTINE)


def _act(statement: Statement, development: Development, report: Report) -> float:
    if development.family == "deal":
        is_part = statement.is_partial or _is_place(statement.actor)  # a country buys wheat
        return ACTION_POINTS["acquire"] + _PHASE.get(development.phase, 0) - is_part
    if statement.action == "other":
        if _has_grave_word(report):
            return _UNREAD
        parties = statement.actor, statement.target or ""
        is_between = all(_is_named(one, statement) and not _is_place(one) for one in parties)
        return 0 if is_between and not _SPEECH.search(statement.phrase) else ACTION_POINTS["other"]
    kinds = {report.article.names.get(name) for name in statement.names}
    if statement.action == "fight" and "person" in kinds and "place" not in kinds:
        return ACTION_POINTS["disapprove"]  # a war of words
    is_unsure = development.phase in ("rumoured", "denied", "called_off")
    return ACTION_POINTS[statement.action] - is_unsure


def _has_grave_word(report: Report) -> bool:
    """A flash comes first and is the hardest to read, so its words get a second look."""
    return report.is_flash and bool(_GRAVE.search(report.article.sentences[0].text))


def _is_place(name: str) -> bool:
    return name_key(name) in PLACES


def _is_named(party: str, statement: Statement) -> bool:
    """A firm is not named by the town that it is from."""
    return any(n == party or (n in party and not _is_place(n)) for n in statement.names)


def _parties(statement: Statement) -> float:
    if not statement.names:
        return -1.5
    if statement.action not in _BY_ANYONE and not _is_named(statement.actor, statement):
        return -1.5
    return 0.5 if len(statement.names) > 1 else 0 if statement.action in _ALONE else -0.5


def _sum(statement: Statement) -> float:
    if not statement.size or statement.size < 1 or statement.action not in _WITH_SUMS:
        return 0
    return min(max(0.75 * (log10(statement.size) - 7.5), -0.5), 2)

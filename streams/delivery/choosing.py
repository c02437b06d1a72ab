"""Which alerts a receiver wants, and which of them tell it nothing new."""

import re

from wirelens.models.text.name_search import finds, same_party
from wirelens.streams.journal.standing import story_of
from wirelens.streams.records.outputs import Alert, Notice
from wirelens.streams.settings.receiver import Receiver

SAME_NEWS_SECONDS = 3 * 86_400
"""As long as the relations learner lets a development grow."""
_SHARED_WORDS = 0.5
_WORD = re.compile(r"\w{3,}")
_DEALS = {"merge": "acquire"}


def is_for_desk(entry: Receiver, desk: str) -> bool:
    return not entry.desk or desk.casefold() in map(str.casefold, entry.desk)


def wants(entry: Receiver, alert: Notice) -> bool:
    if entry.brief is not None or not is_for_desk(entry, alert.desk):
        return False
    if not entry.has_filter:
        return alert.kind == "watch" or alert.severity == "high"
    action = alert.statement.action if alert.statement else "other"
    if entry.action and not {action, _DEALS.get(action)}.intersection(entry.action):
        return False
    if isinstance(entry.watch, list) and not any(_is_about(one, alert) for one in entry.watch):
        return False
    if isinstance(entry.watch, bool) and entry.watch != (alert.kind == "watch"):
        return False
    return not entry.severity or alert.severity in entry.severity


def repeats(new: Notice, told: Notice) -> bool:
    """Whether an editor who has had `told` would find the same development in `new`."""
    if new.headline and new.headline.casefold() == told.headline.casefold():
        return story_of(new) == story_of(told) or bool(_shared(new.entities, told))
    is_surge = isinstance(new, Alert)
    if not is_surge and not isinstance(told, Alert):
        return False  # the news learner has found it new
    if story_of(new) == story_of(told):
        return bool(_shared(new.entities, told))
    if new.kind == "new_stage" or not _shared(new.entities[:2], told):
        return False
    acts, is_of_pair = (_act(new), _act(told)), len(_shared(new.entities, told)) > 1
    if all(acts):
        return acts[0] == acts[1] and (is_of_pair or _is_of_one_thread(new, told))
    if acts[0]:
        return False  # it says what was done, and the other did not
    is_quoted = story_of(told) in {quote.story_id for quote in new.evidence}
    is_apart = None not in (new.thread_id, told.thread_id) and new.thread_id != told.thread_id
    return (is_of_pair and is_quoted and not is_apart) or (
        (is_of_pair or _is_of_one_thread(new, told)) and _is_worded_alike(new, told)
    )


def _is_about(subject: str, alert: Notice) -> bool:
    """As a watch may be of a name, a topic or a thread."""
    text = " ".join([alert.headline, *(quote.sentence for quote in alert.evidence[:1])])
    return (
        subject == alert.thread_id
        or any(finds(subject, name) for name in alert.entities)
        or bool(re.search(rf"(?<!\w){re.escape(subject)}s?(?!\w)", text, re.IGNORECASE))
    )


def _shared(names: list[str], alert: Notice) -> list[str]:
    return [name for name in names if any(same_party(name, other) for other in alert.entities)]


def _act(alert: Notice) -> tuple[str, str] | None:
    said = alert.statement
    if not said or said.action in ("other", "works_for"):
        return None
    return _DEALS.get(said.action, said.action), said.stage


def _is_of_one_thread(one: Notice, other: Notice) -> bool:
    return one.thread_id is not None and one.thread_id == other.thread_id


def _is_worded_alike(one: Notice, other: Notice) -> bool:
    """By the words of the headlines, other than their names."""
    names = set(_WORD.findall(" ".join([*one.entities, *other.entities]).casefold()))
    first, second = (set(_WORD.findall(each.headline.casefold())) - names for each in (one, other))
    return len(first & second) >= max(_SHARED_WORDS * min(len(first), len(second)), 1)

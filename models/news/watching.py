"""Which development of a story a watch is for, if the story is about what it watches."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from wirelens.models.news.development import Development
from wirelens.models.news.report import Report
from wirelens.models.relations.entities.spellings import spelling_key
from wirelens.models.text.name_search import finds
from wirelens.models.watch import Watch


@dataclass(frozen=True)
class Hit:
    """A story that is about what a watch names."""

    watch: Watch
    names: list[str]
    """The story's names for the watch's."""
    developments: list[Development]
    """Those that the watch would hear of."""

    @property
    def key(self) -> str:
        return key_of(self.watch)


def key_of(watch: Watch) -> str:
    return watch.model_dump_json(exclude_defaults=True, exclude={"desk"})


def hit_of(watch: Watch, report: Report, developments: list[Development]) -> Hit | None:
    if watch.thread and watch.thread not in report.threads:
        return None
    names = _found(watch, report)
    if names is None or (watch.topic and not _has_topic(report, watch.topic)):
        return None
    if not watch.actions:
        developments = [one for one in developments if not _is_aside(one, report)]
    own = [one for one in developments if any(name in one.names for name in names)]
    if not own and not (watch.actions and names):
        own = developments[:1] if names else developments
    allowed = [one for one in own if watch.allows(one.action)]
    both = [one for one in allowed if set(names) <= set(one.names)]
    return Hit(watch, names, both or allowed) if allowed else None


def with_topics(
    developments: list[Development], report: Report, watches: Iterable[Watch]
) -> list[Development]:
    """An alert needs a name. Where the news has none, a watched topic stands for one.

    In a watched thread, any name in the story does, or else its first noun.
    """
    if any(one.names for one in developments):
        return developments
    topics = [watch.topic for watch in watches if watch.topic and _has_topic(report, watch.topic)]
    if report.threads:
        article = report.article
        nouns = [word for word, kind in article.kinds.items() if kind == "noun"]
        topics += [*report.in_full(list(article.names)), *nouns, *article.kinds]
    return [replace(one, names=topics[:1]) for one in developments]


def _is_aside(development: Development, report: Report) -> bool:
    return bool(development.statement and report.place_of(development.statement) == "aside")


def _found(watch: Watch, report: Report) -> list[str] | None:
    """A pair needs a story that is about one of the two, and has the other in its opening."""
    wanted = [report.aliases.get(spelling_key(typed), typed) for typed in watch.names()]
    if wanted and not any(finds(typed, name) for typed in wanted for name in report.subjects):
        return None
    opening = [name for n in report.opening for name in report.article.sentences[n].names]
    among = list(dict.fromkeys([*report.subjects, *report.in_full(opening)]))
    found: list[str] = []
    for place, typed in enumerate(wanted):
        others = found if place == 1 else []
        name = next((n for n in among if n not in others and finds(typed, n)), None)
        if name is None:
            return None
        found.append(name)
    return list(dict.fromkeys(found))


def _has_topic(report: Report, topic: str) -> bool:
    wanted = topic.casefold()
    opening = [report.article.sentences[index] for index in report.opening]
    return wanted in map(str.casefold, report.keywords) or any(
        wanted in one.words or re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", one.text.casefold())
        for one in opening
    )

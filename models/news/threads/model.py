"""One desk's threads."""

import hashlib
from collections import Counter, OrderedDict
from dataclasses import dataclass, field
from functools import cached_property
from math import hypot

from wirelens.models.bounds import discard, remember
from wirelens.models.news.report import Report
from wirelens.models.news.threads.sketch import sketch_of, terms_of
from wirelens.models.news.threads.thread import Member, Thread
from wirelens.models.news.threads.vocabulary import Vocabulary

MAX_OPEN, MAX_PLACED = 3_000, 25_000


@dataclass(frozen=True)
class Placing:
    """Where a story now stands. One that has been taken out has no title."""

    story_id: str
    thread_id: str
    first: bool = False
    title: str = ""


@dataclass
class Threads:
    """Which thread each story is in."""

    open: OrderedDict[str, Thread] = field(default_factory=OrderedDict)
    placed: OrderedDict[str, str] = field(default_factory=OrderedDict)
    vocabulary: Vocabulary = field(default_factory=Vocabulary)

    def learn_one(self, report: Report, desk: str) -> list[Placing]:
        changed = self.revert(report.story_id)[1:]
        self.vocabulary.learn_one(terms := terms_of(report))
        sketch = sketch_of(terms, self.vocabulary)
        shared = Counter(one for term in sketch.terms for one in self._index.get(term, ()))
        best, most = None, 0.2
        for key in sorted(shared, key=lambda one: (-shared[one], one))[:8]:
            profile = self.open[key].profile()
            product = sum(weight * profile.get(term, 0) for term, weight in sketch.terms.items())
            if (cosine := product / 100 / hypot(*profile.values())) > most:
                best, most = self.open[key], cosine
        name = f"{desk}/{report.story_id}"
        while (key := hashlib.sha256(name.encode()).hexdigest()[:16]) in self.open:
            name += "/"
        thread = best or Thread(key, report.story_id)
        line = report.headline or report.article.sentences[0].text[:120]
        self._set(thread, [*thread.members, Member(report.story_id, report.hour, line, sketch)])
        remember(self.placed, report.story_id, thread.thread_id, MAX_PLACED)
        if len(self.open) > MAX_OPEN:
            self._set(next(iter(self.open.values())), [])
        return [*changed, _placing(thread, thread.members[-1])]

    def revert(self, story_id: str) -> list[Placing]:
        if (key := self.placed.pop(story_id, None)) is None:
            return []
        thread = self.open.get(key) or Thread(key, story_id)
        self._set(thread, [one for one in thread.members if one.story_id != story_id])
        stale = [one for one in thread.members if one.titled_by == story_id]
        return [Placing(story_id, key), *(_placing(thread, one) for one in stale)]

    def thread_of(self, story_id: str) -> str | None:
        return self.placed.get(story_id)

    @cached_property
    def _index(self) -> dict[str, set[str]]:
        index: dict[str, set[str]] = {}
        for key, thread in self.open.items():
            for term in thread.profile():
                index.setdefault(term, set()).add(key)
        return index

    def _set(self, thread: Thread, members: list[Member]) -> None:
        index = self._index
        for term in thread.profile():
            discard(index, term, thread.thread_id)
        self.open.pop(thread.thread_id, None)
        thread.members = members[-500:]
        if members:
            self.open[thread.thread_id] = thread
        for term in thread.profile():
            index.setdefault(term, set()).add(thread.thread_id)


def _placing(thread: Thread, member: Member) -> Placing:
    member.titled_by = (source := thread.members[0]).story_id
    return Placing(member.story_id, thread.thread_id, member.story_id == thread.opener, source.line)

"""Invented events, each with words and names of its own, and a reader of their threads."""

import random

from tests.models.news.wire import sentence, story
from wirelens.models.news.threads.model import Threads


def words(seed, count):
    rng = random.Random(seed)
    return ["".join(rng.choices("bcdfghklmnprtvz", k=6)) for _ in range(count)]


def of_both(one, other, **more):
    """A story that tells all of two others."""
    pairs = zip(one.article.sentences, other.article.sentences, strict=True)
    lines = [sentence(f"{a.text} {b.text}", *a.names, *b.names, part=a.part) for a, b in pairs]
    return story(*lines, **more)


def report(event, number, *, kind=None, headline=None, hour=0, id=None):
    """Events of one `kind` happen in one place, and draw many of their words from one stock."""
    rng, kind = random.Random(f"{event} {number}"), kind or f"{event}s"
    names = [name.title() for name in (*words(f"{event} names", 1), *words(f"{kind} place", 1))]
    told = rng.sample(words(event, 16), 12) + rng.sample(words(kind, 24), 20)
    headline = headline or " ".join([names[0], *told[:3], *words(f"{event} {number}", 1)])
    return story(
        sentence(headline, names[0], part="headline"),
        sentence(" ".join(names + told[:6]), *names),
        sentence(" ".join(told[6:] + words(rng.random(), 6))),
        headline=headline,
        hour=hour,
        id=id or f"{event}{number}",
    )


class Reader:
    """Holds each story's last placing, as one who reads the stream does."""

    def __init__(self, *reports):
        self.threads, self.last = Threads(), {}
        self.read(*reports)

    def read(self, *reports):
        return self._hold([p for one in reports for p in self.threads.learn_one(one, "desk")])

    def kill(self, story_id):
        return self._hold(self.threads.revert(story_id))

    def _hold(self, placings):
        self.last |= {one.story_id: one for one in placings}
        return placings

    def standing(self):
        return {story_id: one for story_id, one in self.last.items() if one.title}

    def groups(self):
        groups = {}
        for story_id, one in sorted(self.standing().items()):
            groups.setdefault(one.thread_id, []).append(story_id)
        return sorted(" ".join(group) for group in groups.values())

    def firsts(self):
        return sorted(story_id for story_id, one in self.standing().items() if one.first)

"""What the sources have already given, so that an article keeps one id and comes once."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from wirelens.streams.intake.shared_ids import own_id, shared_part
from wirelens.streams.records.arrival import Arrival, FeedbackArrival, Item
from wirelens.streams.records.story import Story
from wirelens.streams.state.database import Database

MAX_ITEMS = 500_000
_FACTS_AN_ITEM = 8
_SHORTEST_TEXT, _TELLING_TEXT = 20, 200
_NOT_CONTENT = {"url", "urgency", "is_latest", "intake_warnings"}
_TABLES = """
CREATE TABLE known (number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, value TEXT NOT NULL);
"""


class KnownItems(Database):
    """The ids and versions that feeds and folders have delivered."""

    def __init__(self, path: Path | None) -> None:
        super().__init__(path, [_TABLES])

    def sift(self, feed: str, items: list[Item]) -> Iterator[tuple[Item, Callable[[], None]]]:
        """The new and changed items, each with what to call once it has been delivered."""
        stories = [item.story for item in items if isinstance(item, Arrival)]
        present, texts = Counter(s.id for s in stories), Counter(s.body for s in stories)
        self._keep(
            {_key("shared", feed, shared_part(i)): "" for i in present if shared_part(i) != i}
        )
        lone = {i for i in present if self._get(_key("shared", feed, i)) is not None}
        taken = {self._get(_key("item", feed, i)) or i for i in present.keys() - lone}
        for item in items:
            facts: dict[str, str] = {}
            if isinstance(item, Arrival):
                story = item.story
                is_alone = present[story.id] == 1
                if story.id in lone and story.status == "usable":
                    story = story.model_copy(update={"id": own_id(story)})
                marks = _marks(feed, story, has_own_text=texts[story.body] == 1)
                story_id = self._story_id(feed, story, marks, taken, facts)
                taken.add(story_id)
                story = story.model_copy(update={"id": story_id})
                key = _key("text", story_id, feed)
                content = story.model_dump_json(exclude=_NOT_CONTENT)
                if is_alone and self._get(key):  # the later poll is the newer version
                    story.is_latest = True
                item = replace(item, story=story)
            elif isinstance(item, FeedbackArrival):
                key = content = _key("feedback", item.feedback.to_line())
            else:
                key = content = _key("fault", feed, item.reason, item.payload)
            if self._get(key) != _key(content):
                yield item, partial(self._keep, facts | {key: _key(content)})
            else:
                self._keep({key: value for key, value in facts.items() if self._get(key) != value})

    def claimed(self, feed: str, story: Story) -> Story:
        """An item of a saved feed, under an id that no other site's story has."""
        by_item = _key("item", feed, story.id)
        facts: dict[str, str] = {}
        story_id = self._get(by_item)
        if story_id is None:
            story_id = facts[by_item] = self._unclaimed(feed, story, story.id, facts)
            self._keep(facts)
        return story.model_copy(update={"id": story_id})

    def note_feed(self, address: str) -> None:
        if not self.is_feed(address):
            self._keep({_key("is a feed", address): ""})

    def is_feed(self, address: str) -> bool:
        """Whether it has given stories in any other form than a web page."""
        return self._get(_key("is a feed", address)) is not None

    def unseen(self, digests: Iterable[str]) -> list[bool]:
        return [self._get(digest) is None for digest in digests]

    def see(self, digests: Iterable[str]) -> None:
        self._keep(dict.fromkeys(digests, ""))

    def _story_id(
        self, feed: str, story: Story, marks: list[str], taken: set[str], facts: dict[str, str]
    ) -> str:
        host = urlsplit(feed).hostname or ""
        by_item, by_guid = _key("item", feed, story.id), _key("guid", host, story.id)
        story_id = self._get(by_item)
        if story_id is None and (on_host := self._get(by_guid)):
            story_id = self._unclaimed(feed, story, on_host, facts)
        if story_id is None:  # its address or its title may have changed
            story_id = next((i for i in map(self._get, marks) if i and i not in taken), None)
        if story_id is None:  # two sites may each have an item 17
            owner = self._get(_key("owner", story.id))
            is_taken = ":" not in story.id and owner not in (None, host)
            story_id = self._unclaimed(
                feed, story, f"{host}:{story.id}" if is_taken else story.id, facts
            )
        facts |= dict.fromkeys([by_item, by_guid, *marks], story_id)
        facts[_key("owner", story_id)] = host
        return story_id

    def _unclaimed(self, feed: str, story: Story, story_id: str, facts: dict[str, str]) -> str:
        """Two feeds mean one story by a GUID if they link to one site, or have the same words."""
        site = _site(story.url or feed)
        signs = {_key(site), _key(story.headline, story.body)}
        claim = self._get(_key("claim", story_id))
        if claim and signs.isdisjoint(claim.split()):
            return f"{site[:99]}:{story_id[:1900]}"
        if not claim:
            facts[_key("claim", story_id)] = " ".join(sorted({*signs, _key(_site(feed))}))
        return story_id

    def _get(self, key: str) -> str | None:
        return next(
            (row[0] for row in self.rows("SELECT value FROM known WHERE key = ?", key)), None
        )

    def _keep(self, facts: dict[str, str]) -> None:
        if facts:
            with self.transaction() as db:
                db.executemany("REPLACE INTO known (key, value) VALUES (?, ?)", facts.items())
                db.execute(
                    "DELETE FROM known WHERE number <= (SELECT max(number) FROM known) - ?",
                    [_FACTS_AN_ITEM * MAX_ITEMS],
                )


def _marks(feed: str, story: Story, *, has_own_text: bool) -> list[str]:
    """What an article is known by when its GUID changes. A short text needs its date too."""
    marks = []
    if story.headline or story.body:
        words, when = story.headline or story.body, story.published or story.body
        marks.append(_key("content", feed, words, when))
    if has_own_text and len(story.body) >= _SHORTEST_TEXT:
        is_telling = len(story.body) >= _TELLING_TEXT
        marks.append(_key("body", feed, story.body, None if is_telling else story.published))
    if shared_part(story.id) != story.id:
        marks.append(_key("words", feed, story.headline, story.body))
    return marks


def _site(address: str) -> str:
    host = re.match(r"(?i)https?://(?:[^/@]*@)?(?:www\.)?([^/?#]+)", address)
    return host[1].lower() if host else address


def _key(*parts: object) -> str:
    return hashlib.sha256(repr(tuple(map(str, parts))).encode(errors="replace")).hexdigest()[:24]

"""The part of a journal that a briefing may draw on, and the lines that it makes of it."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from urllib.parse import quote, urlencode

from wirelens.models.news.development import DEALS
from wirelens.streams.journal.entries import Entry
from wirelens.streams.journal.question import Question, Span
from wirelens.streams.journal.reader import Journal
from wirelens.streams.journal.standing import story_of
from wirelens.streams.records.outputs import Alert, Breaking, Notice, Stated
from wirelens.streams.reports.briefing.contents import Cited, Line
from wirelens.streams.reports.headlines import headline_of

_ACTS = {
    "acquire": "purchase",
    "merge": "merger",
    "sue": "lawsuit",
    "appoint": "appointment",
    "resign": "resignation",
    "bankrupt": "bankruptcy",
}
"""Other actions are misread too often to be named beside a story's words."""
_STAGES = {
    "planned": "planned {}",
    "claimed": "claimed {}",
    "denied": "{} denied",
    "called_off": "{} called off",
}
_WEB = re.compile(r"(https?://)(?:[^/?#]*@)?([^/?#\s].*)", re.IGNORECASE | re.DOTALL)
_IN_URLS = "%/:?#@!$&*+,;=~"
"""The rest is escaped, so that an address cannot end a link in Markdown or in HTML."""
_LONGEST = 500


@dataclass
class Period:
    """A desk's journal within a span."""

    journal: Journal
    span: Span
    page_url: str | None = None
    known_until: datetime | None = field(init=False)
    """A later version is not quoted. A span up to the latest story has all that is known."""

    def __post_init__(self) -> None:
        until, latest = self.span.until, self.journal.latest()
        self.known_until = None if until == latest else until
        self.span = Span(self.span.since, until or latest)

    def may_quote(self, story: Entry) -> bool:
        """The journal keeps only the latest version, which may tell of what came later."""
        return bool(story.line) and story.changed <= (self.known_until or story.changed)

    def story(self, story_id: str | None) -> Entry | None:
        """Only one that may be quoted."""
        story = self.journal.story(story_id) if story_id else None
        return story if story and self.may_quote(story) else None

    def news_of(self, story: Entry) -> list[Stated]:
        """What its headline and its lead state. Further down, a story tells of what is past."""
        said = self.journal.statements(story.story_id)
        news = [one for one in said if one.action != "works_for" and opens(one.sentence, story)]
        return sorted(news, key=lambda one: one.sentence == story.lead)

    @cached_property
    def alerts(self) -> dict[str, list[Notice]]:
        """Those that fired in the span and still stand, by the story that each is from."""
        asked = Question(span=Span(self.span.since, self.known_until))
        found: dict[str, list[Notice]] = {}
        for alert in (*self.journal.records(Breaking, asked), *self.journal.records(Alert, asked)):
            if alert.status != "retracted" and (story_id := story_of(alert)):
                found.setdefault(story_id, []).append(alert)
        return found

    def line(self, story: Entry, text: str = "", said: Stated | None = None) -> Line:
        """Its headline, unless a sentence of it is given."""
        return Line(
            **dict(self.cited(story)),
            text=_shortened(
                text if text and not is_same(text, story.line) else headline_of(story, self.journal)
            ),
            source=story.source,
            label=label_of(said) if said else "",
            statement=said and Stated(**said.model_dump(include=set(Stated.model_fields))),
        )

    def cited(self, story: Entry) -> Cited:
        return Cited(
            story_id=story.story_id,
            time=story.time,
            link=self.link(story.story_id, story.url),
            needs_year=story.time.year != (self.span.until or story.time).year,
        )

    def link(self, story_id: str, url: str | None = None) -> str | None:
        """A login in the story's own address is not passed on."""
        web = _WEB.fullmatch(url or "")
        own = web and quote(web[1] + web[2], _IN_URLS, errors="replace")
        return self.on_page("stories", story=story_id) or own

    def on_page(self, view: str, **state: str) -> str | None:
        if not self.page_url:
            return None
        base = quote(str(self.page_url).partition("#")[0].rstrip("/"), _IN_URLS + "[]")
        return f"{base}/#{view}?{urlencode(state | {'desk': self.journal.desk}, quote_via=quote)}"


def label_of(said: Stated) -> str:
    """What is done needs none, as its sentence says so. A bid that is refused is `denied` too."""
    wording = _STAGES.get(said.stage, "") if said.action != "works_for" else ""
    if said.stage == "denied" and said.action in DEALS:
        wording = "{} rejected or denied"
    elif said.stage == "denied" and said.action not in _ACTS:
        wording = "denial"  # the sentence is the denial, not what is denied
    return wording.format(_ACTS.get(said.action, "")).strip().capitalize()


def opens(sentence: str, story: Entry) -> bool:
    return sentence == story.lead or is_same(sentence, story.line)


def is_same(one: str, other: str) -> bool:
    """A headline is quoted as the wire typed it, in capitals and with ticker symbols."""
    return letters_of(one) == letters_of(other)


def letters_of(text: str) -> str:
    return re.sub(r"<[A-Z\d.]{1,8}>|\W", "", text).casefold()


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST else text[:_LONGEST].rsplit(" ", 1)[0] + " …"

"""The words of a message, before any service's format. All their text counts as a story's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC
from urllib.parse import quote, urlencode

from wirelens.streams.journal.standing import story_of
from wirelens.streams.records.outputs import Notice
from wirelens.streams.records.story import DEFAULT_DESK
from wirelens.streams.reports.briefing.contents import Briefing, Line, counted, moment_of

_WEB = re.compile(r"(https?://)(?:[^/?#]*@)?([^/?#\s].*)", re.IGNORECASE | re.DOTALL)
_MAX_URL = 600
_CAUSE = "A story that this alert rested on was killed, withheld or corrected. Do not use it."
_PARTIAL_CAUSE = (
    "A further report of this was killed, withheld or corrected. "
    "The story that was quoted to you has not been."
)


@dataclass(frozen=True)
class Link:
    """An address that holds no markup, and what it leads to."""

    label: str
    url: str


@dataclass(frozen=True)
class Block:
    """Lines that stay together. The first is shortened if they do not fit a message."""

    lines: Sequence[str]
    links: Sequence[Link] = ()
    heading: str = ""


@dataclass(frozen=True)
class Letter:
    """A message. Mail shows its briefing, if it has one, in place of the blocks."""

    title: str
    blocks: Sequence[Block]
    is_grave: bool = False
    briefing: Briefing | None = field(default=None, repr=False)


TEST = Letter("A test from wirelens", [Block(["The doctor command sent this. It is not news."])])


def headline_of(alert: Notice) -> str:
    return alert.headline or f"{', '.join(alert.entities)}: {alert.label}"


def alert_letter(alert: Notice, page_url: str | None) -> Letter:
    return Letter(headline_of(alert), [_block(alert, page_url)], alert.severity == "high")


def digest_letter(alerts: Sequence[Notice], page_url: str | None) -> Letter:
    blocks = [_block(alert, page_url, headline_of(alert)) for alert in alerts]
    return Letter(f"Digest: {counted(len(alerts), 'alert')}", blocks)


def retraction_letter(alert: Notice, page_url: str | None, *, is_whole: bool) -> Letter:
    """It has the headline that was sent, so that editors know what to take back, but no quote."""
    title = f"{'RETRACTED' if is_whole else 'Retracted in part'}: {headline_of(alert)}"
    lines = [_CAUSE if is_whole else _PARTIAL_CAUSE, f"The alert was of {_when(alert)}."]
    if cause := alert.retraction:
        lines.insert(1, f"Story {cause.story_id} was {cause.cause}.")
    return Letter(title, [Block(lines, _links(alert, page_url))], is_grave=True)


def briefing_letter(briefing: Briefing) -> Letter:
    return Letter(briefing.title, list(_briefed(briefing)), briefing=briefing)


def _briefed(briefing: Briefing) -> Iterator[Block]:
    """A chat gets each thread's headline and first lines."""
    yield Block([briefing.summary])
    for rank, thread in enumerate(briefing.threads, 1):
        title = _labelled(thread.headline.label, thread.title)
        lines = [_line(line) for line in thread.lines[:2]]
        links = _link("Story", thread.headline.link)
        own = [text for line in lines if line.links == links for text in line.lines]
        yield Block(own, links, f"{rank}. {title} ({thread.size})")
        yield from (line for line in lines if line.links != links)
    for section in briefing.sections():
        first, *others = map(_line, section.lines)
        yield Block(first.lines, first.links, section.title)
        yield from others
        yield from [Block([f"And {section.more:,} more."])] * bool(section.more)


def _line(line: Line) -> Block:
    text = _labelled(line.label, " — ".join(filter(None, [line.about, line.note, line.text])))
    return Block([f"• {text} ({moment_of(line.time)} UTC)"], _link("Story", line.link))


def _labelled(label: str, text: str) -> str:
    return f"{label}: {text}" if label else text


def _block(alert: Notice, page_url: str | None, heading: str = "") -> Block:
    said = [alert.statement.sentence] if alert.statement else []
    said += [one.sentence for one in alert.evidence if one.story_id == story_of(alert)]
    others = (one for one in said if one.casefold() != alert.headline.casefold())
    # A title may be shown apart from its body, or cut short. A digest's heading is neither.
    sentence = next(others, "" if heading else next(iter(said), ""))
    quoted = [f"“{sentence}”"] if sentence else []
    notes = [
        "Watched" if alert.kind == "watch" else "",
        f"{alert.severity.title()} severity",
        ", ".join(alert.entities),
        f"desk {alert.desk}" if alert.desk != DEFAULT_DESK else "",
        _when(alert),
    ]
    return Block([*quoted, " · ".join(filter(None, notes))], _links(alert, page_url), heading)


def _when(alert: Notice) -> str:
    time = alert.time.astimezone(UTC)
    return f"{time.day} {time:%b %Y %H:%M} UTC"


def _links(alert: Notice, page_url: str | None) -> list[Link]:
    links = _link("Story", alert.url)
    if page_url and (story_id := story_of(alert)):
        query = urlencode({"story": story_id, "desk": alert.desk}, quote_via=quote)
        links += _link("On the desk", f"{page_url.partition('#')[0].rstrip('/')}/#stories?{query}")
    return links


def _link(label: str, url: str | None) -> list[Link]:
    """Only a web address, with no login, and with no sign that could end it or start markup."""
    web = _WEB.fullmatch((url or "").strip())
    safe = web and web[1].lower() + quote(web[2], "%/:?#&=+,;", errors="replace")
    return [Link(label, safe)] if safe and len(safe) <= _MAX_URL else []

"""A briefing as Markdown that also reads well as plain text. A story's text stays text."""

import re
from collections.abc import Callable, Iterator

from wirelens.streams.reports.briefing.contents import (
    BriefedThread,
    Briefing,
    Line,
    Photo,
    moment_of,
)

PhotoSource = Callable[[str, bytes], str]
"""From a story's id and its JPEG to the address of the image."""

UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
"""Terminal codes, and marks that reverse the text after them."""
_ADDRESS = re.compile(r"://|www\.|\w@\w|(?<!\w)@\w", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*_\[\]{}]|^#+$|^[-+]$")
_ENTITIES = {"<": "&lt;", "~": "&#126;", "|": "&#124;"}


def as_markdown(briefing: Briefing, photo_source: PhotoSource | None = None) -> str:
    """With no `photo_source`, a photo is only told of by its caption."""
    blocks = [f"# {_text(briefing.title)}", _text(briefing.summary)]
    if briefing.threads:
        blocks[-1] += " Times are in UTC."
        blocks.append("## Top threads")
    for rank, thread in enumerate(briefing.threads, 1):
        blocks += _thread(rank, thread, photo_source)
    for section in briefing.sections():
        blocks += [f"## {section.title}", "\n".join(map(_bullet, section.lines))]
        blocks += [f"And {section.more:,} more."] if section.more else []
    return "\n\n".join(blocks) + "\n"


def _thread(rank: int, thread: BriefedThread, source: PhotoSource | None) -> Iterator[str]:
    yield f"### {rank}. {_text(thread.title)}"
    notes = [
        thread.headline.label and f"**{thread.headline.label}**",
        thread.size,
        thread.severity and f"{thread.severity} alert",
        _citation(thread.headline),
        thread.link and f"[thread]({thread.link})",
    ]
    yield " · ".join(filter(None, notes))
    if photo := thread.photo:
        if source:
            yield f"![{_text(photo.alt_text or 'Photo')}]({source(photo.story_id, photo.jpeg)})"
        if source or photo.caption:
            caption = f": {_text(photo.caption)}" if photo.caption else "."
            yield f"> Photo. {photo.credit}{caption} ({_citation(photo)})"
    if thread.lines:
        yield "\n".join(map(_bullet, thread.lines))


def _bullet(line: Line) -> str:
    about = line.about and _text(line.about)
    parts = [line.label and f"**{line.label}:**", about, about and line.text and "—"]
    said = " ".join(filter(None, [*parts, _text(line.text)]))
    opening = re.sub(r"^(\d+)([.)] )", r"\1\\\2", re.sub(r"^>", "&gt;", said))
    return f"- {opening} ({_citation(line)})"


def _citation(line: Line | Photo) -> str:
    when = moment_of(line.time)
    return f"[{when}]({line.link})" if line.link else f"{when}, story {_text(line.story_id)}"


def _text(text: str) -> str:
    return " ".join(map(_word, UNSEEN.sub(" ", text).split()))


def _word(word: str) -> str:
    """Renderers make a link of a bare address however it is escaped, but not of code."""
    if _ADDRESS.search(word):
        return "`" + re.sub(r"[`<>\[\]\\]", lambda found: f"%{ord(found[0]):02X}", word) + "`"
    word = _MARKUP.sub(r"\\\g<0>", re.sub(r"&(?=#?\w+;)", "&amp;", word))
    return re.sub(r"[<~|]", lambda found: _ENTITIES[found[0]], word)

"""A briefing as Markdown that also reads well as plain text. A story's text stays text."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import quote

from wirelens.streams.reports.briefing.contents import (
    BriefedThread,
    Briefing,
    Cited,
    Line,
)

PhotoSource = Callable[[str, bytes], str]
"""From a story's id and its JPEG to the address of the image."""

UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
"""Terminal codes, and marks that reverse the text after them."""
_ADDRESS = re.compile(r"://|www\.|\w@\w|(?<!\w)@\w", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*_\[\]{}]|^#(?=#*$)")
_BLOCK = re.compile(r"^(?:\d+(?=[.)] )|(?=[-+>#]))")
"""Where a backslash keeps the start of a line from opening a list, a quotation or a heading."""
_TICKER = r"<[A-Z][\w .,&'-]{0,60}>"
_WORD = re.compile(rf"({_TICKER})([.,;:]?)(?!\S)|\S+")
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
        thread.alert,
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
    """Beside names and counts, the story's words stand in quotation marks."""
    about, text = line.about and _text(f"{line.about.rstrip('.')}. {line.note}"), _text(line.text)
    label = line.label and f"**{line.label}:**"
    said = " ".join(filter(None, [about, label, f"“{text}”" if about and text else text]))
    return "- " + _BLOCK.sub(r"\g<0>\\", said, count=1) + f" ({_citation(line)})"


def _citation(line: Cited) -> str:
    when = line.when
    return f"[{when}]({line.link})" if line.link else f"{when}, story {_text(line.story_id)}"


def _text(text: str) -> str:
    return " ".join(map(_word, _WORD.finditer(UNSEEN.sub(" ", text))))


def _word(found: re.Match[str]) -> str:
    """Renderers make a link of a bare address however it is escaped, but not of code."""
    word, ticker, mark = found[0], *found.groups()
    if ticker:
        return f"`{ticker}`{mark}"
    if _ADDRESS.search(word):
        return "`" + re.sub(r"[`<>\[\]\\]", lambda sign: quote(sign[0]), word) + "`"
    word = _MARKUP.sub(r"\\\g<0>", re.sub(r"&(?=#?\w+;)", "&amp;", word))
    return re.sub(r"[<~|]", lambda sign: _ENTITIES[sign[0]], word)

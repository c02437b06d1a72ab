"""A letter in a service's format and within its size. A story's text stays text.

Chats differ in their markup and in their ways to escape it, and many read it in what Apprise calls
plain text. So for all of them each sign that could start markup becomes one that looks like it.
"""

# ruff: noqa: RUF001, RUF002

import html
import re
from dataclasses import dataclass, replace

from wirelens.streams.delivery.letters import Block, Letter, Link
from wirelens.streams.reports.briefing.markdown import UNSEEN

_BREAK = "\u200b"
_LOOKALIKES = str.maketrans("<>*`~|\\", "‹›∗ʼ∼¦∖")
_DISARMED = [
    (re.compile(r"(?<![^\W_])_|_(?![^\W_])"), "ˍ"),
    (re.compile(r"\](?=[(\[:])"), "] "),
    # Mentions, entities, emoji and links by reference; then what opens a heading or a command.
    (re.compile(r"@(?=\S)|&(?=#?\w+;)|(?<!\w):(?=[\w+-]+:)"), rf"\g<0>{_BREAK}"),
    (re.compile(r"^(?=[#+=/!-])"), _BREAK),
]
_SHORTEST = 20


def inert(text: str) -> str:
    """
    >>> inert("<!channel> *now*: [AT&T](here)")
    '‹!channel› ∗now∗: [AT&T] (here)'
    """
    text = one_line(text).translate(_LOOKALIKES)
    for pattern, harmless in _DISARMED:
        text = pattern.sub(harmless, text)
    return text


def one_line(text: str) -> str:
    return " ".join(UNSEEN.sub(" ", text).split())


@dataclass(frozen=True)
class Page:
    """One message, as Apprise takes it."""

    title: str
    body: str
    blocks: int


@dataclass(frozen=True)
class Layout:
    """What a service takes."""

    format: str
    """text, markdown or html."""
    max_title: int
    """Zero if it has no title, which then opens the body."""
    max_body: int
    is_mail: bool = False

    def pages(self, letter: Letter) -> list[Page]:
        """It breaks between blocks. Each page has the title, in its body too if that was cut."""
        title = self._text(letter.title)
        if self.is_mail:  # a reader would decode this as the start of an encoded header
            title = title.replace("=?", "= ?")
        has_room = len(title) <= self.max_title
        top = "" if has_room else self._marked(_cut(title, self.max_body // 3), is_bold=True)
        title = _cut(title, self.max_title) if self.max_title > 0 else ""
        gap = "<br><br>\n" if self.format == "html" else "\n\n"
        room = self.max_body - len(top + gap if top else "")
        groups: list[list[str]] = [[]]
        for text in (self._fitted(block, room) for block in letter.blocks):
            if groups[-1] and len(gap.join([*groups[-1], text])) > room:
                groups.append([])
            groups[-1].append(text)
        return [Page(title, gap.join(filter(None, [top, *one])), len(one)) for one in groups]

    def _fitted(self, block: Block, room: int) -> str:
        """The longest text gives way first, then all but one link, and then the lines."""
        while (excess := len(text := self._block(block)) - room) > 0:
            texts = [block.heading, *block.lines]
            longest = max(texts, key=len)
            if len(longest) > _SHORTEST:
                cut = _cut(longest, max(len(longest) - excess, len(longest) // 2, _SHORTEST))
                heading, *lines = (cut if one == longest else one for one in texts)
                block = replace(block, heading=heading, lines=lines)
            elif len(block.links) > 1 or (block.links and not block.lines):
                block = replace(block, links=block.links[:-1])
            elif block.lines:
                block = replace(block, lines=block.lines[:-1])
            else:
                break
        return text

    def _block(self, block: Block) -> str:
        lines = [self._marked(self._text(block.heading), is_bold=True)] if block.heading else []
        lines += [self._marked(self._text(line)) for line in block.lines]
        lines += map(self._link, block.links)
        return {"html": "<br>\n", "markdown": "\n\n"}.get(self.format, "\n").join(lines)

    def _text(self, text: str) -> str:
        return one_line(text) if self.is_mail else inert(text)

    def _marked(self, text: str, *, is_bold: bool = False) -> str:
        if self.format == "html":
            text = html.escape(text, quote=False)
            return f"<b>{text}</b>" if is_bold else text
        return f"**{text}**" if is_bold and self.format == "markdown" else text

    def _link(self, link: Link) -> str:
        if self.format == "html":
            return f'<a href="{html.escape(link.url)}">{link.label}</a>'
        is_marked = self.format == "markdown"
        return f"[{link.label}]({link.url})" if is_marked else f"{link.label}: {link.url}"


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: max(length - 1, 0)].rstrip() + "…"

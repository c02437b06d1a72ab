"""A briefing as one HTML file that a mail reader can show too: inline styles, and no script."""

import base64

from lxml.html import HtmlElement, builder, tostring

from wirelens.streams.reports.briefing.contents import (
    BriefedThread,
    Briefing,
    Cited,
    Line,
    Photo,
    Section,
)
from wirelens.streams.reports.briefing.markdown import UNSEEN, PhotoSource
from wirelens.streams.reports.briefing.matters import VOID

_SERIF, _SANS = "Charter,Georgia,serif", "system-ui,'Segoe UI',Helvetica,Arial,sans-serif"
_STYLES = {
    "page": f"margin:0;padding:0;background:#f6f5f1;color:#1b1d21;font:15px/1.45 {_SANS}",
    "sheet": "max-width:660px;margin:0 auto;padding:24px 20px 32px;background:#fff;color:#1b1d21;"
    "overflow-wrap:anywhere;word-break:break-word",
    "title": f"margin:0 0 6px;font:bold 26px/1.2 {_SERIF}",
    "section": "margin:28px 0 0;padding-bottom:6px;border-bottom:2px solid #1b1d21;"
    f"font:bold 13px/1.3 {_SANS};letter-spacing:1px;text-transform:uppercase",
    "thread": "padding:16px 0;border-bottom:1px solid #dedcd5",
    "headline": f"margin:0 0 4px;font:bold 20px/1.25 {_SERIF}",
    "plain": "color:#1b1d21;text-decoration:none",
    "note": f"margin:0;color:#5d636e;font:13px/1.5 {_SANS}",
    "line": f"margin:10px 0 0;font:16px/1.45 {_SERIF}",
    "about": f"font:bold 14px/1.45 {_SANS}",
    "label": f"color:#1f4f8f;font:bold 13px/1.5 {_SANS}",
    "caveat": f"color:#b3261e;font:bold 13px/1.5 {_SANS}",
    "link": "color:#1f4f8f;text-decoration:none;white-space:nowrap",
    "photo": "display:block;max-width:100%;height:auto;margin:10px 0 4px;border:0",
}
_Part = HtmlElement | str | None


def data_uri(_: str, jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def as_html(briefing: Briefing, photo_source: PhotoSource = data_uri) -> str:
    threads = [_thread(n, one, photo_source) for n, one in enumerate(briefing.threads, 1)]
    sheet = _el(
        "div.sheet",
        _el("h1.title", briefing.title),
        _el("p.note", briefing.summary, " Times are in UTC." if threads else None),
        _el("h2.section", "Top threads") if threads else None,
        *threads,
        *map(_section, briefing.sections()),
    )
    head = _el(
        "head",
        _el("meta", charset="utf-8"),
        _el("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _el("title", briefing.title),
    )
    page = _el("html", head, _el("body.page", sheet), lang="en")
    return tostring(page, encoding="unicode", doctype="<!doctype html>") + "\n"


def _thread(rank: int, thread: BriefedThread, source: PhotoSource) -> HtmlElement:
    headline = thread.headline
    title = _el("a.plain", thread.title, href=headline.link) if headline.link else thread.title
    notes = [
        _label(headline),
        _el("a.link", thread.size, href=thread.link) if thread.link else thread.size,
        thread.alert,
        _citation(headline),
    ]
    return _el(
        "div.thread",
        _el("h3.headline", f"{rank}. ", title),
        _el("p.note", *_joined(notes, " · ")),
        _photo(thread.photo, source) if thread.photo else None,
        *map(_line, thread.lines),
    )


def _photo(photo: Photo, source: PhotoSource) -> HtmlElement:
    image = _el("img.photo", src=source(photo.story_id, photo.jpeg), alt=photo.alt_text or "")
    caption = [photo.caption, _el("i", f"({photo.credit})"), _citation(photo)]
    return _el("div", image, _el("p.note", *_joined(caption, " ")))


def _section(section: Section) -> HtmlElement:
    more = _el("p.line", _el("span.note", f"And {section.more:,} more.")) if section.more else None
    return _el("div", _el("h2.section", section.title), *map(_line, section.lines), more)


def _line(line: Line) -> HtmlElement:
    label, citation = _label(line), _el("span.note", _citation(line))
    if line.about and line.text:
        said, note = _joined([label, line.text, citation], " "), _el("span.note", line.note)
        return _el("p.line", _el("span.about", line.about), " ", note, _el("br"), *said)
    return _el("p.line", *_joined([label, line.about or line.text, citation], " "))


def _label(line: Line) -> HtmlElement | None:
    is_void = line.statement and line.statement.stage in VOID
    return _el("b.caveat" if is_void else "b.label", line.label) if line.label else None


def _citation(line: Cited) -> _Part:
    when = line.when
    return _el("a.link", when, href=line.link) if line.link else f"{when}, story {line.story_id}"


def _joined(parts: list[_Part], between: str) -> list[_Part]:
    given = [part for part in parts if part is not None and part != ""]
    joined: list[_Part] = [each for part in given for each in (between, part)]
    return joined[1:]


def _el(spec: str, *parts: _Part, **attributes: str) -> HtmlElement:
    """Text goes in as text only, so no story can become markup."""
    tag, _, style = spec.partition(".")
    attributes |= {"style": _STYLES[style]} if style else {}
    children = (UNSEEN.sub(" ", p) if isinstance(p, str) else p for p in parts if p is not None)
    return builder.E(tag, *children, {k: UNSEEN.sub(" ", v) for k, v in attributes.items()})

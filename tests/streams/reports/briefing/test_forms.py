"""Whatever a story says, a renderer of Markdown and a parser of HTML find only text in it."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from tests.stories import NOW
from wirelens.streams.journal.question import Span
from wirelens.streams.journal.reader import Journal
from wirelens.streams.journal.tables import Tables
from wirelens.streams.reports.briefing.contents import BriefedThread, Briefing, Line, Photo, Section
from wirelens.streams.reports.briefing.html import as_html
from wirelens.streams.reports.briefing.markdown import as_markdown
from wirelens.streams.reports.briefing.period import Period

SIGNS = [*"\\`*_[]()<>#!|~-+&\"'.:= \n\t\x1b\x00", "1. ", "a", "<b>", "<U>", "&amp;", "\n\n", "```"]
SIGNS += ["<img src=x onerror=y>", "[a](javascript:b)", "http://a.example", "a@b.example", "---"]
texts = st.lists(st.sampled_from(SIGNS), max_size=8).map(lambda signs: "".join(signs) + " z")
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PERIOD = Period(Journal(Tables(None), "default"), Span())


def briefing(text, link="https://wire.example/1"):
    line = Line(story_id=text, time=NOW, text=text, link=link)
    shown = {"caption": text, "alt_text": text, "by": "wire", "jpeg": b"\xff"}
    photo = Photo(story_id=text, photo=0, time=NOW, link=None, **shown)
    counts = {"stories": 1, "added": 1, "sources": 1, "score": 1, "first": NOW, "last": NOW}
    parts = {"headline": line, "lines": [line], "photo": photo, "link": None, "severity": None}
    thread = BriefedThread(thread_id="t", title=text, **counts, **parts)
    section = Section(title="More", lines=[line.model_copy(update={"about": text, "note": text})])
    sections = dict.fromkeys(["watchlist", "retracted", "relations", "names"], section)
    span = {"since": NOW, "until": NOW, "stories": 1, "summary": "One."}
    return Briefing(desk=text, title=f"Briefing ({text})", threads=[thread], **span, **sections)


def rendered(one):
    page = MARKDOWN.render(as_markdown(one, lambda *_: "photo.jpg"))
    return html.fromstring(f"<div>{page}</div>")


def structure(page):
    """Code is how an address or a ticker symbol is kept from becoming a link or a tag."""
    nodes = (node for node in page.iter() if node.tag != "code")
    return [(node.tag, sorted(node.keys()), node.get("href"), node.get("src")) for node in nodes]


@given(texts)
@example("- z")
@example("> 2) z #")
@example("\\`<U>` <SCRIPT>alert(1)</SCRIPT> z")
def test_a_storys_text_adds_nothing_to_the_structure(text):
    for parse in (rendered, lambda one: html.fromstring(as_html(one))):
        assert structure(parse(briefing(text))) == structure(parse(briefing("z")))
    assert "\x1b" not in as_markdown(briefing(text))


@pytest.mark.parametrize(
    "text", ["AT&T <T> up 5-1/2 *now*", "1. a_b [c] ~d~ &lt; <i>", "- see www.a.example - or @b"]
)
def test_the_reader_sees_the_storys_very_words(text):
    assert rendered(briefing(text)).findall(".//li")[0].text_content() == f"{text} (1 May 00:00)"
    assert html.fromstring(as_html(briefing(text))).find(".//h3/a").text == text


def test_a_bare_address_is_code_which_no_renderer_makes_a_link():
    codes = rendered(briefing("see http://a.example or a@b.example")).findall(".//h3/code")
    assert [code.text for code in codes] == ["http://a.example", "a@b.example"]


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("javascript:alert(1)", None),
        ("//a.example/", None),
        ("https://user:secret@a.example/b", "https://a.example/b"),
        ('http://a.example/b) ![c](d "e', "http://a.example/b%29%20!%5Bc%5D%28d%20%22e"),
    ],
)
def test_only_a_web_address_becomes_a_link(url, link):
    assert PERIOD.link("story", url) == link
    assert {a.get("href") for a in rendered(briefing("z", link)).iter("a")} == {link} - {None}


def test_the_html_needs_no_other_file():
    page = html.fromstring(as_html(briefing("z")))
    assert not page.xpath("//script | //link | //style | //*[@class]")
    assert page.xpath("//@src") == ["data:image/jpeg;base64,/w=="]

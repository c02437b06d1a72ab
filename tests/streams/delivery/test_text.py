"""A story's text stays text, in every service."""

import json
import re

import lxml.html
import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.streams.delivery.receivers import SLACK_URL, report
from wirelens.streams.delivery.letters import alert_letter, digest_letter
from wirelens.streams.delivery.sinks.layout import Layout, inert
from wirelens.streams.delivery.sinks.service import Service

PIECES = [
    *("<!channel>", "<@U123>", "<@&9>", "<#C1>", "@here", "@everyone", "&#64;all", "<at>Ann</at>"),
    *("<https://wire.example|click>", "[click](https://wire.example)", "![a][b]", "<b>bold</b>"),
    *("*one*", "__two__", "`code`", "~~out~~", "||spoiler||", ":smile:", "\n# Heading", "\\n"),
    *("\r\nBcc: else@wire.example", "=?utf-8?q?=0ABcc:_x?=", "\u202e"),
]
MARKUP = " ".join(PIECES)
LIVE = re.compile(r"<[!@#/\w]|@\w|\]\(https://wire|\*one|__two|`|~~|\|\||:smile:|&#64|\n# |\u202e")
TRICKY = report(MARKUP, ["@here", "<!channel>"], quote=f"{MARKUP} AT&T", url="https://a.example/b")


def test_a_message_has_the_headline_the_quote_and_the_links(slack):
    alert = report(
        "AT&T buys Arle_Steel",
        quote="It paid $5 (in cash) at 10:30:15.",
        story="a/1",
        desk="the city",
        url="https://me:pw@wire.example/a b>|<!here>?id=1",
    )
    assert Service(SLACK_URL).send(alert_letter(alert, "https://desk.example/")) is None
    (message,) = slack.taken
    quote, _, story, page = message["text"].splitlines()
    assert (message["title"], quote) == (
        "AT&amp;T buys Arle_Steel",
        f"“{alert.evidence[0].sentence}”",
    )
    assert story == "Story: https://wire.example/a%20b%3E%7C%3C%21here%3E?id=1"
    assert page == "On the desk: https://desk.example/#stories?story=a%2F1&amp;desk=the%20city"
    flash = report("Arle fails", quote="ARLE FAILS")
    assert alert_letter(flash, None).blocks[0].lines[0] == "“ARLE FAILS”"
    script = alert.model_copy(update={"url": "javascript:alert(1)"})
    assert alert_letter(script, None).blocks[0].links == []


@pytest.mark.parametrize(
    "url",
    [
        SLACK_URL,
        f"{SLACK_URL}?format=markdown&emojis=yes",
        f"{SLACK_URL}?blocks=yes",
        "mmost://chat.example/key",
        "discord://1234/abcd?format=markdown",
        "workflows://teams.example/flow/signature",
        "gchat://space/key/token",
        "json://chat.example",
    ],
)
def test_no_chat_gets_markup_or_a_mention(url, hook, monkeypatch):
    send = requests.Session.request

    def to_the_mock(session, method, url, params=None, **options):
        return send(session, method, f"{hook.url}/hook", **options)

    monkeypatch.setattr(requests.Session, "request", to_the_mock)
    for letter in (alert_letter(TRICKY, None), digest_letter([TRICKY], None)):
        assert Service(url).send(letter) is None
    for payload in hook.taken:
        sent = json.dumps(payload, ensure_ascii=False).replace("\\n", "\n")
        assert "https://a.example/b" in sent
        assert "‹!channel›" in sent  # noqa: RUF001
        assert LIVE.findall(sent.replace("<https://a.example/b|Story>", "")) == []
    assert len(hook.taken) == 2


def test_mail_gets_the_very_words_and_no_header_or_html(mailbox):
    for url in (mailbox.url(), f"{mailbox.url()}&format=html"):
        assert Service(url).send(alert_letter(TRICKY, None)) is None
    plain, rich = mailbox.mails
    for mail in mailbox.mails:
        assert (mail["Bcc"], mail["To"]) == (None, "desk@wire.example")
        assert mail["Subject"].startswith("<!channel> <@U123>")
    assert plain.get_content_type() == "text/plain"
    assert "<b>bold</b> *one*" in plain.get_content()
    tree = lxml.html.fromstring(f"<div>{rich.get_body('html').get_content()}</div>")
    assert "<b>bold</b> *one*" in tree.text_content()
    assert [link.get("href") for link in tree.iter("a")] == ["https://a.example/b"]


@given(st.lists(st.sampled_from([*PIECES, *"*_[]()<>#!&;:-=+ a"]), min_size=1).map("".join))
def test_commonmark_finds_nothing_but_text(text):
    tokens = MarkdownIt("commonmark").enable("strikethrough").parse(inert(text))
    kinds = {one.type for token in tokens for one in token.children or [token]}
    assert kinds <= {"paragraph_open", "text", "paragraph_close"}


@given(st.integers(140, 900), st.sampled_from([0, 20, 250]), st.integers(1, 300))
def test_a_message_fits_its_service_and_keeps_its_link(size, title, words):
    alert = report("Arle <b> " * words, quote="Steel & " * words, url="https://a.example/b")
    for form in ("text", "markdown", "html"):
        (page,) = Layout(form, title, size).pages(alert_letter(alert, "https://desk.example"))
        assert len(page.title) <= title
        assert len(page.body) <= size
        assert "https://a.example/b" in page.body

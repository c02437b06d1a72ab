"""What a feed's server may answer with 200, and what of its address may be shown."""

import json

import pytest

from tests.streams.intake.formats.samples import PAGE, read, rss, sample
from tests.streams.intake.live.test_feeds import poll
from tests.web_server import web_server
from wirelens.streams.intake.inputs import Inputs
from wirelens.streams.intake.known_items import KnownItems
from wirelens.streams.intake.live.addresses import shown_address
from wirelens.streams.intake.live.feeds import Feed
from wirelens.streams.loading.http import FetchError
from wirelens.streams.settings import Settings

FORM = '<form method="post"><input name="user"><input type="Password" name="word"></form>'
TERMS = "<p>This service is for the customers of Fictional Wire, under their contracts.</p>" * 12
PROSE = "".join(
    f"<p>The ferry to Port Alden made crossing {n} in calm seas.</p>" for n in range(20)
)


def html(title, body):
    return f"<!doctype html><html><head><title>{title}</title></head><body>{body}</body></html>"


LOGIN = html("Sign in", f"<h1>Sign in</h1><p>Use the name that your editor gave you.</p>{FORM}")


@pytest.fixture(scope="module")
def server():
    with web_server({}) as server:
        yield server


def ask(server, body, path="/news", known=None):
    server.pages[path] = (200, {}, body.encode() if isinstance(body, str) else body)
    return poll(Feed(server.url + path, Settings(), known or KnownItems(None)))


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (LOGIN, "a sign-in page"),
        (html("Fictional Wire", f"<p>Members of the agency only.</p>{FORM}"), "a sign-in page"),
        (html("Fictional Wire | Log In", TERMS + FORM), "a sign-in page"),
        (html("Anmelden", f"<article><p>Nur für Kunden.</p>{FORM}</article>"), "a sign-in page"),
        (html("Wire", "<p>Your session has expired. <a href=/>Back</a></p>"), "a sign-in page"),
        (html("Just a moment...", "<p>We are looking at your connection.</p>"), "an error page"),
        (html("Wire", "<h1>503 Service Unavailable</h1><p>No server is up.</p>"), "an error page"),
        ("", "the answer is empty"),
        ("\ufeff \r\n", "the answer is empty"),
        ('{"error": "quota exceeded"}', "with an error: quota exceeded"),
        ('{"error": {"code": 7, "message": "No such plan"}, "items": []}', "error: No such plan"),
        ('{"Errors": [{"detail": "Expired"}]}', "with an error: Expired"),
        ('{"status": "error", "body": "Ask your agency."}', "with an error: it gives no cause"),
        ('{"success": false, "message": "Closed", "data": []}', "with an error: Closed"),
        ("Unauthorized", "not a format"),
    ],
    ids=range(15),
)
def test_an_answer_that_is_no_news_is_a_fault_and_no_story(server, body, fault):
    with pytest.raises(FetchError, match=fault):
        ask(server, body)
    (rejected,) = Inputs([f"{server.url}/news"])
    assert fault in rejected.reason


def test_an_answer_of_which_nothing_can_be_used_is_a_fault(server):
    server.pages["/odd"] = (200, {}, b'{"message": "Forbidden"}')
    known = KnownItems(None)
    for _ in range(2):  # also once its rejection is known
        with pytest.raises(FetchError, match="nothing in its answer is a story"):
            poll(Feed(f"{server.url}/odd", Settings(), known))


@pytest.mark.parametrize(
    "body",
    [rss(), "[]", '{"items": [], "error": null}', '{"errors": [], "data": []}', "id,title\n"],
)
def test_a_feed_may_be_empty(server, body):
    assert ask(server, body) == []


def test_stories_beside_an_error_are_taken(server):
    answer = {"errors": ["One was left out"], "items": [{"headline": "Bridge opens"}]}
    assert [story.headline for story in ask(server, json.dumps(answer))] == ["Bridge opens"]


@pytest.mark.parametrize(
    "page",
    [
        PAGE,
        PAGE.replace(b"</article>", b"</article><div><h1>Sign in</h1>" + FORM.encode() + b"</div>"),
        PAGE.replace(b"Bridge opens", b"Access denied"),
        html("Ferry sails", f"<div>{FORM}</div><h1>Ferry sails</h1>{PROSE}"),
        html("Ferry sails", f"<header>{FORM}</header><p>The ferry sailed at dawn on Monday.</p>"),
        html("Banks log in record profits", "<p>Three banks of Port Alden did well.</p>"),
    ],
    ids=range(6),
)
def test_an_address_may_be_one_article(server, page):
    (story,) = ask(server, page)
    assert "ferry" in story.body or "banks" in story.body


def test_a_feed_that_turns_into_any_page_is_at_fault_also_after_a_restart(server, tmp_path):
    with KnownItems(tmp_path / "sources.sqlite") as known:
        assert ask(server, sample("rss.xml"), known=known)
    with KnownItems(tmp_path / "sources.sqlite") as known:
        with pytest.raises(FetchError, match="a web page in place of the feed"):
            ask(server, PAGE, known=known)
        assert ask(server, sample("rss.xml", ("four years", "five years")), known=known)


@pytest.mark.parametrize("path", ["/world.xml", "/moved"])
def test_an_undated_page_at_a_feeds_or_a_logins_address_is_a_fault(server, path):
    page = 200, {}, html("Portal", "<p>Välkommen till byråns tjänst för kunder.</p>").encode()
    server.pages |= {"/world.xml": page, "/sso/": page, "/moved": (302, {"Location": "/sso/"}, b"")}
    with pytest.raises(FetchError, match="a web page in place of the feed"):
        poll(Feed(server.url + path, Settings(), KnownItems(None)))


def test_a_sign_in_page_is_no_story_from_a_file_nor_the_text_of_an_article(server):
    assert "a sign-in page" in read(LOGIN.encode())[0].reason
    server.pages["/bridge"] = (200, {}, html("Log in", TERMS + FORM).encode())
    feed = sample("rss.xml", ("https://wire.example/bridge", f"{server.url}/bridge"))
    server.pages["/rss"] = (200, {}, feed)
    settings = Settings(fetch_articles=True, allow_networks="127.0.0.1")
    (arrival,) = Inputs([f"{server.url}/rss"], (), settings)
    assert "four years" in arrival.story.body


@pytest.mark.parametrize(
    ("rest", "shown"),
    [
        ("ann:s3same@wire.example/rss?key=s3same#a", "wire.example/rss"),
        ("ann:s3/same@wire.example/rss", "wire.example/rss"),
        ("wire.example/feeds/9f86d081884c7d65/world.xml", "wire.example/feeds/***/world.xml"),
        ("wire.example/p/Zk3_qLm-9TxAbc0Yw7RrP2.rss", "wire.example/p/***.rss"),
        ("wire.example/123e4567-e89b-12d3-a456-426614174000", "wire.example/***"),
        ("wire.example/token/s3same/rss;jsessionid=1A", "wire.example/token/***/rss;***"),
        ("wire.example:81/@ann/2031/05/bridge-opens-after-4-years.rss",) * 2,
        ("feeds.wire.example/rss/internationalnews2031.xml",) * 2,
    ],
)
def test_an_address_is_shown_without_its_secrets(rest, shown):
    assert shown_address(f"https://{rest}") == f"https://{shown}"


@pytest.mark.parametrize(
    "body",
    [
        '{"error": "the key s3same of ann:opensesame is void"}',
        '{"asked": "/news?id=7&apikey=s3same"}',
        html("Ferry sails", PROSE),
        rss("<title>Ferry sails</title><link>/ferry</link>").decode(),
    ],
    ids=range(4),
)
def test_no_secret_comes_back_in_a_fault_a_rejection_or_a_link(server, body):
    server.pages["/news?id=7&apikey=s3same"] = (200, {}, body.encode())
    (item,) = Inputs([server.url.replace("//", "//ann:opensesame@") + "/news?id=7&apikey=s3same"])
    told = getattr(item, "story", item).model_dump_json()
    assert (server.url in told, "s3same" in told, "opensesame" in told) == (True, False, False)

"""The page's word on its connection, its sources and its token, on a server of its own."""

import json
import shutil
import signal
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.commands import wait_for
from tests.desk import desk
from tests.streams.intake.dropped import FOREIGN
from tests.streams.intake.formats.samples import sample
from tests.streams.intake.live.test_answers import LOGIN
from tests.streams.web.conftest import QUIET
from tests.web_server import web_server

FEED = "/rss?key=s3same"
# A name that is not localhost makes plain HTTP no secure context, as on a newsroom's own network.
HOST = "desk.test"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("connection")
    (folder / "drop").mkdir()
    env = {
        "WIRELENS_TOKEN": "open-sesame",
        "WIRELENS_ALLOW_HOSTS": HOST,
        "WIRELENS_POLL_SECONDS": "0.1",
        "WIRELENS_FETCH_PHOTOS": "false",
    }
    with (
        web_server({FEED: (200, {}, sample("rss.xml"))}) as site,
        desk(folder, site.url + FEED, folder / "drop", env=env) as server,
    ):
        server.site, server.drop = site, folder / "drop"
        server.headers["Authorization"] = "Bearer open-sesame"
        yield server


@pytest.fixture(scope="module")
def context(browser, server):
    flags = [*QUIET, f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
    own = browser.browser_type.launch(executable_path=shutil.which("chromium"), args=flags)
    yield own.new_context(base_url=f"http://{HOST}:{server.base_url.port}")
    own.close()


@pytest.fixture
def tabs(context):
    """Opens so many, signed in."""
    faults = []

    def open_tabs(number, view="try"):
        pages = [context.new_page() for _ in range(number)]
        for page in pages:
            page.on("pageerror", lambda error: faults.append(error))
            page.add_init_script(COUNT_STREAMS)
            page.goto(f"/#{view}")
            if not context.cookies():
                sign_in(page, " open-sesame ")
            expect(word(page)).to_have_text("Live")
        return pages

    yield open_tabs
    for page in context.pages:
        page.close()
    assert faults == []


COUNT_STREAMS = """window.streams = [];
window.EventSource = class extends EventSource {
    constructor(url) { super(url); streams.push(this); }
}"""


def word(page):
    return page.locator("#connection")


def sign_in(page, token):
    page.get_by_label("This server needs its token").fill(token)
    page.keyboard.press("Enter")


def streams_of(pages):
    return [page.evaluate("streams.filter((one) => one.readyState < 2).length") for page in pages]


@contextmanager
def hung(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def test_seven_tabs_share_one_stream_and_outlive_the_tab_that_holds_it(server, tabs):
    pages = tabs(7)
    assert pages[0].evaluate("[isSecureContext, 'locks' in navigator]") == [False, False]
    wait_for(lambda: sum(streams_of(pages)) == 1)
    pages.pop(streams_of(pages).index(1)).close()
    for page in pages[-2:]:
        page.get_by_role("link", name="Stories").click()
    server.give("stories", {"headline": "Trams run again"})
    for page in pages[-2:]:
        expect(page.get_by_text("Trams run again")).to_be_visible()
    wait_for(lambda: sum(streams_of(pages)) == 1)


def test_no_tab_is_live_while_the_server_hangs(server, tabs):
    pages = tabs(2)
    with hung(server):
        for page in pages:
            expect(word(page)).to_have_text("Disconnected")
    for page in pages:
        expect(word(page)).to_have_text("Live")


def test_a_failing_feed_and_a_dropped_pdf_are_shown(server, tabs):
    (server.drop / "release.pdf").write_bytes(FOREIGN["a.pdf"][0])
    (page,) = tabs(1)
    server.story("urn:wire:bridge")
    server.site.pages[FEED] = (200, {}, LOGIN.encode())
    try:
        expect(word(page)).to_have_text("1 source failing")
        page.get_by_role("link", name="See the sources").click()
        feed = page.get_by_role("article", name=f"{server.site.url}/rss")
        for text in ("Failing", "a sign-in page", server.story("urn:wire:bridge")["headline"]):
            expect(feed).to_contain_text(text)
        metrics = server.get("/metrics").text
        assert f'source_up{{kind="feed",source="{server.site.url}/rss"}} 0.0' in metrics
    finally:
        server.site.pages[FEED] = (200, {}, sample("rss.xml"))
    expect(page.locator(".rejection", has_text="it is a PDF").locator("time")).to_be_visible()
    expect(word(page)).to_have_text("Live")
    assert "s3same" not in page.content() + metrics + server.log.read_text()
    assert not server.list("stories", q="Sign")


def test_a_pulse_that_tells_of_trouble_is_not_live(tabs):
    (page,) = tabs(1)
    well = {"stalled": None, "waiting": 0, "sources": [], "has_token": True}
    troubles = {
        "Stalled": {"stalled": "pipeline has made no progress for 301 s"},
        "120 records behind": {"waiting": 120},
        "1 source quiet": {"sources": [{"name": "drop", "fault": None}]},
    }
    hear = """(data) => {
        streams.at(-1).dispatchEvent(new MessageEvent("pulse", { data }));
        return document.getElementById("connection").textContent;
    }"""
    for shown, trouble in troubles.items():
        assert page.evaluate(hear, json.dumps(well | trouble)) == shown


def test_signing_out_locks_every_tab_and_an_en_dash_is_named(context, tabs):
    first, second = tabs(2)
    first.get_by_role("button", name="Sign out").click()
    for page in (first, second):
        expect(word(page)).to_have_text("Signed out")
    assert context.cookies() == []
    sign_in(second, "open–sesame")
    expect(second.locator("#sign-in .fault")).to_contain_text("“–” (U+2013) as its character 5")
    sign_in(second, "open-sesame")
    expect(word(first)).to_have_text("Live")

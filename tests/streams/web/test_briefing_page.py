"""The briefing's route, and the Briefing and Threads screens in headless Chromium."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.commands import wait_for
from tests.stories import data_uri

PHONE = {"width": 390, "height": 800}
FIRMS = "Belmarck Holdings Inc said it {} Corvale Shipping Corp for {} billion dlrs."
MARKUP = "A book fair opened in Halston on Saturday, said <Halston Books Ltd>."
STORIES = {
    "bid": ("01T09:00", "Belmarck bids for Corvale", FIRMS.format("offered to buy", 2)),
    "more": ("03T09:00", "Belmarck raises bid for Corvale", FIRMS.format("raised its bid for", 3)),
    "fair": ("03T10:00", "Fair opens", MARKUP),
    "deal": ("03T11:00", "Belmarck agrees to buy Corvale", FIRMS.format("agreed to buy", 4)),
}


def give(client, desk, *names, **more):
    for name in names:
        time, headline, body = STORIES[name]
        story = {"id": name, "published": f"2031-05-{time}Z", "headline": headline, "body": body}
        client.give("stories", story | {"desk": desk} | more)
    return wait_for(lambda: client.list("threads", desk=desk, story_id=names[-1]))[0]["thread_id"]


@pytest.fixture(scope="module")
def briefed(client):
    give(client, "briefed", "bid")
    thread_id = give(client, "briefed", "more", image=data_uri("harbour-5"))
    give(client, "briefed", "fair")
    return SimpleNamespace(desk="briefed", thread_id=thread_id)


def test_the_route_gives_json_or_a_download_whose_links_lead_to_this_server(client, briefed):
    told = client.list("brief", desk=briefed.desk, top=1)
    assert [one["thread_id"] for one in told["threads"]] == [briefed.thread_id]
    link = f"{client.base_url}/#stories?story=more&desk=briefed"
    assert told["threads"][0]["headline"]["link"] == link
    for form, kind in (("md", "text/markdown"), ("html", "text/html")):
        answer = client.get("/v1/brief", params={"desk": briefed.desk, "format": form})
        assert answer.headers["content-type"].startswith(kind)
        assert answer.headers["content-disposition"].endswith(f'"briefing-2031-05-03.{form}"')
        assert "#stories?story=more" in answer.text
    refused = client.get("/v1/brief", params={"desk": briefed.desk, "since": "soon"})
    assert (refused.status_code, refused.json()["detail"][:6]) == (422, "since:")
    assert client.list("brief", desk="no such desk")["threads"] == []


def test_the_briefing_opens_stories_and_keeps_its_span_in_the_address(client, visit, briefed):
    page = visit(client, "brief", briefed.desk, viewport=PHONE)
    titles = page.locator(".briefed h4")
    expect(titles).to_have_text(["Belmarck raises bid for Corvale", "Fair opens"])
    expect(page.locator(".briefed").last).to_contain_text(MARKUP)
    expect(page.locator(".briefed img")).to_have_js_property("naturalWidth", 400)
    assert page.evaluate("document.querySelector('main').scrollWidth") <= PHONE["width"]
    page.get_by_label("Span").select_option("days")
    page.get_by_label("To", exact=True).fill("2031-05-01")
    expect(page).to_have_url(re.compile("since=2031-05-01&until=2031-05-01"))
    page.reload()
    expect(titles).to_have_text(["Belmarck bids for Corvale"])
    with page.expect_download() as download:
        page.get_by_label("Download as Markdown").click()
    assert "# Briefing (briefed) for 1 May 2031" in download.value.path().read_text()
    page.locator(".briefed .line .citation").click()
    expect(page.locator("#story mark")).to_have_text(STORIES["bid"][2])
    expect(page.locator("#story time").first).to_contain_text(re.compile("UTC|GMT|[A-Z]{2}T"))
    page.locator("#story").get_by_role("link", name="Its thread").click()
    expect(page.locator(".moment .headline")).to_have_count(2)
    page.get_by_role("link", name="All threads").click()
    expect(page.locator(".ranked .entry").first).to_be_visible()


def test_a_thread_is_found_by_name_watched_and_saved(client, visit, briefed):
    page = visit(client, "threads", briefed.desk, timezone_id="Pacific/Honolulu", locale="en-GB")
    rows = page.locator(".ranked strong")
    expect(rows).to_have_text(["Belmarck raises bid for Corvale", "Fair opens"])
    page.get_by_label("Search by name").fill("corvale")
    expect(rows).to_have_count(1)
    rows.click()
    expect(page).to_have_url(re.compile(f"name=corvale&thread={briefed.thread_id}"))
    expect(page.locator(".thread h2")).to_have_text("Belmarck raises bid for Corvale")
    expect(page.locator(".moment .headline")).to_have_text([STORIES[n][1] for n in ("bid", "more")])
    expect(page.locator(".moment").first).to_contain_text("Planned")
    expect(page.locator(".moments h4").first).to_contain_text("1 May 2031 · UTC")
    expect(page.locator(".moment time")).to_have_text(["09:00", "09:00"])
    expect(page.locator(".thread header time").first).to_have_text("1 May 2031, 09:00 UTC")
    expect(page.locator(".ranked .entry")).to_contain_text("3 May, 09:00 UTC")
    expect(page.get_by_role("region", name="Alerts")).to_contain_text("Corvale")
    table = client.get("/" + page.get_by_role("link", name="Stories as CSV").get_attribute("href"))
    assert len(table.text.splitlines()) == 3
    said = page.get_by_role("link", name="Statements as CSV")
    expect(said).to_have_attribute("href", re.compile("status=usable"))
    page.get_by_role("button", name="Watch this thread").click()
    expect(page.get_by_role("button", name="Stop watching")).to_be_visible()
    assert client.list("watches", desk=briefed.desk)["added"][0]["thread"] == briefed.thread_id
    page.get_by_role("button", name="Stop watching").click()
    expect(page.get_by_role("button", name="Watch this thread")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("Choose a thread")).to_be_visible()


def test_news_leaves_the_readers_place_and_a_kill_takes_its_text_away(client, visit):
    thread_id = give(client, "following", "bid", "more")
    thread = visit(client, f"threads?thread={thread_id}", "following")
    briefing = visit(client, "brief", "following")
    expect(briefing.locator(".briefed h4")).to_have_count(1)
    expect(briefing.locator("#connection")).to_have_text("Live")
    thread.locator(".moment .headline").first.focus()
    give(client, "following", "deal")
    expect(thread.locator(".moment .headline")).to_have_count(3)
    expect(thread.locator(".moment .headline").first).to_be_focused()
    expect(briefing.get_by_role("button", name="Newer stories")).to_be_visible()
    client.give("stories", {"id": "more", "desk": "following", "status": "canceled"})
    for page in (thread, briefing):
        expect(page.locator("main")).to_contain_text("agrees to buy")
        expect(page.locator("main")).not_to_contain_text("raise")

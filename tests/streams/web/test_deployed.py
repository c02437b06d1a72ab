"""The users' flows as a newsroom deploys the page: on Kafka, with photos by URL, behind TLS."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.desk import desk
from tests.exiftool import tags_of
from tests.stories import BRIDGE, jpeg
from tests.streams.broker.newsroom import Newsroom
from tests.tls_proxy import tls_proxy
from tests.web_server import web_server

TOKEN = "a-token-to-ask-for"
TOLD = [
    ("bids for", "said it offered to buy Corvale Shipping Corp for 2 billion dlrs in cash"),
    ("raises bid for", "raised its cash offer for Corvale Shipping Corp to 3 billion dlrs"),
    ("presses bid for", "urged holders of Corvale Shipping Corp to accept its cash offer"),
]
BIDS = [
    {
        "id": f"bid-{hour}",
        "published": f"2031-05-01T1{hour}:00:00Z",
        "headline": f"Belmarck {headline} Corvale",
        "body": f"Belmarck Holdings Inc {lead}.",
    }
    for hour, (headline, lead) in enumerate(TOLD)
]
OTHERS = [
    {"id": f"other-{n}", "published": "2031-05-01T08:00:00Z", "body": f"{name} Corp hired {n} men."}
    for n, name in enumerate(f"Q{a}{b}ex" for a in "aeiou" for b in "bdfgklmn")
]


@pytest.fixture(scope="module")
def deployed(kafka, tmp_path_factory):
    folder = tmp_path_factory.mktemp("deployed")
    room = Newsroom(kafka, folder)
    room.env |= {"WIRELENS_ALLOW_NETWORKS": "127.0.0.1/32", "WIRELENS_TOKEN": TOKEN}
    with (
        web_server({"/photo.jpg": (200, {}, jpeg("harbour-5"))}) as photos,
        room.worker(),
        desk(folder, env=room.env) as client,
        tls_proxy(folder, str(client.base_url).rstrip("/")) as address,
    ):
        client.headers["Authorization"] = f"Bearer {TOKEN}"
        client.give("stories", [*OTHERS, BRIDGE | {"image": f"{photos.url}/photo.jpg"}])
        yield SimpleNamespace(client=client, base_url=address)
        assert "Traceback" not in client.log.read_text() + room.log.read_text()


def signed_in(visit, deployed, view):
    page = visit(deployed, view, ignore_https_errors=True)
    page.get_by_label("This server needs its token").fill(TOKEN)
    page.keyboard.press("Enter")
    expect(page.locator("#connection")).to_have_text("Live")
    assert [cookie["secure"] for cookie in page.context.cookies()] == [True]
    return page


def test_the_picture_editor_saves_downloads_and_hears_of_a_kill(deployed, visit):
    page = signed_in(visit, deployed, "wire")
    expect(page.locator(".review mark").first).to_contain_text("opened a steel bridge")
    expect(page.locator(".photo img")).not_to_have_js_property("naturalWidth", 0)
    page.get_by_role("textbox", name="Caption", exact=True).fill("A ferry lies at anchor.")
    page.keyboard.press("Enter")
    expect(page.locator(".photo")).to_contain_text("Reviewed")
    with page.expect_download() as download:
        page.get_by_text("Download", exact=True).click()
    caption = tags_of(download.value.path().read_bytes())["XMP:Description"]
    assert caption == "A ferry lies at anchor."
    deployed.client.give("stories", {"id": "bridge", "status": "canceled"})
    expect(page.locator(".review")).to_contain_text("Killed: do not use")


def test_an_alert_leads_to_its_thread_and_the_analyst_sees_what_changed(deployed, visit):
    page = signed_in(visit, deployed, "alerts?show=all&order=time")
    deployed.client.give("stories", BIDS)
    card = page.locator("article.alert", has_text="Belmarck bids for Corvale").last
    card.get_by_role("button", name="Acknowledge").click()
    expect(card.get_by_role("button", name="Undo acknowledgement")).to_be_visible()
    card.get_by_role("link", name="Thread").click()
    expect(page.locator(".moment .headline")).to_have_text([bid["headline"] for bid in BIDS])
    page.get_by_role("link", name="Briefing").click()
    expect(page.locator(".briefed h4").first).to_contain_text("Corvale")
    page.get_by_role("link", name="Network", exact=True).click()
    expect(page.get_by_label("Changed relations")).to_contain_text("Belmarck Holdings")

"""The page in headless Chromium."""

import re
from typing import get_args

import pytest
from playwright.sync_api import expect

from tests.commands import wait_for
from tests.desk import desk
from tests.exiftool import tagged, tags_of
from tests.stories import BRIDGE, data_uri, jpeg
from tests.streams.web.news import MARKUP, SENTENCE
from wirelens.models.statement import Action

PHONE = {"width": 390, "height": 800}


def open_desk(client, name):
    client.give("stories", {"id": "first", "desk": name, "body": "The desk opened on Monday."})
    wait_for(lambda: name in client.list("status")["desks"])
    return BRIDGE | {"desk": name, "image": data_uri("harbour-5")}


def test_a_photos_own_terms_are_shown_and_its_own_caption_is_downloaded(client, visit):
    story = open_desk(client, "terms")
    own = ["XMP:UsageTerms=No <b>sales</b>.", "IPTC:Caption-Abstract=A quiet harbour."]
    own += ["XMP:DigitalSourceType=http://cv.iptc.org/newscodes/digitalsourcetype/digitalCapture"]
    client.give("stories", story | {"image": data_uri(tagged(jpeg("harbour-5"), *own))})
    page = visit(client, "wire", "terms")
    expect(page.locator(".review")).to_contain_text("Usage terms: No <b>sales</b>.")
    expect(page.locator(".review")).to_contain_text("Digital source type: digitalCapture")
    copy = client.get("/v1/photos/download", params={"story_id": "bridge", "desk": "terms"})
    assert tags_of(copy.content)["IPTC:Caption-Abstract"] == "A quiet harbour."


def test_a_posted_story_appears_and_an_edit_changes_a_later_suggestion(client, visit):
    story = open_desk(client, "edits")
    page = visit(client, "wire", "edits")
    expect(page.get_by_text("No photos yet")).to_be_visible()
    client.give("stories", story)
    expect(page.locator(".review mark").first).to_contain_text("opened a steel bridge")
    expect(page.get_by_role("link", name="Download")).to_have_count(1)
    page.keyboard.press("e")
    page.keyboard.press("Control+a")
    page.keyboard.type("A ferry lies at anchor off Port Alden.")
    page.keyboard.press("Enter")
    expect(page.locator(".photo")).to_contain_text("Reviewed")
    client.give("stories", story | {"id": "again"})
    expect(page.locator(".photo").first).to_contain_text("FILE PHOTO: A ferry lies at anchor")

    client.give("stories", {"id": "bridge", "desk": "edits", "status": "canceled"})
    expect(page.locator(".photo.canceled")).to_contain_text("Killed: do not use")
    page.locator(".photo.canceled").click()
    expect(page.locator(".review")).to_contain_text("Killed: do not use")
    expect(page.get_by_role("link", name="Download")).to_have_count(0)


def test_alt_text_is_edited_and_goes_into_the_download(client, visit):
    client.give("stories", open_desk(client, "alts") | {"id": "alt"})
    page = visit(client, "wire", "alts")
    page.get_by_label("Alt text").fill("A ship with containers.")
    page.keyboard.press("Enter")
    expect(page.locator(".photo img")).to_have_attribute("alt", "A ship with containers.")
    page.reload()
    expect(page.get_by_label("Alt text")).to_have_value("A ship with containers.")
    copy = client.get("/v1/photos/download", params={"desk": "alts", "story_id": "alt"})
    assert b">A ship with containers.</rdf:li></rdf:Alt></Iptc4xmpCore:AltText" in copy.content


def test_another_suggestion_is_picked_and_accepted_by_keyboard(client, visit):
    client.give("stories", open_desk(client, "picks") | {"id": "pick"})
    second = client.caption("pick")["alternatives"][0]["caption"]
    page = visit(client, "wire", "picks")
    expect(page.locator(".choice").nth(1)).to_be_visible()
    page.keyboard.press("2")
    page.keyboard.press("a")
    assert wait_for(lambda: client.list("photos", story_id="pick")[0]["final"]) == second


def test_markup_and_a_script_address_stay_text(client, visit):
    markup = '<img src=x onerror="throw 1"><b>Bold</b>'
    story = open_desk(client, "markup") | {"id": markup, "headline": markup, "url": "javascript:0"}
    client.give("stories", story | {"source": markup, "credit": markup, "caption": markup})
    for view in ("wire", "stories"):
        page = visit(client, view, "markup")
        expect(page.locator(".rows").get_by_text(markup).first).to_be_visible()
        page.locator(".rows button").first.click()
        expect(page.locator(".story h3")).to_have_text(markup)
        expect(page.locator("main b, dialog b, img[onerror], a[href^=javascript]")).to_have_count(0)


def test_a_watch_raises_an_alert_that_can_be_acknowledged(client, visit):
    story = open_desk(client, "watching")
    page = visit(client, "alerts", "watching")
    page.get_by_label("A person, organisation or place").fill("Helen Marsh")
    page.keyboard.press("Enter")
    expect(page.locator(".watch")).to_contain_text("Helen Marsh")
    client.give("stories", story)
    expect(page.locator(".alert blockquote").first).to_contain_text("opened a steel bridge")
    expect(page.locator("#unread")).to_have_text("1")
    page.get_by_role("button", name="Acknowledge", exact=True).click()
    expect(page.get_by_text("All quiet")).to_be_visible()
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".watch")).to_have_count(0)


def test_both_streams_read_as_news_by_severity(client, visit):
    open_desk(client, "shapes")
    page = visit(client, "alerts", "shapes")
    headlines = ["Belmarck bids for Corvale", "Corvale denies bid", "Arle – Kelland"]
    expect(page.locator(".alert h3")).to_have_text([*headlines, "Belmarck fails", MARKUP])
    bid, denial, old, withdrawn, markup = page.locator(".alert").all()
    expect(page.get_by_label("High severity").locator("h3")).to_have_text(headlines[0])
    expect(bid.locator(".parties")).to_have_text("Belmarck → Corvale")
    expect(bid.locator(".statement .tag")).to_have_text("Planned")
    expect(bid.locator(".statement")).to_contain_text("$2 billion")
    expect(bid.locator("blockquote")).to_contain_text(SENTENCE)
    expect(bid.get_by_text("Original")).to_have_attribute("href", "https://wire.example/bid")
    expect(denial.locator(".statement .tag")).to_have_text("Denied")
    expect(denial.get_by_text(headlines[1])).to_have_count(1)
    expect(old.locator(".about")).to_have_text("takeover · with Tarn")
    expect(withdrawn).to_contain_text("Retracted")
    expect(withdrawn.locator("h3")).to_have_css("text-decoration-line", "line-through")
    expect(withdrawn.locator(".statement, blockquote")).to_have_count(0)
    expect(markup.locator(".parties")).to_contain_text(MARKUP)
    expect(page.locator("main b, img[onerror], a[href^=javascript]")).to_have_count(0)

    bid.get_by_text("Read the story").click()
    expect(page.locator("dialog mark")).to_have_text(SENTENCE)
    expect(page.locator("dialog .statement .tag")).to_have_text(["Planned", "Former", "Retracted"])
    page.keyboard.press("Escape")
    page.get_by_label("Order").select_option("Newest first")
    expect(page.locator(".alert h3").last).to_have_text(headlines[0])
    page.get_by_label("Search").fill("denies")
    expect(page.locator(".alert h3")).to_have_text([headlines[1]])


def test_twin_alerts_are_one_card_whose_verdict_is_kept_and_can_be_changed(client, visit):
    open_desk(client, "twins")
    page = visit(client, "alerts", "twins")
    chosen = page.get_by_role("button", pressed=True)
    expect(page.locator(".alert")).to_have_count(1)
    expect(page.locator("#unread")).to_have_text("1")
    expect(chosen).to_have_count(0)
    for name, is_useful in [("Useful", True), ("Not useful", False)]:
        page.get_by_role("button", name=name, exact=True).press("Enter")
        expect(chosen).to_have_text(name)
        expect(chosen).to_be_focused()
        page.reload()
        expect(chosen).to_have_text(name)
        for stream in ("breaking", "alerts"):
            assert client.list(stream, desk="twins")[0]["is_useful"] is is_useful
    page.get_by_role("button", name="Acknowledge", exact=True).click()
    expect(page.get_by_text("All quiet")).to_be_visible()
    assert wait_for(lambda: client.list("alerts", desk="twins", acknowledged=True))


def test_a_watch_may_name_any_actions(client, visit):
    open_desk(client, "actions")
    page = visit(client, "alerts", "actions")
    page.get_by_text("Only for some actions").click()
    offered = page.get_by_role("checkbox").evaluate_all("all => all.map(one => one.value)")
    assert sorted(offered) == sorted(get_args(Action))
    page.get_by_label("Lawsuit").check()
    page.get_by_label("Purchase").check()
    page.get_by_label("A person, organisation or place").fill("Corvale")
    page.keyboard.press("Enter")
    expect(page.locator(".watch")).to_contain_text("Corvale: purchase, lawsuit")
    assert client.list("watches", desk="actions")["added"][0]["actions"] == ["acquire", "sue"]
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".watch")).to_have_count(0)


def test_a_photo_is_tried(client, visit):
    page = visit(client, "try")
    file = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg("harbour-88")}
    page.get_by_label("Photo", exact=True).set_input_files(file)
    page.get_by_label("Story", exact=True).first.fill(BRIDGE["body"])
    page.get_by_role("button", name="Suggest a caption").click()
    expect(page.locator(".choice").first).to_contain_text("Helen Marsh")


def test_the_address_holds_the_desk_and_the_open_story(client, visit):
    open_desk(client, "linked")
    client.give("stories", {"id": "a&b?", "desk": "linked", "headline": "Fog", "body": "It lifts."})
    wait_for(lambda: client.list("stories", desk="linked")[1:])
    page = visit(client, "stories?story=a%26b%3F&desk=linked", viewport=PHONE)
    expect(page.locator("dialog .story h3")).to_have_text("Fog")
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile(r"#stories\?desk=linked$"))
    page.get_by_role("button", name="Fog").click()
    expect(page).to_have_url(re.compile(r"#stories\?story=a%26b%3F&desk=linked$"))
    page.go_back()
    expect(page.locator("#story")).to_be_hidden()
    for tab in page.get_by_label("Views").get_by_role("link").all():
        expect(tab).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Try it").click()
    page.get_by_label("Desk").select_option("default")
    expect(page).to_have_url(re.compile(r"#try\?desk=default$"))
    page.go_back()
    expect(page.get_by_label("Desk")).to_have_value("linked")

    page.goto(f"{client.base_url}/#stories?desk=nowhere")
    expect(page.locator("#banner")).to_contain_text("no stories for the desk “nowhere”")
    expect(page.get_by_label("Desk")).to_have_value("nowhere")


@pytest.mark.parametrize("view", ["wire", "alerts", "network", "stories", "try"])
def test_each_view_fits_a_phone(client, visit, view):
    page = visit(client, view, viewport={"width": 360, "height": 740}, color_scheme="dark")
    expect(page.locator(".rows li, .edge, .drop").first).to_be_attached()
    widths = page.locator("html, main").evaluate_all("all => all.map(one => one.scrollWidth)")
    assert max(widths) <= 360


def test_a_token_is_asked_for_and_a_lost_connection_is_shown(tmp_path, visit):
    with desk(tmp_path, env={"WIRELENS_TOKEN": "sesame"}) as client:
        assert [client.get(path).status_code for path in ("/v1/photos", "/metrics")] == [401, 401]
        assert client.get("/metrics", headers={"Authorization": "Bearer sesame"}).is_success
        page = visit(client, "wire")
        for token, sign in (("wrong", "That is not the token."), ("sesame", "No photos yet")):
            page.get_by_label("This server needs its token").fill(token)
            page.keyboard.press("Enter")
            expect(page.get_by_text(sign)).to_be_visible()
        expect(page.locator("#connection")).to_have_text("Live")
    expect(page.locator("#banner")).to_contain_text("connection is lost")

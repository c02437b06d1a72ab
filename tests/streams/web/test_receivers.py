"""The Receivers screen and its routes. A second process shares the server's outbox, as a worker."""

from playwright.sync_api import expect

from tests.commands import wait_for
from tests.streams.delivery.receivers import INVALID, SECRET, chat, dispatching, report


def test_what_was_refused_is_shown_sent_again_and_discarded(client, visit):
    page = visit(client, "receivers")
    expect(page.get_by_text("No receivers")).to_be_visible()
    with (
        chat(f"/{SECRET}") as hook,
        dispatching(
            client.log.with_name("state"), {"url": hook.address, "name": "night"}
        ) as worker,
    ):
        hook.script += [INVALID] * 2
        worker.take([report("<b>Wanted</b>"), report("Unwanted")])
        wanted, unwanted = (page.locator(".refusal", has_text=t) for t in ("<b>Wanted", "Unwanted"))
        expect(unwanted).to_contain_text("it answered 400 invalid_payload")
        expect(page.locator("nav a[href^='#sources'] .count")).to_have_text("1")
        assert SECRET not in client.get("/v1/deliveries").text
        client.give("deliveries/resend", {"receiver": "day"}, 404)
        wanted.get_by_text("Send again").click()
        wait_for(lambda: hook.taken)
        page.on("dialog", lambda dialog: dialog.accept())
        unwanted.get_by_text("Discard").click()
        expect(page.get_by_label("night")).to_contain_text("Working")
    assert len(hook.taken) == 1
    assert "Wanted" in hook.titles()[0]

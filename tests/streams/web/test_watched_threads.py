"""A watch on a thread, on the Alerts screen in headless Chromium."""

from playwright.sync_api import expect

from tests.commands import wait_for

DESK = "thread-watch"
FIRMS = "Belmarck Holdings Inc said it {} Corvale Shipping Corp, the ferry operator."


def test_a_watched_thread_is_shown_by_its_title_and_its_alert_links_to_it(client, visit):
    def give(id, headline, act, **more):
        story = {"id": id, "desk": DESK, "headline": headline, "body": FIRMS.format(act)}
        client.give("stories", story | more)

    give("bid", "Belmarck bids for Corvale", "offered to buy")
    thread_id = wait_for(lambda: client.list("threads", desk=DESK))[0]["thread_id"]
    client.give("watches", {"thread": thread_id, "desk": DESK})
    wait_for(lambda: client.list("watches", desk=DESK)["added"])
    page, address = visit(client, "alerts", DESK), f"#threads?thread={thread_id}&desk={DESK}"
    expect(page.locator(".watch")).to_contain_text("Thread: Belmarck bids for Corvale")
    expect(page.locator(".watch a")).to_have_attribute("href", address)
    give("suit", "Belmarck sues Corvale", "sued")
    alert = page.locator(".alert", has_text="Watchlist")
    expect(alert.get_by_role("link", name="Thread")).to_have_attribute("href", address)
    give("bid", "", "", status="canceled")
    expect(page.locator(".watch")).to_contain_text("Thread: Belmarck sues Corvale")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".watch")).to_have_count(0)

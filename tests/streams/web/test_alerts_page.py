"""The Alerts screen, where a press or a kill comes at a bad moment."""

from playwright.sync_api import expect

from tests.commands import wait_for

FIRMS = ("Arle Steel", "Norvik Mills", "Dunmore Foods")


def flashes(client, desk):
    about = {"desk": desk, "published": "2031-05-01T09:00:00Z", "urgency": 1}
    stories = [{"id": firm, "headline": f"{firm} Corp files for bankruptcy"} for firm in FIRMS]
    client.give("stories", [story | about for story in stories])
    wait_for(lambda: len(client.list("breaking", desk=desk)) == len(FIRMS))


def test_a_double_press_acknowledges_one_alert_and_the_address_holds_the_view(client, visit):
    flashes(client, "double")
    page = visit(client, "alerts?order=time&show=acknowledged", "double")
    expect(page.get_by_text("None is acknowledged")).to_be_visible()
    page.get_by_label("Show").select_option("open")
    cards = page.locator("article.alert")
    expect(cards).to_have_count(3)
    cards.first.get_by_role("button", name="Acknowledge").click()
    expect(cards).to_have_count(2)
    cards.first.get_by_role("button", name="Acknowledge").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.get_by_label("Search").fill("Arle")
    expect(cards).to_have_count(1)
    assert len(client.list("breaking", desk="double", acknowledged=True)) == 1
    page.reload()
    expect(page.get_by_label("Search")).to_have_value("Arle")
    expect(cards).to_have_count(1)
    page.go_back()
    expect(page.get_by_label("Show")).to_have_value("acknowledged")
    expect(cards).to_contain_text("Dunmore")


def test_a_kill_reaches_the_open_story_and_is_named_on_the_alert(client, visit):
    flashes(client, "pulled")
    page = visit(client, "alerts", "pulled")
    card = page.locator("article.alert", has_text="Arle Steel")
    card.get_by_role("button", name="Read the story").click()
    expect(page.locator("dialog#story")).to_contain_text("Arle Steel")
    kill = {"id": "Arle Steel", "desk": "pulled", "status": "canceled", "updated": "2031-05-20"}
    client.give("stories", kill)
    expect(page.locator("dialog#story")).to_contain_text("Killed: do not use")
    expect(card).to_contain_text("“Arle Steel Corp files for bankruptcy” was killed")
    times = card.locator("time").evaluate_all("(all) => all.map((one) => one.dateTime)")
    assert times == ["2031-05-01T09:00:00Z", "2031-05-20T00:00:00Z"]
    (alert,) = client.list("breaking", desk="pulled", story_id="Arle Steel")
    assert alert["retraction"] == {"story_id": "Arle Steel", "cause": "killed"}


def test_a_watch_on_a_desk_that_gets_no_stories_is_pointed_out(client, visit):
    client.give("watches", {"entity": "Corvale", "desk": "idle"})
    wait_for(lambda: "idle" in client.list("status")["desks"])
    watchlist = visit(client, "alerts", "idle").get_by_role("complementary", name="Watchlist")
    expect(watchlist).to_contain_text("'idle' has watches but no stories")
    assert "warning" not in client.list("watches")

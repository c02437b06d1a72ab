"""The Network screen in headless Chromium, on an invented wire."""

import csv
import math
import re
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.commands import wait_for
from tests.streams.web.analysts_wire import (
    CIRCLES,
    LATE_PAIR,
    SMALL_CIRCLE,
    about,
    analysts_wire,
    story,
)

DESK = "analyst"
WIDE = {"viewport": {"width": 1400, "height": 860}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
COPPER = CIRCLES["copper"][:2]
MIDDLES = """all => all.map((edge) => {
  const { x, y, width, height } = edge.querySelector(".stroke").getBoundingClientRect();
  return { at: [x + width / 2, y + height / 2], says: edge.textContent, colour: edge.classList[1] };
})"""


def tell(client, desk):
    wire = analysts_wire(desk)
    client.give("stories", wire)
    wait_for(lambda: client.list("stories", desk=desk, story_id=wire[-1]["id"]))


@pytest.fixture(scope="module")
def analyst(client):
    tell(client, DESK)
    return client


@pytest.fixture
def screen(analyst, visit):
    def open_screen(query="", desk=DESK, options=WIDE):
        return settled(visit(analyst, f"network?{query}&desk={desk}", **options))

    return open_screen


def settled(page):
    expect(page.locator(".network")).to_have_attribute("aria-busy", "false")
    return page


def address(page):
    return parse_qs(page.evaluate("location.hash").partition("?")[2])


def middles(page):
    return page.locator(".edge").evaluate_all(MIDDLES)


def find(page, name):
    page.get_by_label("Find a name").fill(name)
    page.keyboard.press("Enter")
    settled(page)


def press(page, name, within=".network"):
    page.locator(within).get_by_role("button", name=name).first.click()
    settled(page)


def downloaded(client, link):
    answer = client.get(f"/{link.get_attribute('href')}").raise_for_status()
    return list(csv.DictReader(answer.content.decode("utf-8-sig").splitlines()))


def test_the_address_holds_the_view_for_a_reader_of_another_desk_and_for_back(
    screen, visit, analyst
):
    page = screen()
    find(page, "belmarck")
    press(page, "The day before")
    page.get_by_label("Span").select_option("7d")
    press(page, "Relations", ".tabs")
    press(page, "Corvale Shipping", ".lists")
    wanted = {"entity": [COPPER[0]], "pair": COPPER, "day": ["2031-05-11"], "since": ["7d"]}
    assert address(page) == wanted | {"list": ["relations"], "desk": [DESK]}

    other = settled(visit(analyst, page.url.partition("#")[2], "default", **WIDE))
    for one in (page, other):
        expect(one.locator(".timeline .moment")).to_have_count(6)
    assert other.locator(".network").inner_text() == page.locator(".network").inner_text()

    page.go_back()
    expect(page.locator(".side h2")).to_have_text(COPPER[0])
    for _ in range(4):
        page.go_back()
    expect(page.locator(".side")).to_be_hidden()
    expect(page.locator("output")).to_contain_text("latest")
    expect(page.get_by_label("Span")).to_have_value("")
    page.go_forward()
    expect(page.locator(".chip")).to_contain_text(COPPER[0])


def test_what_changed_comes_first_between_any_two_times_beside_turnover(screen, analyst):
    page = screen()
    changed = page.get_by_label("Changed relations").locator(".entry")
    (new,) = analyst.list("changes", desk=DESK)["relations"]
    expect(changed).to_have_count(1)
    for text in (*LATE_PAIR, "New", new["reason"]):
        expect(changed).to_contain_text(text)
    expect(page.locator(".edge.change-new")).to_contain_text(LATE_PAIR[0])
    expect(page.get_by_label("New names")).to_contain_text(LATE_PAIR[0])
    measures = analyst.list("network", desk=DESK)["measures"]
    for name in ("Turnover", "Topic drift"):
        expect(page.locator("figure", has_text=name).locator("g")).to_have_count(len(measures))
    expect(page.locator(".measures")).to_contain_text(f"Turnover {measures[-1]['turnover']:.0%}")

    page.get_by_label("Span").select_option("times")
    page.get_by_label("From", exact=True).fill("2031-05-09T00:00")
    page.get_by_label("To", exact=True).fill("2031-05-09T18:00")
    press(page, "Compare")
    press(page, "New", ".totals")
    page.reload()
    expect(page.get_by_label("To", exact=True)).to_have_value("2031-05-09T18:00")
    expect(changed.first).to_contain_text("wool")
    expect(page.locator(".network")).not_to_contain_text(LATE_PAIR[0])
    rows = downloaded(analyst, page.get_by_role("link", name="changes as CSV"))
    assert SMALL_CIRCLE[0] in str(rows)
    assert LATE_PAIR[0] not in str(rows)

    page.get_by_label("From", exact=True).fill("2031-05-10T00:00")
    press(page, "Compare")
    expect(page.locator(".lists")).to_contain_text("is after until")


def test_a_past_day_shows_that_day_alone(screen, analyst):
    then, now = (
        analyst.list("network", desk=DESK, entity=COPPER, at=at)["relations"][0]
        for at in ("2031-05-03", "2031-05-12")
    )
    assert (then["stories"], now["stories"]) == (5, 6)
    page = screen("&".join(f"entity={name}" for name in COPPER))
    side = page.locator(".side")
    for day, relation in ((None, now), ("2031-05-03", then)):
        if day:
            page.get_by_label("Day", exact=True).press("Home")
            page.keyboard.press("ArrowRight")
        strength = f"{relation['strength']:.0f}"
        expect(side.locator(".figures")).to_contain_text(f"{strength}{relation['stories']} stories")
        expect(side.locator(".chart")).to_have_accessible_name(re.compile(f"at {strength}$"))
        expect(side.locator(".moment")).to_have_count(relation["stories"])
        assert address(page).get("day") == (day and [day])
    expect(page.locator(".graph")).not_to_contain_text(LATE_PAIR[0])
    side.get_by_text("related stories").click()
    related = page.get_by_label("Related stories").locator(".entry")
    assert all("copper" in text for text in related.all_inner_texts() or [""])
    side.get_by_text("Read the story").first.click()
    expect(page.locator("dialog mark")).to_contain_text(COPPER[0])

    for day in ("2030-01-01", "soon"):
        page.evaluate(f"location.hash = 'network?day={day}&desk={DESK}'")
        expect(page.locator(".lists")).to_contain_text("That day cannot be shown")
        expect(page.locator(".edge")).to_have_count(0)
        page.keyboard.press("Escape")
        press(page, "Show the latest day")
        expect(page.locator(".graph")).to_contain_text(LATE_PAIR[0])


def test_a_doubtful_name_gives_a_choice_and_the_screen_goes_on(screen):
    page = screen("list=relations")
    title, choices = page.locator(".side h2"), page.get_by_label("Names").locator(".entry")
    find(page, "Marsh")
    expect(choices).to_have_text(["Helen Marsh", "Peter Marsh"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(title).to_have_text("Peter Marsh")
    find(page, "Belmark Holdings")
    expect(choices).to_have_text([COPPER[0]])
    find(page, "<b>Qqq</b>")
    expect(title).to_have_text("No name fits “<b>Qqq</b>”")
    press(page, "Norway", ".lists")
    expect(title).to_have_text(re.compile("Norway"))

    find(page, "US")
    expect(title).to_have_text("United States")
    expect(page.locator(".others")).to_contain_text("US Ferries")
    page.get_by_label("Find a name").fill("U.S.")
    expect(page.get_by_label("Suggestions").get_by_role("option").first).to_have_text(
        "United States"
    )
    page.evaluate(f"location.hash = 'network?pair=Marsh&pair=Yardley&desk={DESK}'")
    page.keyboard.press("Escape")
    choices.last.click()
    expect(title).to_have_text("Peter Marsh – Yardley Motors")


def test_the_middle_of_every_edge_opens_it_and_a_search_after_zooming_is_in_sight(screen):
    page = screen("pair=Norway&pair=United States")  # so the canvas keeps its width
    edges = middles(page)
    assert len(edges) > 25
    for edge in edges:
        page.mouse.click(*edge["at"])
        assert address(page)["pair"] == sorted(re.split(" [–→] |: ", edge["says"])[:2])

    page.mouse.move(*edges[0]["at"])
    page.mouse.wheel(0, -2000)
    expect(page.locator(".graph.zoomed")).to_be_visible()
    find(page, LATE_PAIR[0])
    expect(page.locator(".node circle")).to_have_count(2)
    for dot in page.locator(".node circle").all():
        expect(dot).to_be_in_viewport(ratio=1)


def test_the_legend_is_true_of_every_edge(screen, analyst):
    page = screen("list=relations")
    pairs = "all => all.map((one) => [one.firstChild.className, one.textContent])"
    legend = dict(page.locator(".legend span").evaluate_all(pairs))
    assert len(set(legend.values())) == len(legend)
    assert {f"“{subject}”" for subject in CIRCLES} < set(legend.values())
    for edge in middles(page):
        called = legend[edge["colour"]]
        assert called == "Other subjects" or called.strip("“”") in edge["says"].partition(":")[2]
    rows = downloaded(analyst, page.get_by_role("link", name="Relations as CSV"))
    assert len(rows) == page.locator(".edge").count()


def test_shared_context_is_marked_as_no_relation(screen):
    page = screen("list=context")
    row = page.get_by_label("Shared context").locator(".entry", has_text="Ashby")
    expect(row).to_contain_text("Not a relation")
    expect(page.locator(".legend")).to_have_text("Shared context: not a relation")
    row.click()
    expect(page.locator(".side")).to_contain_text("No story names the two together")
    expect(page.locator(".side")).not_to_contain_text("Strength")


def test_an_event_lights_names_that_were_not_drawn_through_a_live_update(screen, analyst):
    tell(analyst, "live")
    page = screen("list=events&size=15", "live")
    expect(page.locator(".graph")).not_to_contain_text(SMALL_CIRCLE[0])
    press(page, SMALL_CIRCLE[0], ".lists")
    lit = page.locator(".node.lit")
    assert sorted(lit.all_text_contents()) == address(page)["event"] == SMALL_CIRCLE
    analyst.give("stories", story("live", 12, 20, about(SMALL_CIRCLE, "wool", 4)))
    analyst.give("stories", story("live", 13, 8, about(SMALL_CIRCLE, "wool", 5)))
    expect(page.locator("output")).to_contain_text("13")
    assert sorted(lit.all_text_contents()) == SMALL_CIRCLE
    expect(page.locator(".lists [aria-current]")).to_contain_text(SMALL_CIRCLE[0])


def test_a_phone_reads_every_name_and_scrolls_over_the_graph(screen):
    page = screen(options=PHONE)
    main, canvas = page.locator("main"), page.locator(".canvas")
    assert main.evaluate("main => main.scrollWidth") == 390
    assert page.locator(".node").count() > 10
    expect(page.locator(".crowded")).to_have_count(0)
    touches = page.context.new_cdp_session(page)
    scrolled = lambda: main.evaluate("main => main.scrollTop")  # noqa: E731
    for source in ("touch", "mouse"):
        canvas.evaluate("canvas => canvas.scrollIntoView()")
        before, y = scrolled(), canvas.bounding_box()["y"] + 100
        if source == "mouse":
            page.mouse.move(200, y)
            page.mouse.wheel(0, -120)
        else:
            for kind, down in (("Start", 0), ("Move", 60), ("Move", 120), ("End", None)):
                points = [] if down is None else [{"x": 200, "y": y + down}]
                touches.send(
                    "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
                )
        wait_for(lambda before=before: scrolled() < before)
    expect(page.locator(".graph.zoomed")).to_have_count(0)
    press(page, LATE_PAIR[0], ".lists")
    expect(page.locator(".side h2")).to_be_in_viewport()


def test_any_relation_is_a_few_keys_away(screen):
    page = screen()
    page.keyboard.press("/")
    page.keyboard.type("galt\n")
    expect(page.locator(".side")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Tab", "End", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".side h2")).to_have_text(re.compile(" – Galt Lumber"))
    page.keyboard.press("Escape")
    expect(page.locator(".side h2")).to_have_text("Galt Lumber")
    page.keyboard.press("Escape")
    row = settled(page).get_by_label("Changed relations").locator(".entry")
    row.press("Enter")
    expect(page.locator(".side")).to_be_focused()
    page.keyboard.press("Escape")
    expect(row).to_be_focused()


def test_a_failed_load_can_be_tried_again(screen):
    page = screen()
    page.route("**/v1/network?*", lambda route: route.abort())
    press(page, "The day before")
    expect(page.locator(".lists")).to_contain_text("The server does not answer")
    expect(page.locator(".edge")).to_have_count(0)
    page.unroute("**/v1/network?*")
    page.get_by_role("button", name="Try again").dispatch_event("click")
    expect(page.locator(".edge").first).to_be_attached()


def test_an_edge_points_at_what_is_bought_until_the_deal_is_off(client, visit):
    def tell(story_id, body):
        client.give("stories", {"id": story_id, "desk": "deal", "body": body})

    for number in range(20):
        tell(f"rain {number}", f"Rain fell on {number} farms.")
    for deed in ("run ferries", "own docks", "hire crews", "rose in early trading"):
        tell(deed, f"Belmarck Holdings and Corvale Shipping both {deed}.")
    tell("bid", "Belmarck Holdings said it received a takeover offer from Corvale Shipping.")
    wait_for(lambda: client.list("stories", desk="deal", story_id="bid"))
    page = visit(client, "network", "deal")
    edge = page.locator(".edge")
    expect(edge).to_contain_text("Corvale Shipping → Belmarck Holdings: Planned · Purchase")
    page.mouse.click(*middles(page)[0]["at"])
    expect(page.locator(".side .stated .parties")).to_have_text(
        "Corvale Shipping → Belmarck Holdings"
    )
    near, far = (page.locator(".node", has_text=n).locator("circle") for n in ("Belm", "Corv"))
    head = edge.locator(".head")
    assert wait_for(lambda: distance(head, near) < distance(head, far))

    tell("end", "Corvale Shipping has withdrawn its bid for Belmarck Holdings.")
    expect(page.locator(".side .stated .statement .tag")).to_have_text(["Called off", "Planned"])
    expect(head).to_have_count(0)


def distance(*shapes):
    boxes = [shape.bounding_box() for shape in shapes]
    return math.dist(*((box["x"], box["y"]) for box in boxes))

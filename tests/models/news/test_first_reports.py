from dataclasses import replace
from random import Random

import pytest

from tests.models.news.wire import (
    Desk,
    bid,
    flash,
    invented,
    rejection,
    routine,
    sentence,
    story,
)
from wirelens.models.news import memory
from wirelens.models.news.importance import cues_of

BODY = [sentence("The news came on Monday.")]


def test_the_very_first_story_alerts_with_its_line_link_and_sentence():
    (alert,) = Desk().read(bid(url="https://wire.example/1"))
    assert (alert.kind, alert.entities) == ("first_report", ["Belmarck", "Corvale"])
    assert [alert.development.line] == alert.quotes == ["Belmarck bids for Corvale"]
    assert alert.url == "https://wire.example/1"


def test_one_name_is_enough():
    (alert,) = Desk().read(flash("Arle Steel", "files for bankruptcy", None, "bankrupt", "done"))
    assert alert.entities == ["Arle Steel"]


def test_routine_news_is_silent_however_much_room_the_budget_has():
    meeting = flash("Helen Marsh", "meets", "Thomas Ashby", "consult", "done", body=BODY)
    assert Desk(per_100=100).kinds(routine("Arle Steel"), meeting) == ["", ""]


def test_each_stage_of_a_bid_alerts_once():
    def raised(price, hour):
        return flash(
            "Belmarck", "raises bid for", "Corvale", step="raised", amount=price, hour=hour
        )

    def dropped(hour):
        return flash("Belmarck", "drops bid for", "Corvale", stage="called_off", hour=hour)

    timeline = [
        (bid(), "first_report"),
        (bid("Belmarck Holdings Inc", "CORVALE SHIPPING", hour=1), ""),
        (flash("Belmarck", "to buy", "Corvale", hour=2), ""),
        (rejection(hour=20), "new_stage"),
        (rejection(hour=21), ""),
        (bid(hour=40), ""),
        (raised("31 crowns a share", 70), "new_stage"),
        (raised("31 crowns a share", 95), ""),
        (rejection(hour=100), "new_stage"),
        (raised("35 crowns a share", 150), "new_stage"),
        (dropped(400), "new_stage"),
        (dropped(420), ""),
    ]
    reports, expected = zip(*timeline, strict=True)
    assert Desk().kinds(*reports) == list(expected)


def test_a_rumour_is_marked_and_its_confirmation_alerts_again():
    desk = Desk()
    (rumour,) = desk.read(flash("Belmarck", "may buy", "Corvale", stage="claimed", urgency=2))
    assert rumour.development.label == "may buy (unconfirmed)"
    assert desk.kinds(bid(hour=3)) == ["new_stage"]


def test_a_rival_bid_and_a_suit_between_the_same_names_are_other_news():
    suit = flash("Corvale", "sues", "Belmarck", "sue", "done")
    assert Desk().kinds(bid(), bid("Harlan"), suit) == ["first_report"] * 3


def test_a_story_from_last_week_raises_nothing():
    desk = Desk({"entity": "Belmarck"})
    desk.kinds(*(routine("Arle Steel", hour=200) for _ in range(5)))
    assert desk.kinds(bid(hour=0), bid(hour=200)) == ["", "watch"]


def test_a_kill_retracts_and_the_next_report_is_the_first_again():
    desk = Desk()
    (fired,) = desk.read(bid(id="flash"))
    (undone,) = desk.reports.revert("flash")
    assert (undone.number, undone.status) == (fired.number, "retracted")
    assert desk.reports.revert("flash") == []
    assert desk.kinds(bid()) == ["first_report"]


@pytest.mark.parametrize(
    ("version", "expected"),
    [
        (bid(id="a", amount="2 billion", body=BODY), ""),
        (bid("Belmarck Holdings", id="a", amount="2 billion"), ""),
        (bid(id="a", amount="3 billion"), "retracted first_report"),
        (bid("Harlan", id="a", amount="2 billion"), "retracted first_report"),
        (bid("Corvale", "Belmarck", id="a", amount="2 billion"), "retracted first_report"),
        (routine("Belmarck", id="a"), "retracted"),
    ],
    ids=["longer", "fuller name", "other amount", "other buyer", "reversed", "gone"],
)
def test_a_new_version_retracts_only_what_it_no_longer_says(version, expected):
    assert Desk().kinds(bid(id="a", amount="2 billion"), version) == ["first_report", expected]


def score_of(report, desk=None):
    desk = desk or Desk({"entity": "Belmarck"})
    return desk.read(report)[0].score


@pytest.mark.parametrize(
    ("more", "less"),
    [
        (bid(), bid(body=BODY)),
        (bid(urgency=1), bid(urgency=3)),
        (bid(body=BODY), bid(body=BODY, urgency=7)),
        (bid(size=5e9), bid(size=5e6)),
        (bid(), bid(is_partial=True)),
        (
            flash("Belmarck", "weighs takeover", None, "other"),
            flash("Belmarck", "wins", None, "other"),
        ),
        (bid(), flash("Belmarck", "meets", "Corvale", "consult")),
    ],
)
def test_what_raises_a_score(more, less):
    assert score_of(more) > score_of(less)


def test_a_name_that_the_wire_often_writes_of_scores_higher():
    desk = Desk()
    desk.kinds(*(routine("Belmarck") for _ in range(10)))
    assert score_of(bid(), desk) > score_of(bid())


def test_severity_follows_the_score_and_a_watch_lifts_it():
    reports = [bid(size=9e9), bid(body=BODY), bid(step="completed", body=BODY)]
    assert [Desk().read(report)[0].severity for report in reports] == ["high", "medium", "low"]
    assert Desk({"entity": "Belmarck"}).read(reports[2])[0].severity == "medium"


@pytest.mark.parametrize(
    ("headline", "index", "expected"),
    [
        (("Belmarck eyes growth", "Belmarck"), 1, "first_report"),
        (("Belmarck eyes growth", "Belmarck"), 2, ""),
        (("Seafarers fear for jobs",), 1, ""),
    ],
    ids=["in the lead", "further down", "as background"],
)
def test_only_what_a_story_leads_with_alerts(headline, index, expected):
    (said,) = bid().statements
    text = [sentence("Shares rose."), sentence("Shares rose.")]
    text[index - 1] = sentence(said.line, *said.names)
    statements = [replace(said, sentence=index)]
    report = story(sentence(*headline, part="headline"), *text, statements=statements)
    assert Desk().kinds(report) == [expected]


def test_a_bid_after_a_stake_or_after_one_was_dropped_is_a_new_stage():
    stake = flash("Belmarck", "buys stake in", "Corvale", step="completed", is_partial=True)
    dropped = flash("Belmarck", "drops bid for", "Corvale", stage="called_off", hour=50)
    kinds = Desk().kinds(stake, bid(hour=5), dropped, bid(hour=51), bid(hour=200))
    assert kinds == ["first_report", "new_stage", "new_stage", "", "new_stage"]


def test_a_mistyped_name_or_a_comment_is_no_fresh_news():
    comment = flash("Corvale", "studies", "Belmarck", "other")
    kinds = Desk().kinds(bid("Belmarck Holdings"), bid("Belmark Holdings"), comment)
    assert kinds == ["first_report", "", ""]
    assert Desk().kinds(comment) == ["first_report"]


@pytest.mark.parametrize(("is_useful", "expected"), [(True, "high"), (False, "low")])
def test_verdicts_move_the_severity_of_like_alerts_alone(is_useful, expected):
    def suit(number, target="Corvale"):
        return flash(
            invented(number), "sues", target, "sue", "done", body=BODY, urgency=3, size=1e7
        )

    desk = Desk()
    alerts = [desk.read(suit(number))[0] for number in range(3)]
    assert alerts[0].severity == "medium"
    for number, alert in enumerate(alerts):
        desk.reports.verdicts.note(str(number), cues_of(alert.development))
        desk.reports.verdicts.judge(str(number), is_useful)
    (alert,) = desk.read(suit(9, "Dunmore"))
    assert alert.severity == expected
    assert score_of(bid(target="Harlan"), desk) == score_of(bid(target="Harlan"))


@pytest.mark.parametrize("sizes", [(6, 10), (8, 8)], ids=["varied", "all alike"])
@pytest.mark.parametrize("per_100", [2, 4.5])
def test_a_wire_full_of_deals_keeps_to_its_budget(per_100, sizes):
    random, desk = Random(1), Desk(per_100=per_100)
    deals = (
        bid(invented(2 * n), invented(2 * n + 1), size=10 ** random.uniform(*sizes), hour=n / 20)
        if random.random() < 0.3
        else story(hour=n / 20)
        for n in range(1500)
    )
    alerts = [alert for report in deals for alert in desk.read(report)]
    assert abs(len(alerts) - 15 * per_100) <= desk.reports.budget.slack
    assert sum(alert.severity == "high" for alert in alerts) / 15 < per_100 / 4.5


def test_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(memory, "MAX_ALERTS", 5)
    monkeypatch.setattr(memory, "MAX_PASSED", 5)
    desk = Desk()
    desk.kinds(*(bid(invented(n), invented(100 + n), size=1e9 / (n + 1)) for n in range(40)))
    assert (len(desk.reports.memory.alerts), len(desk.reports.memory.passed)) == (5, 5)


def test_a_flash_in_capitals_has_the_names_that_the_desk_knows():
    headline = "Fire shuts union steel works"
    report = story(sentence(headline.upper(), part="headline"), headline=headline, urgency=1)
    desk = Desk()
    assert desk.read(report) == []
    desk.read(routine("Union Steel"))
    (alert,) = desk.read(replace(report, story_id="again"))
    assert (alert.development.line, alert.entities) == (
        "Fire shuts Union Steel works",
        ["Union Steel"],
    )


@pytest.mark.parametrize(("toll", "is_retracted"), [("Two", True), ("12", False)])
def test_a_first_report_does_not_go_on_quoting_a_corrected_figure(toll, is_retracted):
    def version(hurt):
        lead = sentence(f"{hurt} sailors were hurt when Norvania attacked.", "Norvania")
        return flash("Norvania", "attacks", "Kelland", "assault", "done", [lead], id="a", urgency=1)

    desk = Desk()
    assert desk.kinds(version("Twelve")) == ["first_report"]
    assert ("retracted" in desk.kinds(version(toll))[0]) == is_retracted

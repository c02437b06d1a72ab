"""A briefing on a schedule, from the demo's wire."""

from datetime import UTC, datetime, time, timedelta

import lxml.html
import pytest

from tests.commands import wait_for
from tests.streams.delivery.receivers import SLACK_URL, dispatching
from wirelens.streams.delivery.briefings import Order, day_due, order_briefings
from wirelens.streams.delivery.knowledge import OnDisk
from wirelens.streams.delivery.outbox import Outbox
from wirelens.streams.delivery.roster import Identity
from wirelens.streams.embedded.runner import Runner
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.settings import Settings
from wirelens.streams.settings.receiver import Receiver

SEVEN = Receiver(url="json://host", brief="7 AM", timezone="europe/london")


@pytest.mark.parametrize(
    ("now", "day"),
    [
        ("2031-01-10T06:59Z", "2031-01-09"),
        ("2031-01-10T07:00Z", "2031-01-10"),
        ("2031-07-10T06:00Z", "2031-07-10"),
    ],
)
def test_the_hour_is_that_of_its_time_zone(now, day):
    assert day_due(SEVEN, datetime.fromisoformat(now)) == day


def test_mail_gets_photos_and_chat_gets_text_once_a_day(demo_out, mailbox, slack, tmp_path):
    notify = [{"url": url, "brief": "00:00"} for url in (mailbox.url(), SLACK_URL)]
    options = {"knowledge": OnDisk(demo_out / "state"), "page_url": "https://desk.example"}
    for _ in range(2):
        with dispatching(tmp_path, *notify, **options) as dispatcher:
            assert dispatcher.drain() == 0
    (mail,), (message,) = mailbox.mails, slack.taken
    assert mail["Subject"] == message["title"]
    tree = lxml.html.fromstring(mail.get_body("html").get_content())
    photos = {f"cid:{part['Content-ID'][1:-1]}": part for part in mail.walk() if part["Content-ID"]}
    assert sorted(image.get("src") for image in tree.iter("img")) == sorted(photos) != []
    assert all(part.get_content().startswith(b"\xff\xd8") for part in photos.values())
    headline = message["text"].partition("\n1. ")[2].partition(" (")[0].rpartition(": ")[2]
    assert len(headline) > 10
    assert headline in tree.text_content()
    assert headline in mail.get_body("plain").get_content()
    assert "https://desk.example/#stories?story=" in message["text"]


def test_each_takes_up_where_the_last_ended(demo_features, analyzer, tmp_path):
    runner, outbox = Runner(None, Settings(state=tmp_path), analyzer, Metrics()), Outbox(None)
    outbox.enrol([Identity("mail", True, "E-Mail", "", "")])
    start = datetime.combine(demo_features[0].time.date(), time(), UTC)

    def ordered(hours, *stories):
        for story in stories:
            runner.learn(story)
        now = start + timedelta(hours=hours)
        held = order_briefings(outbox, "mail", SEVEN, OnDisk(tmp_path), now, with_archive=False)
        parcels = outbox.due("mail", 0, 9)
        outbox.done(parcels)
        return held or [Order.model_validate_json(parcel.json) for parcel in parcels]

    first, second, third = (
        story.model_copy(update={"published": start + timedelta(hours=hours), "updated": None})
        for story, hours in zip(demo_features, (1, 9, 60), strict=False)
    )
    with runner:
        assert ordered(2, first) == []
        (monday,) = ordered(8)
        assert ordered(10, second) == []
        (missed,) = ordered(50)
        assert monday.until == first.time < missed.since < first.time + timedelta(seconds=1)
        assert missed.until == second.time
        assert ordered(56) == []
        assert ordered(200, third) == 1


def test_a_live_runner_sends_it_when_idle(demo_features, analyzer, hook):
    settings = Settings(notify=[{"url": hook.address, "brief": "00:00"}])
    with Runner(None, settings, analyzer, Metrics()) as runner:
        runner.learn(demo_features[0])
        runner.idle()
        wait_for(lambda: hook.taken)
    assert demo_features[0].headline in hook.taken[0]["message"]

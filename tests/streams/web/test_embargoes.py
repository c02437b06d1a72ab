"""A public version stands until its embargoed successor is released, in learners and store."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.stories import arrive, data_uri
from tests.streams.web.news import store_writer
from wirelens.streams.monitoring.metrics import Metrics
from wirelens.streams.records.features import Release
from wirelens.streams.settings import Settings
from wirelens.streams.stages.desks import Desks
from wirelens.streams.stages.learners import LEARNERS
from wirelens.streams.stages.news import News
from wirelens.streams.web.store.reader import StoreReader
from wirelens.streams.web.store.sqlite import Query

LIFTS = datetime(2200, 1, 1, tzinfo=UTC)
LEAD = "Belmarck Holdings Inc said it offered to buy Corvale Shipping Corp for 2 billion dlrs."
PUBLIC = {"id": "bid", "published": "2199-12-21", "headline": "Belmarck bids for Corvale"}
PUBLIC |= {"body": LEAD, "urgency": 1}
EMBARGO = {"embargoed_until": LIFTS.isoformat()}
LONGER = PUBLIC | EMBARGO | {"updated": "2199-12-22", "body": f"{LEAD} The secret is a zeppelin."}


class Desk:
    def __init__(self, analyzer, kinds=LEARNERS):
        self.analyzer, self.writer = analyzer, store_writer()
        self.learners = [Desks(kind, {}, Settings(), Metrics()) for kind in kinds]

    def send(self, story):
        self.writer.add_story(arrival := arrive(story))
        return self._learn(self.analyzer.analyze(arrival))

    def lift(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(time, "time", lambda: LIFTS.timestamp() + 1)
            return self._learn(Release(origin="clock", desk="default", arrived=LIFTS))

    def story(self, story_id="bid"):
        return StoreReader(self.writer.store).story("default", story_id)

    def listed(self):
        return "".join(row.json for row in self.writer.store.page("stories", Query()))

    def _learn(self, record):
        outputs = [output for desks in self.learners for output in desks.process(record) or []]
        self.writer.add_record(record)
        self.writer.add_outputs(outputs)
        return outputs


def alerts(outputs):
    return [output.status for output in outputs if output.stream == "breaking"]


def test_the_public_version_and_its_alert_stand_until_the_release(analyzer):
    desk = Desk(analyzer)
    assert alerts(desk.send(PUBLIC | {"image": data_uri("harbour")})) == ["firing"]
    before = desk.writer.store.file('["default","bid"]', 0, "original")
    assert desk.send(LONGER | {"image": data_uri("fields")}) == []
    assert (desk.story().status, desk.story().body) == ("usable", LEAD)
    assert desk.writer.store.file('["default","bid"]', 0, "original") == before
    released = desk.lift()
    assert alerts(released) == []
    assert [output.status for output in released if output.stream == "captions"] == ["usable"]
    assert "zeppelin" in desk.story().body
    assert desk.writer.store.file('["default","bid"]', 0, "original") not in (before, None)


def test_an_embargo_on_the_very_text_that_is_public_withdraws_it(analyzer):
    desk = Desk(analyzer, [News])
    desk.send(PUBLIC)
    assert alerts(desk.send(PUBLIC | EMBARGO)) == ["retracted"]
    assert (desk.story().status, desk.story().body) == ("withheld", "")
    assert alerts(desk.lift()) == ["firing"]
    assert (desk.story().status, desk.story().body) == ("usable", LEAD)


def test_a_released_story_is_announced_and_is_the_newest(analyzer):
    desk = Desk(analyzer, [News])
    desk.send(LONGER)
    desk.send({"id": "other", "headline": "Rain at last"})
    heard = desk.writer._changes.latest
    desk.lift()
    assert "stories" in [kind for _, kind, _ in desk.writer._changes.since(heard)]
    assert desk.listed().index('"bid"') < desk.listed().index('"other"')


def test_a_story_that_is_killed_under_embargo_never_shows_its_id(analyzer):
    desk = Desk(analyzer, [News])
    outputs = desk.send(LONGER) + desk.send({"id": "bid", "status": "canceled"})
    outputs += desk.send(LONGER | {"body": "Again."}) + desk.lift()
    assert (outputs, desk.listed()) == ([], "")


def test_a_story_is_killed_when_its_time_is_up(analyzer):
    desk = Desk(analyzer, [News])
    desk.send(PUBLIC | {"usable_until": (LIFTS - timedelta(days=1)).isoformat()})
    assert desk.story().status == "usable"
    assert alerts(desk.lift()) == ["retracted"]
    assert desk.story().status == "canceled"


VERSIONS = st.tuples(
    st.sampled_from([{}, {}, EMBARGO, EMBARGO, {"status": "canceled"}, {"status": "withheld"}]),
    st.sampled_from([None, 2, 3, 4]),
)


@given(st.lists(VERSIONS, min_size=1, max_size=5))
def test_the_store_shows_the_version_that_the_learners_have(analyzer, versions):
    desk, said, secrets = Desk(analyzer, [News]), {}, set()

    def check(outputs):
        said.update((one.target, one.status) for one in outputs if one.stream == "statements")
        story = desk.story()
        shown = [story.headline.split()[-2]] if story and story.status == "usable" else []
        assert [name for name, status in said.items() if status == "usable"] == shown
        return shown

    for name, (fields, day) in zip(
        "Norvik Kell Dunmore Arle Ostby".split(), versions, strict=False
    ):
        updated = day and f"2199-12-2{day}"
        story = PUBLIC | {"headline": f"Belmarck buys {name} Inc", "body": "", "updated": updated}
        secrets |= {name} if fields == EMBARGO else set()
        check(desk.send(story | fields))
        assert not any(secret in desk.listed() or secret in said for secret in secrets)
    check(desk.lift())


def test_a_sender_is_told_of_a_version_that_will_change_nothing(client):
    story = {"id": "told", "desk": "warned", "published": "2031-05-01", "body": "Rain fell."}

    def warnings(version):
        return " ".join(client.give("stories", version).json().get("warnings", []))

    assert warnings(story) == ""
    client.story("told", status="usable")
    assert "stays usable on 'warned'" in warnings({"id": "told", "status": "canceled"})
    assert warnings({"id": "told", "desk": "warned", "status": "withheld"}) == ""
    client.story("told", status="withheld")
    assert "stays withheld" in warnings(story)
    assert warnings(story | {"updated": "2031-05-02"}) == ""


def test_a_desk_with_only_an_embargoed_story_is_not_named(client):
    client.give("stories", [LONGER | {"desk": "unborn"}, PUBLIC | {"id": "b", "desk": "born"}])
    client.story("b")
    desks = client.list("status")["desks"]
    assert "born" in desks
    assert "unborn" not in desks

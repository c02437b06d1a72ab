"""A state of `serve`, as a crash left it, is served again."""

import io
import json
from types import SimpleNamespace

import pytest
from PIL import Image

from tests.commands import wait_for
from tests.compatibility import surface, wire
from tests.compatibility.compare import breaks, losses
from tests.compatibility.releases import answers, gauges, surface_of, unpack
from tests.desk import desk
from tests.web_server import web_server


@pytest.fixture(scope="module")
def served(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    old = unpack(release, "serve", folder)
    with web_server({"/": (200, {}, b"")}) as receiver:
        # The fixtures grow older than any usual retention.
        env = {"WIRELENS_RETENTION_DAYS": "36500", "WIRELENS_WEBHOOK": receiver.url}
        with desk(folder, env=env) as client:
            # These are read before any test changes them.
            first = {"lists": answers(client, old["lists"]), "gauges": gauges(client)}
            yield SimpleNamespace(**first, old=old, client=client, receiver=receiver)


def test_the_routes_have_only_grown(release, served):
    openapi = served.client.get("/openapi.json").json()
    assert breaks(surface_of(release, routes=True), surface.routes(openapi)) == []


def test_the_lists_are_those_of_the_release(served):
    assert all(served.old["lists"].values())
    assert losses(served.old["lists"], served.lists) == []


def test_the_models_are_as_large_as_they_were(served):
    assert served.old["gauges"]["wirelens_held_stories [('desk', 'pictures')]"] == 1
    assert losses(served.old["gauges"], served.gauges) == []


def test_a_saved_caption_is_shown_downloaded_and_suggested_again(served):
    which = {"story_id": "field", "desk": "pictures"}
    (photo,) = served.client.list("photos", **which)
    assert photo["final"] == wire.SAVED_BEFORE
    download = served.client.get("/v1/photos/download", params=which).content
    assert wire.SAVED_BEFORE.encode() in Image.open(io.BytesIO(download)).info["xmp"]
    tried = served.client.give("try", served.old["picture"], 200).json()
    assert list(wire.file_photos(tried["captions"]).values()) == [wire.SAVED_BEFORE]


def test_the_watches_of_the_checkpoint_and_of_the_inbox_are_kept(served):
    wait_for(lambda: len(served.client.list("watches")["added"]) > 1, 60, "for the inbox")
    assert losses([wire.WATCH, wire.WATCH_IN_INBOX], served.client.list("watches")["added"]) == []


def test_only_the_embargo_that_has_passed_is_lifted(served):
    wait_for(lambda: served.client.list("captions", desk="business"), 60, "for the release")
    shown = served.client.list("stories")
    assert {"lapsed", "held"} & {story["story_id"] for story in shown} == {"lapsed"}


def test_an_undelivered_alert_is_delivered(served):
    def delivered():
        return {alert["id"]: alert for alert in (json.loads(r.body) for r in requests)}

    old, requests = served.old["alert"], served.receiver.requests
    wait_for(lambda: old["id"] in delivered(), 60, "for the webhook")
    assert losses(old["evidence"], delivered()[old["id"]]["evidence"]) == []


def test_an_acknowledged_alert_comes_back_when_a_kill_retracts_it(served):
    old = served.old["alert"]
    assert [a["alert_id"] for a in served.lists["alerts"] if a["acknowledged"]] == [old["alert_id"]]
    served.client.give("stories", wire.kill(old))

    def returned():
        alerts = served.client.list("alerts", status="retracted", acknowledged=False)
        return old["alert_id"] in [alert["alert_id"] for alert in alerts]

    assert wait_for(returned, 60, "for the retraction")


def test_a_watch_that_was_added_on_the_page_raises_a_first_report(served):
    text = f"{wire.WATCH['entity']} opened a library on Monday."
    served.client.give("stories", {"id": "library", "published": "2031-03-28T12:00Z", "body": text})

    def found():
        alerts = served.client.list("breaking", status="firing")
        return [alert for alert in alerts if alert["evidence"][0]["sentence"] == text]

    assert wait_for(found, 60, "for the alert")[0]["kind"] == "watch"

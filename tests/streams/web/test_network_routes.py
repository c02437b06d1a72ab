import csv
import json

from tests.commands import wirelens

SPAN = {"since": "2031-03-26", "until": "29 March 2031"}


def test_the_route_and_the_command_tell_the_same_changes(client, demo_out):
    flags = [part for name, value in SPAN.items() for part in (f"--{name}", value)]
    printed = wirelens("changes", *flags, "--state", demo_out / "state", "--format", "json").stdout
    found = client.list("changes", **SPAN)
    assert found == json.loads(printed)
    text = client.get("/v1/changes", params=SPAN | {"format": "csv"}).content.decode("utf-8-sig")
    reasons = [row["reason"] for row in csv.DictReader(text.splitlines()) if row["reason"]]
    assert reasons == [one["reason"] for one in found["relations"]] != []


def test_mistakes_are_refused_and_an_unknown_desk_is_empty(client):
    for route, cause in (
        ("changes?since=soon", "since:"),
        ("changes?since=2031-04-02&until=2031-04-01", "is after until"),
        ("network?entity=Belmarck&entity=belmarck holdings", "both names are"),
        ("network?thread_id=none", "no thread is"),
    ):
        answer = client.get(f"/v1/{route}")
        assert answer.status_code == (422 if "changes" in route else 404) and cause in answer.text
    assert client.list("changes", desk="nobody")["until"] is None


def test_a_name_has_its_timeline_and_comes_first_among_the_suggestions(client):
    assert client.list("entities", q="averland")[0] == "Averland"
    moments = client.list("network", entity="belmarck", at="2031-03-27")["timeline"]
    assert moments[-1]["time"].startswith("2031-03-27")

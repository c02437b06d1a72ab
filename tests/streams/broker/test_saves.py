"""An editor's history is in the topics, so a new server has it too."""

from tests.commands import wait_for
from tests.desk import desk
from tests.streams.broker.newsroom import Newsroom
from tests.streams.web.picture_desk import TWO, ferry, naming


def test_a_server_that_starts_afresh_has_each_save_on_its_picture_and_version(kafka, tmp_path):
    def work(client):
        photos = client.list("photos")
        return [(one["final"], one["is_outdated"], bool(one["reviewed"])) for one in photos]

    room, wanted = (
        Newsroom(kafka, tmp_path),
        [("A field.", False, True), ("Twelve hurt.", True, False)],
    )
    with room.worker(), desk(tmp_path, env=room.env) as client:
        client.give("stories", ferry())
        (seen,) = wait_for(lambda: client.list("photos"))
        client.give("feedback", naming(seen, caption="Twelve hurt.", save_id="1"))
        client.give("feedback", naming(seen, caption="Mine."), 409)
        client.give("stories", ferry(TWO, ["fields-1", "harbour-1"]))
        wait_for(lambda: len(client.list("photos")) == 2)
        client.give("feedback", {"story_id": "ferry", "caption": "A field."})
        wait_for(lambda: [r["kind"] for r in room.read("features")].count("feedback") == 2)
        assert work(client) == wanted
    with desk(tmp_path, env=room.env | {"WIRELENS_STATE": str(tmp_path / "new")}) as client:
        wait_for(lambda: work(client) == wanted)

import shutil

from tests.desk import desk


def test_a_server_lists_the_relations_that_run_found(demo_out, tmp_path):
    shutil.copytree(demo_out / "state", tmp_path / "state")
    with desk(tmp_path) as server:
        listed, drawn = server.list("relations"), server.list("network")["relations"]
    pairs = [{(one["source"], one["target"]) for one in each} for each in (listed, drawn)]
    assert pairs[0] == pairs[1] != set()

import json

from tests.commands import wirelens, write_lines
from tests.stories import BRIDGE


def test_convert_writes_the_photos_form_and_loads_no_model(tmp_path):
    wire = write_lines(tmp_path / "wire.jsonl", [BRIDGE | {"Image": "a.jpg"}, {"body": 5}])
    done = wirelens("convert", wire, env={"PYTHONPROFILEIMPORTTIME": "1"})
    (story,) = map(json.loads, done.stdout.splitlines())
    assert story["photos"][0]["image"] == str(tmp_path / "a.jpg")
    assert f"{wire}:2: rejected: body" in done.stderr
    assert "pydantic" in done.stderr
    assert "numpy" not in done.stderr
    assert wirelens("convert", "-", input=done.stdout).stdout == done.stdout

import pytest

from wirelens.streams.errors import UsageError
from wirelens.streams.settings import load_settings


def test_flags_beat_variables_which_beat_the_file(tmp_path, monkeypatch):
    file = tmp_path / "wirelens.toml"
    file.write_text('\ufeffBroker = "file"\ntopic_prefix = "file"\npartitions = 3\n')
    monkeypatch.setenv("WIRELENS_BROKER", "variable")
    monkeypatch.setenv("WIRELENS_TOPIC_PREFIX", "variable")
    settings = load_settings(file, broker="flag", topic_prefix=None)
    assert (settings.broker, settings.topic_prefix, settings.partitions) == ("flag", "variable", 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("brokr = 1", "unknown setting brokr"), ("partitions = 0", "partitions"), ("= 1", "line 1")],
)
def test_a_bad_file_names_the_cause(tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(UsageError, match=cause):
        load_settings(tmp_path / "bad.toml")

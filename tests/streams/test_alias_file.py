import pytest

from wirelens.streams.alias_file import read_aliases
from wirelens.streams.errors import UsageError


def test_names_are_read_in_any_case(tmp_path):
    (tmp_path / "a.toml").write_text('\ufeff"Alden Steel" = ["ALS"]\r\n\r\nNorvik = "n.v.k."')
    assert read_aliases(tmp_path / "a.toml") == {
        "alden steel": "Alden Steel",
        "als": "Alden Steel",
        "norvik": "Norvik",
        "nvk": "Norvik",
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Alden Steel, ALS", "line 1"),
        ("A = [1]", "at 'A'"),
        ('A = "X"\nB = "x"', "both 'A' and 'B'"),
    ],
)
def test_faults_name_their_place(tmp_path, text, cause):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(UsageError, match=cause):
        read_aliases(tmp_path / "a.toml")

import pytest

from wirelens.models import pretrained
from wirelens.models.errors import ModelError


def test_the_pipeline_downloads_once(tmp_path, monkeypatch):
    folder = pretrained.spacy_pipeline(tmp_path)
    assert (folder / "config.cfg").exists()
    monkeypatch.setattr(pretrained, "SPACY_SHA256", "a second download would fail")
    assert pretrained.spacy_pipeline(tmp_path) == folder


def test_a_download_with_another_hash_is_refused_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(pretrained, "SPACY_SHA256", "0" * 64)
    with pytest.raises(ModelError, match=r"(?s)SHA-256.*WIRELENS_MODELS_DIR"):
        pretrained.spacy_pipeline(tmp_path)
    assert not (tmp_path / pretrained.SPACY_NAME).exists()

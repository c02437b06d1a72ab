"""The two pretrained models: pinned by hash, downloaded once, never swapped for a weaker one."""

import asyncio
import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from rich.console import Console
from rich.progress import DownloadColumn, Progress

from wirelens.models.errors import ModelError

SPACY_NAME = "en_core_web_sm-3.8.0"
SPACY_PACKAGE = "spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda"
SPACY_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
SPACY_BYTES = 12_733_133

RESNET_NAME = "resnet18-a1_in1k.onnx"
RESNET_REPOSITORY = "timm/resnet18.a1_in1k"
RESNET_REVISION = "491b427b45c94c7fb0e78b5474cc919aff584bbf"
RESNET_SHA256 = "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612"


def spacy_pipeline(folder: Path) -> Path:
    return _fetch_once(folder / SPACY_NAME, _download_spacy)


def image_encoder(folder: Path) -> Path:
    return _fetch_once(folder / RESNET_NAME, _download_resnet)


def _fetch_once(target: Path, download: Callable[[Path], Path]) -> Path:
    """Download beside the target and rename, so that a model that exists is whole."""
    if target.exists():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"), tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            if not target.exists():
                download(Path(scratch)).rename(target)
    except Exception as error:  # the two download clients share no base class
        raise ModelError(
            f"could not download {target.name} into {target.parent}: {error}\n"
            "Without a network, run `wirelens models` on a machine that has one, copy the folder "
            "that it prints, and set WIRELENS_MODELS_DIR to the copy."
        ) from error
    return target


def _download_spacy(scratch: Path) -> Path:
    from rattler import Channel, Client
    from rattler.package_streaming import download_to_writer, extract

    archive = scratch / SPACY_PACKAGE
    url = f"{Channel('conda-forge').base_url}noarch/{SPACY_PACKAGE}"
    columns = (*Progress.get_default_columns(), DownloadColumn())
    with archive.open("wb") as file, Progress(*columns, console=Console(stderr=True)) as progress:
        task = progress.add_task(f"Downloading {SPACY_NAME}", total=SPACY_BYTES)

        class Writer:
            def write(self, chunk: bytes) -> None:
                progress.advance(task, file.write(chunk))

        asyncio.run(download_to_writer(Client(), url, Writer()))
    _verify(archive, SPACY_SHA256)
    extract(archive, scratch / "package")
    return scratch / "package" / "site-packages" / "en_core_web_sm" / SPACY_NAME


def _download_resnet(scratch: Path) -> Path:
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    from wirelens.models.vision.resnet import resnet18

    Console(stderr=True).print(f"Downloading {RESNET_REPOSITORY}")
    weights = hf_hub_download(
        RESNET_REPOSITORY, "model.safetensors", revision=RESNET_REVISION, cache_dir=scratch
    )
    _verify(Path(weights), RESNET_SHA256)
    model = scratch / RESNET_NAME
    model.write_bytes(resnet18(load_file(weights)).SerializeToString())
    return model


def _verify(path: Path, expected: str) -> None:
    found = hashlib.sha256(path.read_bytes()).hexdigest()
    if found != expected:
        raise ValueError(f"{path.name} has SHA-256 {found}, not {expected}")

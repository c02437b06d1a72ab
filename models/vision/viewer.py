"""The image encoder and the two classic descriptors: a picture in, a Look out."""

from pathlib import Path

import numpy as np
import onnxruntime
from PIL import Image

from wirelens.models.arrays import Array
from wirelens.models.errors import ModelError
from wirelens.models.vision.gist import gist
from wirelens.models.vision.grid import grid_features
from wirelens.models.vision.look import Look

_SIDE = 224
_THUMBNAIL_SIDE = 64
_IMAGENET_MEAN = np.array([0.485, 0.456, 0.406], dtype=np.float32)
_IMAGENET_STD = np.array([0.229, 0.224, 0.225], dtype=np.float32)


class Viewer:
    def __init__(self, encoder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(
                encoder, options, providers=["CPUExecutionProvider"]
            )
            probe = self.embed(Image.new("RGB", (_SIDE, _SIDE)))
        except Exception as error:  # onnxruntime's errors share no base class
            raise ModelError(
                f"cannot use {encoder} as an image encoder, which must be an ONNX model that "
                f"takes one float tensor of shape (1, 3, {_SIDE}, {_SIDE}): {error}"
            ) from error
        self._encoder = f"{encoder.stem}/{probe.size}"

    def look(self, picture: Image.Image) -> Look:
        views = (self.embed(picture), gist(picture), grid_features(picture))
        embedding, envelope, grid = (view.astype(np.float16) for view in views)
        thumbnail = np.asarray(picture.convert("L").resize((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE)))
        aspect = picture.width / picture.height
        return Look(self._encoder, embedding, envelope, grid, thumbnail, aspect)

    def embed(self, picture: Image.Image) -> Array:
        pixels = np.asarray(picture.resize((_SIDE, _SIDE)), dtype=np.float32) / 255
        batch = ((pixels - _IMAGENET_MEAN) / _IMAGENET_STD).transpose(2, 0, 1)[None]
        output: Array = self._session.run(None, {self._session.get_inputs()[0].name: batch})[0]
        return output.ravel()

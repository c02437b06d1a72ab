"""The image encoders and the two classic descriptors: a picture in, its features out."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from wirelens.models.vision.features import PictureFeatures
from wirelens.models.vision.gist import gist
from wirelens.models.vision.grid import grid_features
from wirelens.models.vision.image_encoder import ImageEncoder
from wirelens.models.vision.same_picture import thumbnail_of


class FeatureExtractor:
    """A state is tied to its base encoder. The others may come and go."""

    def __init__(self, base: ImageEncoder, others: Sequence[ImageEncoder] = ()) -> None:
        self._base, self._others = base, others

    def extract(self, picture: Image.Image) -> PictureFeatures:
        thumbnail, aspect = thumbnail_of(picture)
        return PictureFeatures(
            encoder=self._base.name,
            embedding=self._base.embed(picture).astype(np.float16),
            gist=gist(picture).astype(np.float16),
            grid=grid_features(picture).astype(np.float16),
            thumbnail=thumbnail,
            aspect=aspect,
            embeddings={one.name: one.embed(picture).astype(np.float16) for one in self._others},
        )

"""GIST, the spatial envelope of a scene (Oliva and Torralba, 2001)."""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from wirelens.models.arrays import Array
from wirelens.models.vision.gabor import cell_means, gabor_energy

_SIDE = 96


def gist(picture: Image.Image) -> Array:
    """Gabor energy at 4 scales and 8 orientations over a 4 by 4 grid: 512 numbers."""
    grey = np.log1p(np.asarray(picture.convert("L").resize((_SIDE, _SIDE)), dtype=np.float32))
    detail = grey - gaussian_filter(grey, _SIDE / 21)
    contrast = np.sqrt(gaussian_filter(detail**2, _SIDE / 21))
    return cell_means(gabor_energy(detail / (0.2 + contrast), 4, 8), 4, 4).ravel()

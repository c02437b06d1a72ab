"""Colour and texture on a 5 by 6 grid (Tariq, 2016, section 3.1.2.2)."""

import numpy as np
from PIL import Image
from scipy import fft
from skimage.color.colorconv import rgb2lab, rgb2luv

from wirelens.models.arrays import Array
from wirelens.models.vision.gabor import cell_means, gabor_energy

ROWS, COLUMNS = 5, 6
_CELL = 16
_LOW_FREQUENCIES = (
    (0, 1, 2, 1, 0, 0, 1, 2, 3, 4, 3, 2),
    (1, 0, 0, 1, 2, 3, 2, 1, 0, 0, 1, 2),
)  # the first twelve in zigzag order, after the constant


def grid_features(picture: Image.Image) -> Array:
    """For each cell 18 colour, 12 Gabor, 4 gradient and 12 DCT numbers, on a like scale."""
    rgb = np.asarray(picture.resize((COLUMNS * _CELL, ROWS * _CELL)), dtype=np.float32) / 255
    lab = rgb2lab(rgb) / 100
    grey = lab[..., 0]
    channels = np.concatenate([rgb, rgb2luv(rgb) / 100, lab], axis=2).transpose(2, 0, 1)
    means = cell_means(channels, ROWS, COLUMNS)
    variances = np.maximum(cell_means(channels**2, ROWS, COLUMNS) - means**2, 0)
    cells = grey.reshape(ROWS, _CELL, COLUMNS, _CELL).transpose(0, 2, 1, 3)
    parts = [
        means,
        np.sqrt(variances),
        4 * cell_means(gabor_energy(grey, 3, 4), ROWS, COLUMNS),
        4 * cell_means(_gradient_bins(grey), ROWS, COLUMNS),
        fft.dctn(cells, axes=(2, 3), norm="ortho")[..., *_LOW_FREQUENCIES] / _CELL,
    ]
    return np.concatenate(parts, axis=2).reshape(ROWS * COLUMNS, -1)


def _gradient_bins(grey: Array) -> Array:
    down, across = np.gradient(grey)
    direction = np.round(np.arctan2(down, across) / (np.pi / 4)) % 4
    return np.stack([np.hypot(down, across) * (direction == index) for index in range(4)])

"""A bank of Gabor filters, applied in the frequency domain."""

from functools import cache

import numpy as np
from scipy import fft

from wirelens.models.arrays import Array


def gabor_energy(grey: Array, scales: int, orientations: int) -> Array:
    """One map of response magnitudes for each scale (finest first) and orientation."""
    bank = _bank(*grey.shape, scales, orientations)
    energy: Array = np.abs(fft.ifft2(fft.fft2(grey.astype(np.float32)) * bank, overwrite_x=True))
    return energy


def cell_means(maps: Array, rows: int, columns: int) -> Array:
    """Average each map over a grid: (maps, height, width) to (rows, columns, maps)."""
    count, height, width = maps.shape
    cells = maps.reshape(count, rows, height // rows, columns, width // columns)
    means: Array = cells.mean(axis=(2, 4)).transpose(1, 2, 0)
    return means


@cache
def _bank(height: int, width: int, scales: int, orientations: int) -> Array:
    """Gaussians in radial frequency and angle, with Oliva and Torralba's spacing."""
    vertical, horizontal = np.meshgrid(fft.fftfreq(height), fft.fftfreq(width), indexing="ij")
    radius, angle = np.hypot(vertical, horizontal), np.arctan2(vertical, horizontal)
    filters = []
    for scale in range(scales):
        radial = 3.5 * (radius / (0.3 / 1.85**scale) - 1) ** 2
        for step in range(orientations):
            turn = (angle - np.pi * step / orientations + np.pi) % (2 * np.pi) - np.pi
            filters.append(np.exp(-radial - np.pi * orientations**2 / 32 * turn**2))
    bank = np.array(filters, dtype=np.float32)
    bank[:, 0, 0] = 0  # brightness is not texture
    return bank

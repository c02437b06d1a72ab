"""Whether two photos are one picture, perhaps resized, recompressed or cropped.

Two frames of one scene can show different people, so a near match is not enough: every part of the
one must line up with the other.
"""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image
from scipy.ndimage import gaussian_filter1d
from scipy.optimize import minimize

from wirelens.models.arrays import Array

_THUMBNAIL_SIDE = 64
_SMALLEST_CROP = 0.5
_CROP_STEP = 0.94
_ROUGH_MATCH = 0.88
_SIDE, _BLOCK = 32, 4
_MAX_BLOCK_ERROR = 0.2
"""In standard deviations of the picture's brightness."""
_FLAT = 4.0
_BLUR = gaussian_filter1d(np.eye(_SIDE), 0.7, axis=0)

Thumbnail = tuple[Array, float]
"""A grey square, and the aspect ratio of the picture that was squeezed into it."""


def thumbnail_of(picture: Image.Image) -> Thumbnail:
    grey = picture.convert("L").resize((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE))
    return np.asarray(grey), picture.width / picture.height


def same_picture(first: Thumbnail, second: Thumbnail) -> bool:
    if min(first[0].std(), second[0].std()) < _FLAT:
        return False
    return _is_crop(first, second) or _is_crop(second, first)


def _is_crop(part: Thumbnail, whole: Thumbnail) -> bool:
    small, large = (Image.fromarray(grey.astype(np.float32)) for grey, _ in (part, whole))
    match, box = _locate(small, large, part[1] / whole[1])
    if match < _ROUGH_MATCH:
        return False
    target = _standard(small, (0, 0, *small.size))

    def errors(corners: Array) -> Array:
        left, top, right, bottom = np.clip(corners, 0, large.width).tolist()
        difference: Array = _standard(large, (left, top, right, bottom)) - target
        return difference**2

    simplex = np.vstack([box, box + np.diag([1.5, 1.5, -1.5, -1.5])])
    options: Any = {"initial_simplex": simplex, "maxfev": 120, "xatol": 0.05}
    best = minimize(
        lambda corners, *_: float(errors(corners).mean()),
        box,
        method="Nelder-Mead",
        options=options,
    ).x
    blocks = errors(best).reshape(_SIDE // _BLOCK, _BLOCK, -1, _BLOCK).mean(axis=(1, 3))
    return bool(np.sqrt(blocks.max()) <= _MAX_BLOCK_ERROR)


def _locate(small: Image.Image, large: Image.Image, shape: float) -> tuple[float, Array]:
    """The best correlation over sizes and positions, and the box in which it is found."""
    grey = np.asarray(large.resize((_SIDE, _SIDE)), np.float64)
    best, box = 0.0, np.zeros(4)
    steps = int(np.log(_SMALLEST_CROP) / np.log(_CROP_STEP)) + 2
    across, down = min(shape, 1), min(1 / shape, 1)
    for scale in _CROP_STEP ** np.arange(steps):
        width, height = round(_SIDE * scale * across), round(_SIDE * scale * down)
        if min(width, height) >= _SIDE // 3:
            windows = sliding_window_view(grey, (height, width))
            part = np.asarray(small.resize((width, height))).ravel()
            matches = _correlations(windows.reshape(-1, part.size), part).reshape(windows.shape[:2])
            if matches.max() > best:
                top, left = np.unravel_index(matches.argmax(), matches.shape)
                best, box = matches.max(), np.array([left, top, left + width, top + height], float)
    return float(best), box * large.width / _SIDE


def _correlations(rows: Array, part: Array) -> Array:
    """Pearson's, in one product; near zero for a flat row."""
    part = part - part.mean(dtype=np.float64)
    spreads = np.einsum("ij,ij->i", rows, rows) - rows.sum(axis=1) ** 2 / part.size
    found: Array = rows @ part / np.sqrt(np.maximum(spreads * (part @ part), 1))
    return found


def _standard(picture: Image.Image, box: tuple[float, float, float, float]) -> Array:
    grey = _BLUR @ np.asarray(picture.resize((_SIDE, _SIDE), box=box)) @ _BLUR.T
    grey -= grey.sum() / grey.size
    standard: Array = grey / max(np.linalg.norm(grey) / _SIDE, _FLAT)
    return standard

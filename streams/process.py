"""How this process uses threads and memory."""

import ctypes
import gc
import os
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def tune() -> None:
    """Call it before NumPy is imported."""
    # Threads change how sums round, and the matrices here are too small to gain from them.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    if _GLIBC:  # each thread would keep a heap as large as its peak
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
    # The models are millions of objects that last, and make few cycles.
    gc.set_threshold(50_000, 20, 20)


def return_free_memory() -> None:
    """glibc keeps the pages of a large buffer, such as a checkpoint, after it is freed."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)

"""Gives the memory of an old planet, and of making the next, back to the system."""

import ctypes
import gc
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def release_memory() -> None:
    """It takes longer than a tick, so call it only while the world stands still."""
    gc.collect()  # a few cycles keep an old world alive, too few ever to trigger a GC pass
    if _GLIBC:  # which would keep hundreds of free megabytes for reuse
        _GLIBC.malloc_trim(0)

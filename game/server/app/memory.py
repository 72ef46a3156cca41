"""Gives the memory of an old planet, and of making the next, back to the system."""

import ctypes
import gc
import platform

GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def release_memory() -> None:
    """It takes longer than a tick, so call it only while the world stands still."""
    gc.collect()  # a few cycles keep an old world alive, too few ever to trigger a GC pass
    if GLIBC:  # which would keep hundreds of free megabytes for reuse
        GLIBC.malloc_trim(0)

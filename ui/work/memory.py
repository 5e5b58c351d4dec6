"""Where memory is short, hand back what is freed. The allocators would keep it, and a host's cap counts that too."""

import ctypes
import sys
from functools import cache

from core import LIMITS
from core.limits import Limits

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from glibc's malloc.h


@cache
def _glibc() -> ctypes.CDLL | None:
    """None where memory is ample, since keeping freed blocks is quicker, and on systems with another allocator."""
    is_short = LIMITS.cache_megabytes < Limits().cache_megabytes
    library = ctypes.CDLL(None) if is_short and sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None


@cache
def be_thrifty() -> None:
    """Large blocks go straight back to the system, and all threads share one pool of small ones."""
    if glibc := _glibc():
        import pyarrow

        glibc.mallopt(_M_MMAP_THRESHOLD, 2**20)
        glibc.mallopt(_M_ARENA_MAX, 1)
        pyarrow.set_memory_pool(pyarrow.system_memory_pool())


def give_back() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)

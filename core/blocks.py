"""Long arrays are worked through a block at a time, so that temporary arrays stay small."""

import numpy as np

CACHED_NUMBERS = 32_768  # 256 kB of float64, which stays in the processor's cache


def blocks(length: int, size: int) -> list[slice]:
    """Cut range(length) into slices of `size`, or of 1 if that is 0."""
    size = max(size, 1)
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]


def cached_blocks(length: int, width: int, least: int = 1) -> list[slice]:
    """Blocks of items that have `width` numbers each: as many as fit in the cache, but no fewer than `least`."""
    return blocks(length, max(CACHED_NUMBERS // width, least))


def keep_temporaries(numbers: int) -> None:
    """Freeing one large block teaches glibc to keep the temporaries that follow, up to that size.

    Otherwise it hands each back to the system, and fetching them again takes a third of the time.
    """
    np.empty(min(numbers, 4_000_000))

"""How much memory this process may use."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def allowed_megabytes(root: Path = Path("/")) -> float:
    """The least of the machine's memory, its container's limit and the process's own. Infinite if none is known."""
    return min([*_of_the_machine(), *_of_the_container(root), *_of_the_process()], default=float("inf")) / 1e6


def _of_the_machine() -> Iterator[int]:
    with suppress(AttributeError, ValueError, OSError):
        if (size := os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")) > 0:
            yield size


def _of_the_container(root: Path) -> Iterator[int]:
    """Linux keeps a limit for the process's control group and for each group above it, in one of two layouts."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if controllers not in ("", "memory"):
                continue
            name, own = "memory.limit_in_bytes" if controllers else "memory.max", Path(group.lstrip("/"))
            for folder in (own, *own.parents):
                with suppress(OSError, ValueError):  # The file may be absent, or say "max".
                    yield int((root / "sys/fs/cgroup" / controllers / folder / name).read_text())


def _of_the_process() -> Iterator[int]:
    with suppress(ImportError):
        import resource

        limits = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
        yield from (limit for limit in limits if limit > 0)

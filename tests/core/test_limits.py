import pytest

from core import Limits
from core.memory import allowed_megabytes


def test_a_host_can_lower_a_limit():
    limits = Limits.from_environment(
        {"FITSCOPE_CELLS": "1000", "FITSCOPE_WORK_SECONDS": "0.5", "FITSCOPE_MEMORY_MEGABYTES": "8000"}
    )
    assert (limits.cells, limits.work_seconds, limits.features) == (1000, 0.5, 2000)


@pytest.mark.parametrize("text", ["0", "lots", "2001"])
def test_a_limit_cannot_be_raised_or_garbled(text):
    with pytest.raises(ValueError, match="FITSCOPE_FEATURES"):
        Limits.from_environment({"FITSCOPE_FEATURES": text})


def test_the_limits_shrink_with_the_memory():
    small = Limits.from_environment({"FITSCOPE_MEMORY_MEGABYTES": "700"})
    assert small.upload_megabytes + small.cache_megabytes < 200
    assert small.file_megabytes < small.upload_megabytes
    assert Limits.for_memory(float("inf")) == Limits()


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/app/own\n", {"app/own/memory.max": "max", "app/memory.max": "690000000"}),
        ("0::/hidden/from/the/container\n", {"memory.max": "690000000"}),
        ("5:cpu:/app\n4:memory:/app\n", {"memory/app/memory.limit_in_bytes": "690000000"}),
    ],
)
def test_a_containers_memory_limit_is_found(tmp_path, groups, files):
    for name, text in {"proc/self/cgroup": groups, **{f"sys/fs/cgroup/{k}": v for k, v in files.items()}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert allowed_megabytes(tmp_path) == 690

import pytest

from core import Limits


def test_a_host_can_lower_a_limit():
    limits = Limits.from_environment({"FITSCOPE_CELLS": "1000", "FITSCOPE_WORK_SECONDS": "0.5"})
    assert (limits.cells, limits.work_seconds, limits.features) == (1000, 0.5, 2000)


@pytest.mark.parametrize("text", ["0", "lots", "2001"])
def test_a_limit_cannot_be_raised_or_garbled(text):
    with pytest.raises(ValueError, match="FITSCOPE_FEATURES"):
        Limits.from_environment({"FITSCOPE_FEATURES": text})

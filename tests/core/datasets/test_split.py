import numpy as np
import pytest

import core


def test_every_row_lands_in_one_part_and_test_rows_stay_put():
    parts = core.split_rows(100, validation=0.2, test=0.1, seed=3)
    assert [len(part) for part in parts] == [70, 20, 10]
    assert sorted(np.concatenate(parts)) == list(range(100))
    assert (core.split_rows(100, validation=0.4, test=0.1, seed=3)[2] == parts[2]).all()


def test_a_split_must_leave_rows_to_train_on():
    with pytest.raises(core.DataError, match="smaller share"):
        core.split_rows(4, 0.4, 0.4)


@pytest.mark.parametrize("share", [-0.1, 20, np.nan])
def test_a_share_must_be_one(share):
    with pytest.raises(core.DataError, match="from 0 to under 1"):
        core.split_rows(100, share)

import numpy as np
import pytest

import core


@pytest.fixture
def rows():
    """Make X and y from a true logistic model, with features on different scales."""

    def make(m=120, n=3, seed=0):
        random = np.random.RandomState(seed)
        Z = random.standard_normal((m, n))
        y = random.uniform(size=m) < 1 / (1 + np.exp(-0.3 - Z @ random.uniform(-1.5, 1.5, n) / np.sqrt(n)))
        return Z * random.uniform(0.5, 3, n) + random.uniform(-2, 2, n), y.astype(float)

    return make


@pytest.fixture
def sample():
    """X and y from one of the bundled data sets."""

    def load(name, *roles):
        data = core.build_dataset(core.SAMPLES[name].load(), core.Roles(*roles), core.Task.classification)
        return data.X, data.y

    return load

"""From a table to the X and y of a fit."""

from .dataset import Dataset, build_dataset
from .guess import guess_roles, left_out
from .levels import levels
from .roles import Roles, Task
from .samples import SAMPLES, Sample

__all__ = ["SAMPLES", "Dataset", "Roles", "Sample", "Task", "build_dataset", "guess_roles", "left_out", "levels"]

"""Computing each result once, and within a budget."""

from scenes.work.budget import OverBudget, Worker, current_worker, run, working_as
from scenes.work.cache import CACHE
from scenes.work.keys import Key, Keyed, key_of
from scenes.work.memo import is_remembered, recall, remember, remembered, store

__all__ = [
    "CACHE",
    "Key",
    "Keyed",
    "OverBudget",
    "Worker",
    "current_worker",
    "is_remembered",
    "key_of",
    "recall",
    "remember",
    "remembered",
    "run",
    "store",
    "working_as",
]

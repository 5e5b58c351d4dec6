"""Computing on a shared server: each result once, within a budget, and one heavy job at a time."""

from ui.work.cache import CACHE, PUBLIC, Key
from ui.work.jobs import OverBudget, Watcher, remember, run, watching

__all__ = ["CACHE", "PUBLIC", "Key", "OverBudget", "Watcher", "remember", "run", "watching"]

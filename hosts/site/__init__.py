"""The static site: `publish.py` builds it, and `worker.py` runs its Python in the visitor's browser."""

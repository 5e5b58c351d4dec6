"""Short NumPy scripts that reproduce a fit. Visitors' text enters them only as string literals."""

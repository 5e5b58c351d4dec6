"""From a file's bytes to a table with typed columns. This is the one folder of `core` that needs pandas."""

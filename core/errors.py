"""The one exception that `core` raises on purpose."""


class DataError(ValueError):
    """The input cannot be used. The message is a plain sentence with the cause and, where there is one, the remedy."""

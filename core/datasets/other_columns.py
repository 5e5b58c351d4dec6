"""Find the training table's columns in another table, such as a file of test rows."""

from ..errors import DataError
from ..table import Table
from ..wording import quoted
from .roles import Roles


def match_columns(other: Table, wanted: list[str], original: tuple[str, ...], roles: Roles) -> list[str]:
    """The column of `other` for each of `wanted`: by name, or by position among the `original` table's columns."""
    names = list(other.columns)
    loose = {str(name).casefold(): name for name in names}
    found = [name if name in names else loose.get(name.casefold()) for name in wanted]
    numbered = all(name == f"column {place}" for place, name in enumerate(original, start=1))
    if not other.has_header or (numbered and None in found):
        without_target = [name for name in original if name != roles.target]
        without_counts = [name for name in without_target if name not in roles.counts]
        for order in (list(original), without_target, without_counts, [name for name in original if name in wanted]):
            if len(order) == len(names) and set(wanted) <= set(order):
                return [names[order.index(name)] for name in wanted]
        if not other.has_header:
            raise DataError(
                f"The file has no header and its columns ({len(names):,}) do not match the training data's "
                f"({len(original):,}), so give it the same columns."
            )
    for name, match in zip(wanted, found, strict=True):
        if match is None:
            raise DataError(f"The file has no column {quoted(name)}, so give it the same columns as the training data.")
    return [match for match in found if match is not None]

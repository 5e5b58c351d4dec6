"""Why a column is not in the fit."""

from ...table import Table
from ..roles import Roles
from .features import MOST_LOST
from .restating import restates
from .survey import Profile, Survey


def left_out(table: Table, roles: Roles) -> dict[str, str]:
    """Each column without a role, and a reason that fits in brackets after its name, or "" if there is none."""
    survey = Survey(table)
    used = {*roles.columns, roles.label}
    return {name: _reason(column, survey, roles) for name, column in survey.columns.items() if name not in used}


def _reason(column: Profile, survey: Survey, roles: Roles) -> str:
    if fault := survey.faults[column.name]:
        return fault.value
    if all(name in survey.columns for name in roles.columns) and restates(column, survey, roles):
        return "gives the target away"
    return "often empty" if column.filled < (1 - MOST_LOST / 2) * survey.table.length else ""

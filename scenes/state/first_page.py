"""A file that is dropped on a page which fits no data opens on the fitting page that suits it."""

from core import Roles, Table, Task
from core.datasets import hints
from scenes.data.files import Files
from scenes.state.dropping import drop
from scenes.state.loading import load
from scenes.state.state import State
from scenes.state.visiting import open_page


def drop_on_a_fitting_page(state: State, files: Files) -> State:
    as_a_curve = drop(open_page(state, "local_regression", Task.regression.value, None), files, None)
    as_classes = drop(open_page(state, "logistic_regression", Task.classification.value, None), files, None)
    loading = load(as_classes)
    if not (_has_opened(as_classes, files) and loading.source and loading.roles):
        return as_a_curve
    about_classes = _is_about_classes(loading.source.table(), loading.roles)
    return as_classes if about_classes or not _has_opened(as_a_curve, files) else as_a_curve


def _has_opened(state: State, files: Files) -> bool:
    return not set(files).isdisjoint(state.uploads.data) and not load(state).trouble


def _is_about_classes(table: Table, roles: Roles) -> bool:
    """Many tables have some column of classes. It is what they are about if it is named so, or stands last."""
    if roles.grouped or roles.threshold is not None:
        return roles.grouped
    named = hints.TARGET.fits(roles.target) or hints.OUTCOME.fits(roles.target)
    return named or roles.target == list(table.columns)[-1]

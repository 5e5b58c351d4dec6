"""Fitscope. `show` puts a live scene in a notebook, `core` has the algorithms, and `estimators` suit scikit-learn."""

# In the wheel, this file is fitscope/__init__.py.

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hosts.notebook.widget import LiveScene


def show(page: str, X: Any = None, y: Any = None, **settings: Any) -> "LiveScene":
    """A page's live scene, for a notebook cell. `page` is a name such as "local_regression", or a whole link.

    X is an array or a data frame, and y an array or the name of one of that frame's columns. Without them, the data
    are generated. `settings` are the keys of a link, such as tau=0.5.
    """
    if not find_spec("anywidget"):
        raise ImportError('A scene in a notebook needs anywidget. Install Fitscope with its "notebook" extra.')
    from hosts.notebook.opening import opened
    from hosts.notebook.widget import LiveScene

    return LiveScene(opened(page, X, y, settings))

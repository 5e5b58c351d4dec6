"""Which controls a page has, and where: beside its title, or under Data, Model or Method.

A host draws each with a widget of its own. Labels, ranges and choices come from the settings' declaration, and a
control that does not apply is left out. The controls for files belong to the host that can open them.
"""

from scenes.controls.control import Control
from scenes.controls.data import column_controls, source_controls, split_controls
from scenes.controls.method import method_controls
from scenes.controls.model import model_controls
from scenes.controls.places import groups, title_controls

__all__ = [
    "Control",
    "column_controls",
    "groups",
    "method_controls",
    "model_controls",
    "source_controls",
    "split_controls",
    "title_controls",
]

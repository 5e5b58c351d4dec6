"""Builds the wheel, in which everything lives under the one name `fitscope`.

The checkout has the flat layout that Streamlit's hosts expect, so its modules say `from core import ...`. In the
wheel that becomes `from fitscope.core import ...`, and no module can be loaded twice under two names.
"""

import re
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# `core` is not among these, as it imports relatively.
SOURCES = ("app.py", "server.py", "pages/*.py", "ui/**/*.py", "hosts/**/*.py", "scenes/**/*.py")
MOVED = {"hosts/package.py": "__init__.py", "hosts/estimators.py": "estimators.py"}
OWN_IMPORT = re.compile(r"^(\s*from )(?=(?:core|scenes|ui|hosts)\b)", re.MULTILINE)


class UnderOneName(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.staging = tempfile.TemporaryDirectory()
        root = Path(self.root)
        texts = {"py.typed": ""}
        for path in (path for pattern in SOURCES for path in root.glob(pattern)):
            name = path.relative_to(root).as_posix()
            texts[MOVED.get(name, name)] = OWN_IMPORT.sub(r"\1fitscope.", path.read_text(encoding="utf-8"))
        for name, text in texts.items():
            staged = Path(self.staging.name, name)
            staged.parent.mkdir(parents=True, exist_ok=True)
            staged.write_text(text, encoding="utf-8")
            build_data["force_include"][str(staged)] = name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.staging.cleanup()

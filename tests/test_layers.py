import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FORBIDDEN = {
    "core": {
        "streamlit",
        "plotly",
        "ui",
        "pages",
        "app",
        "core",
    },  # It imports itself relatively, so it can be installed.
    "ui": {"pages", "app"},
    "ui/figures": {"streamlit"},
    "pages": {"pages", "app"},
}


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_imports_run_one_way(folder):
    for path in (ROOT / folder).rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
        assert not {name.split(".")[0] for name in names} & FORBIDDEN[folder], path

import re
import subprocess
import sys
from pathlib import Path

import pytest

import core
from docs import make_settings

ROOT = Path(__file__).parent.parent


def test_the_library_examples_print_what_the_manual_says(wheel, tmp_path):
    text = (ROOT / "docs/library.md").read_text(encoding="utf-8").replace("```", "")
    (tmp_path / "library.txt").write_text(text, encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "-m", "doctest", "library.txt"]
    done = subprocess.run(command, cwd=tmp_path, env={"PYTHONPATH": str(wheel)}, capture_output=True, text=True)
    assert text.count(">>>") > 20
    assert (done.returncode, done.stdout) == (0, "")


def test_every_link_key_and_limit_is_documented():
    text = (ROOT / "docs/links-and-hosting.md").read_text(encoding="utf-8")
    assert make_settings.PAGE.read_text(encoding="utf-8") == make_settings.text(), "Run python -m docs.make_settings"
    assert [name for name in vars(core.LIMITS) if f"`FITSCOPE_{name.upper()}`" not in text] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda path: path.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"(?<!\")\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

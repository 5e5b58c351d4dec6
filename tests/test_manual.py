import doctest
import re
from pathlib import Path

import pytest

import core
from docs import make_settings

ROOT = Path(__file__).parent.parent


def test_the_library_examples_print_what_the_manual_says():
    text = (ROOT / "docs/library.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(
        text.replace("from fitscope import core", "import core"), {}, "", "", 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 20
    assert not failed


def test_every_link_key_and_limit_is_documented():
    text = (ROOT / "docs/links-and-hosting.md").read_text(encoding="utf-8")
    assert make_settings.PAGE.read_text(encoding="utf-8") == make_settings.text(), "Run python -m docs.make_settings"
    assert [name for name in vars(core.LIMITS) if f"`FITSCOPE_{name.upper()}`" not in text] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda path: path.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"(?<!\")\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

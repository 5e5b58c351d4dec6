"""The checks of accessibility, which both hosts get."""

import pytest

from benchmarks.driving import ROOT

AXE = ROOT / ".venv/axe/node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, summary, [role=tab]")].filter((control) => {
  const target = (["checkbox", "radio"].includes(control.type) && control.closest("label")) || control;
  const { width, height, right } = target.getBoundingClientRect();
  return target.checkVisibility() && width > 2 && right > 0 && Math.min(width, height) < 43.5;
}).map((control) => control.outerHTML)"""


def check_access(page, parts):
    if not AXE.exists():
        pytest.skip("Install axe-core: npm install --no-save --prefix .venv/axe axe-core@4")
    page.add_script_tag(path=AXE)
    found = page.evaluate("(parts) => axe.run(parts)", parts)["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")] == []
    assert page.locator("html, [data-testid=stMain]").last.evaluate("main => main.scrollWidth <= main.clientWidth")

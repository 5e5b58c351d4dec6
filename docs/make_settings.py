"""Write docs/settings.md from the settings' one declaration: `python -m docs.make_settings`."""

from pathlib import Path

from scenes.pages import PAGES
from scenes.settings.declared import SCOPES
from scenes.settings.kinds import Setting, written

PAGE = Path(__file__).with_name("settings.md")
INTRODUCTION = """\
# Settings

Each key can be given in [a link](links-and-hosting.md). One with no default is decided from the data, and a key marked
"repeated" is given once for each value. `python -m docs.make_settings` writes this page from
`scenes/settings/declared.py`.
"""


def _line(key: str, setting: Setting) -> str:
    default = f"`{written(setting.default)}`" if written(setting.default) else ""
    takes = setting.needs + ", repeated" * setting.repeated
    return f"| `{key}` | {setting.group} | {setting.label} | {takes} | {default} |"


def _section(title: str, settings: dict[str, Setting]) -> str:
    lines = (_line(key, setting) for key, setting in settings.items())
    return "\n".join(
        [f"\n## {title}\n", "| Key | Group | Label | Takes | Default |", "|---|---|---|---|---|", *lines, ""]
    )


def text() -> str:
    first, second = SCOPES["regression"], SCOPES["classification"]
    shared = {key: each for key, each in first.items() if key in second and _line(key, each) == _line(key, second[key])}
    sections = [_section("Every fitting page", shared)]
    for scope, settings in SCOPES.items():
        title = " and ".join(f"`{name}`" for name, page in PAGES.items() if page.scope == scope)
        own = {key: each for key, each in settings.items() if key not in shared or settings not in (first, second)}
        sections.append(_section(title, own))
    return INTRODUCTION + "".join(sections)


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8")

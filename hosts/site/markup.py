"""A page of the site as HTML. Every page has the same script, so that moving between them loads nothing again."""

import base64
import json
from pathlib import Path
from string import Template
from typing import Any

from hosts.site.first_views import FirstViews
from hosts.site.screen import NO_FILES, title_of
from scenes import sharing
from scenes.guides import slide_places
from scenes.home import EXAMPLES, WELCOME
from scenes.live import assets
from scenes.pages import PAGES, SCOPE_OF
from scenes.shelf import SHELF
from scenes.text import for_html

BROWSER = Path(__file__).with_name("browser")
SCRIPTS = ("controls.js", "share.js", "check.js", "python.js", "display.js", "site.js")


def _text(name: str) -> str:
    return (BROWSER / name).read_text(encoding="utf-8")


def _link(root: str, page: str, label: str, query: str | None = None) -> str:
    path = "" if page == "home" else f"{page}/"
    asked = "" if query is None else f' data-query="{for_html(query)}"'
    address = root + path + (f"?{query}" if query else "")
    return f'<a href="{for_html(address)}" data-page="{page}"{asked}>{for_html(label)}</a>'


def _menu(root: str) -> str:
    pages = "".join(_link(root, name, page.title) for name, page in PAGES.items() if not page.lesson)
    lessons = "".join(_link(root, name, page.title) for name, page in PAGES.items() if page.lesson)
    return f"{pages}<details><summary>Lessons</summary><div>{lessons}</div></details>"


def _ways_in(root: str) -> str:
    def section(title: str, kind: str, items: list[str]) -> str:
        listed = "".join(f"<li>{item}</li>" for item in items)
        return f"<section><h2>{for_html(title)}</h2><{kind}>{listed}</{kind}></section>" if items else ""

    def described(link: str, words: str) -> str:
        return f"{link}<small>{for_html(words)}</small>"

    fitting = [described(_link(root, name, page.title), page.summary) for name, page in PAGES.items() if page.summary]
    examples = [described(_link(root, e.page, e.title, e.query), e.notice) for e in EXAMPLES]
    slides = [_link(root, place.page, place.label, place.query) for place in slide_places(SCOPE_OF)]
    lessons = [_link(root, name, page.heading) for name, page in PAGES.items() if page.lesson]
    parts = [
        (SHELF.course.title, "ol", slides),
        ("Fit data", "ul", fitting),
        ("Lessons", "ol", lessons),
        ("Examples", "ul", examples),
    ]
    return "".join(section(*part) for part in parts)


def page_html(page: str, root: str, folders: dict[str, str], python: dict[str, Any], views: FirstViews) -> str:
    """`root` leads from this page to the site's own folder. The page's opening view is inside it, to save a request."""
    opening = views.index[f"{page}?"]["screen"]
    plan = {
        "page": page,
        "root": root,
        "folders": folders,
        "python": python,
        "views": views.index,
        "inline": {opening: base64.b64encode(views.files[opening]).decode()},
        "pages": {
            name: {"title": title_of(name), "heading": each.heading, "scope": each.scope}
            for name, each in PAGES.items()
        },
        "words": {
            "noFiles": NO_FILES,
            "agree": sharing.AGREE,
            "withoutData": sharing.WITHOUT_DATA,
            "tooLarge": sharing.TOO_LARGE,
            "presenting": sharing.PRESENTING,
            "iframe": sharing.iframe("ADDRESS", "TITLE"),
        },
    }
    return Template(_text("page.html")).substitute(
        title=for_html(title_of(page)),
        heading=for_html(PAGES[page].heading),
        root=root,
        plotly=f"{root}{folders['parts']}plotly-basic.js",
        menu=_menu(root),
        welcome=for_html(WELCOME),
        ways_in=_ways_in(root),
        styles=assets.theme() + assets.styles() + _text("site.css"),
        plan=json.dumps(plan, separators=(",", ":")).replace("<", "\\u003c"),
        script="\n".join([assets.script(), *map(_text, SCRIPTS)]),
    )

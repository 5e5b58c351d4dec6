"""A scene as one HTML file that needs no server and no network."""

import base64
from dataclasses import replace

from scenes.controls import groups, method_controls, model_controls, title_controls
from scenes.data.parts import Data
from scenes.data.sources import Generated
from scenes.live import Scene, assets
from scenes.live.payload import sweep_payload, view_payload
from scenes.pages import PAGES
from scenes.settings.declared import ROLES, SPLIT
from scenes.settings.kinds import written
from scenes.summary import Results, Summary, summary
from scenes.text import for_html

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval';
    style-src 'unsafe-inline'; img-src data: blob:">
<title>{title} · Fitscope</title>
<style>
body {{ max-width: 84rem; margin: 1.5rem auto; padding: 0 1rem; }}
dl {{ display: grid; grid-template-columns: max-content 1fr; gap: .2rem 1.5rem; overflow-wrap: anywhere; }}
dd {{ margin: 0; }}
{styles}
</style>
<main>
<h1>{title}</h1>
{description}
<div id="scene"></div>
{table}
<div id="below"></div>
<h2>Settings</h2>
<dl>{settings}</dl>
</main>
<script>{plotly}</script>
<script type="module">
{script}
const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const [view, ...frames] = [{payloads}].map(bytes);
frames.forEach(receive);
new Scene(document.getElementById("scene")).update(decode(view));
for (const text of [{below}]) new Scene(document.getElementById("below")).update(decode(bytes(text)));
</script>
</html>
"""


def described(scene: Scene, page: str, data: Data | None) -> list[tuple[str, str]]:
    """The label and value of each setting that has a bearing on the view."""
    settings, idle = scene.settings, _idle_settings(scene, page, data) if data else set()
    lines = [("Data", data.title)] if data else []
    for key, setting in settings.declared.items():
        value = settings[key]
        if key not in idle and setting.group != "Results" and settings.applies(key) and written(value):
            lines.append((setting.label, setting.options.get(value) or written(value)))
    return lines


def _idle_settings(scene: Scene, page: str, data: Data) -> set[str]:
    """Those of a fitting page that have no control now, are switched off, or are said by the data's title."""
    settings = scene.settings
    shown = [*title_controls(page, settings), *model_controls(page, settings, data)]
    if "Method" in groups(page, settings):
        shown += method_controls(page, settings, None)
    in_use = {control.key for control in shown} | {slider.name for slider in scene.sliders if not slider.disabled}
    idle = {key for key, setting in settings.declared.items() if setting.group != "Data"} - in_use
    idle |= {key for key in (*SPLIT, "many") if not settings.values.get(key)}
    if isinstance(data.source, Generated):
        idle |= ROLES.keys()
    return idle | {"data", "sample", "shape", "omitted"}


def _table(about: Results) -> str:
    header, *rows = ([for_html(cell) for cell in row] for row in about.rows)
    head = "".join(f'<th scope="col">{cell}</th>' for cell in header)
    body = "".join(
        f'<tr><th scope="row">{first}</th>{"".join(f"<td>{cell}</td>" for cell in rest)}</tr>' for first, *rest in rows
    )
    table = f'<div class="fs-summary" tabindex="0"><table><tr>{head}</tr>{body}</table></div>'
    return f"<h2>{about.title}</h2>{table}<p>{for_html(about.caption)}</p>"


def _as_literals(payloads: list[bytes]) -> str:
    return ", ".join(f'"{base64.b64encode(payload).decode()}"' for payload in payloads)


def report(scene: Scene, page: str, data: Data | None) -> str:
    """The main slider works and the others are fixed. Visitors' text is either escaped or inside the base 64."""
    main = next((slider for slider in scene.sliders if scene.main in (None, slider.name) and len(slider.framed)), None)
    sliders = [slider if slider is main else replace(slider, disabled=True) for slider in scene.sliders]
    fixed = replace(scene, sliders=sliders, actions=(), tools=(), choices=(), guide=None, present=False)
    payloads = [view_payload(fixed, scene.computed_now())]
    if main:
        payloads.append(sweep_payload(scene, main, scene.along(main)))
    listed = described(scene, page, data)
    about = summary(page, scene.settings, data) if data else Summary("")
    plotly = None if scene.has_a_3d_chart else assets.small_plotly_js()
    return _PAGE.format(
        title=for_html(PAGES[page].heading),
        description=f"<p>{for_html(about.description)}</p>",
        table="".join(map(_table, about.tables)),
        styles=assets.theme() + assets.styles(),
        settings="".join(f"<dt>{for_html(name)}</dt><dd>{for_html(value)}</dd>" for name, value in listed),
        plotly=(plotly or assets.plotly_js().read_bytes()).decode(),
        script=assets.script(),
        payloads=_as_literals(payloads),
        below=_as_literals([view_payload(make(), {}) for make in about.charts]),
    )

"""A scene as one HTML file that needs no server and no network."""

import base64
from collections.abc import Mapping
from dataclasses import replace

from ui.scene.live import PLOTLY_FOLDER, browser_source
from ui.scene.model import Scene
from ui.scene.payload import sweep_payload, view_payload
from ui.text import for_html

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval';
    style-src 'unsafe-inline'; img-src data: blob:">
<title>{title} · Fitscope</title>
<style>
body {{ --st-background-color: #fff; --st-secondary-background-color: #f3f4f8; --st-text-color: #1f2433;
  --st-primary-color: #4f46e5; --st-border-color: #d5d8e2; --st-font: system-ui, sans-serif; --st-code-font: monospace;
  max-width: 68rem; margin: 1.5rem auto; padding: 0 1rem; font-family: var(--st-font); color: var(--st-text-color); }}
dl {{ display: grid; grid-template-columns: max-content 1fr; gap: .2rem 1.5rem; overflow-wrap: anywhere; }}
dd {{ margin: 0; }}
{styles}
</style>
<main>
<h1>{title}</h1>
<div id="scene"></div>
<h2>Settings</h2>
<dl>{settings}</dl>
</main>
<script>{plotly}</script>
<script type="module">
{script}
showReport(document.getElementById("scene"), [{payloads}]);
</script>
</html>
"""


def report(scene: Scene, title: str, settings: Mapping[str, str]) -> str:
    """The main slider works and the others are fixed. Visitors' text is either escaped or inside the base 64."""
    main = next(slider for slider in scene.sliders if scene.main in (None, slider.name))
    sliders = [
        slider if slider is main and len(main.framed) else replace(slider, disabled=True) for slider in scene.sliders
    ]
    payloads = [view_payload(replace(scene, sliders=sliders, actions=()))]
    if len(main.framed):
        payloads.append(sweep_payload(scene, main))
    script, styles = browser_source()
    return _PAGE.format(
        title=for_html(title),
        styles=styles,
        settings="".join(f"<dt>{for_html(name)}</dt><dd>{for_html(value)}</dd>" for name, value in settings.items()),
        plotly=(PLOTLY_FOLDER / "plotly.min.js").read_text(encoding="utf-8"),
        script=script,
        payloads=", ".join(f'"{base64.b64encode(payload).decode()}"' for payload in payloads),
    )

"""One drag in Firefox, which Playwright cannot drive. It speaks WebDriver BiDi by itself."""

import json
import shutil
import subprocess
import time
from itertools import count

import pytest
from websockets.sync.client import connect

import core
from benchmarks.driving import free_port

READY = (
    """document.querySelector('[data-slider="tau"][data-frames="ready"]') && document.querySelector(".tracecurve")"""
)
OFFLINE = """user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("network.dns.disabled", true);
"""


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids = socket, count()
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def value(self, script):
        found = self.call(
            "script.evaluate", expression=f"JSON.stringify({script})", target={"context": self.tab}, awaitPromise=False
        )
        return json.loads(found["result"]["value"])

    def wait_for(self, script):
        end = time.monotonic() + 60
        while not self.value(f"Boolean({script})"):
            assert time.monotonic() < end, script
            time.sleep(0.1)

    def mouse(self, *actions):
        self.call(
            "input.performActions", context=self.tab, actions=[{"type": "pointer", "id": "mouse", "actions": actions}]
        )


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Install Firefox (on Debian: apt-get install firefox-esr).")
    (tmp_path / "user.js").write_text(OFFLINE)
    command = [
        program,
        "--headless",
        "--no-remote",
        "--profile",
        tmp_path,
        "--remote-debugging-port",
        str(port := free_port()),
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        try:
            next(line for line in process.stderr if "BiDi listening" in line)
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.kill()


@pytest.mark.parametrize("host", ["server", "site"])
def test_the_curve_follows_a_drag_of_the_bandwidth(firefox, request, host):
    root = request.getfixturevalue(host)
    firefox.call("browsingContext.setViewport", context=firefox.tab, viewport={"width": 1366, "height": 768})
    firefox.call(
        "browsingContext.navigate",
        context=firefox.tab,
        url=f"{getattr(root, 'url', root)}/local_regression?hand=1",
        wait="complete",
    )
    firefox.wait_for(READY)
    handle = """document.querySelector('[data-slider="tau"] input[type="range"]')"""
    box, shapes = firefox.value(f"{handle}.getBoundingClientRect()"), set()

    def to(share):
        return {
            "type": "pointerMove",
            "x": round(box["x"] + share * box["width"]),
            "y": round(box["y"] + box["height"] / 2),
        }

    firefox.mouse(to(0.1), {"type": "pointerDown", "button": 0})
    for share in (0.2, 0.4, 0.6):
        firefox.mouse(to(share), {"type": "pause", "duration": 50})
        shapes.add(firefox.value("""document.querySelector(".tracecurve .js-line").getAttribute("d")"""))
    tau = firefox.value(f"{handle}.getAttribute('aria-valuetext')")
    loo = float(firefox.value("""document.querySelector('[data-text="loo"]').textContent"""))
    assert (len(shapes), firefox.value("location.search")) == (3, "?hand=1")
    assert loo == pytest.approx(core.LocalRegression(*core.CURVES["sine"]()).loo_error(float(tau)), rel=1e-5)
    firefox.mouse({"type": "pointerUp", "button": 0})
    firefox.wait_for(f"location.search === '?tau={tau}&hand=1'")

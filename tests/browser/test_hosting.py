import shutil
import subprocess
import sys
import time
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest

from benchmarks.driving import ROOT, free_port, peak_bytes, press, saved, serve, upload, wait_for
from core.limits import Limits

ROWS = "secret_x,secret_y\n" + "".join(f"{k / 7},{k % 13}.5\n" for k in range(70_000))


def test_behind_nginx_under_a_base_path_with_two_replicas(visit, tmp_path):
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        pytest.skip("Install nginx (on Debian: apt-get install nginx-light).")
    with serve(base="fitscope") as first, serve(base="fitscope") as second:
        port, replicas = free_port(), "".join(f"server {urlsplit(each.url).netloc};" for each in (first, second))
        site = (ROOT / "docs/nginx.conf").read_text().replace("server 127.0.0.1:8501;", replicas)
        site = site.replace(":8080", f":{port}").replace("/var/log/nginx", str(tmp_path))
        folders = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; pid {tmp_path}/pid; events {{}} http {{ {folders}\n{site} }}"
        )
        with subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as proxy:
            try:
                wait_for(f"http://127.0.0.1:{port}/fitscope/_stcore/health")
                page = visit(f"http://127.0.0.1:{port}/fitscope/local_regression?tau=0.77")
                upload(page, ("big.csv", ROWS.encode()))
                assert "70,000 rows" in page.locator(".fs-notes").inner_text()
                press(page, "Download")
                assert len(saved(page, "Predictions").read_text().splitlines()) == 70_001
                press(page, "Share")
                assert (
                    page.locator("code")
                    .inner_text()
                    .startswith(f"http://127.0.0.1:{port}/fitscope/local_regression?v=1")
                )
                assert visit(f"http://127.0.0.1:{port}/fitscope").locator(".fs-scene").is_visible()
            finally:
                proxy.terminate()
    assert "0.77" not in (tmp_path / "fitscope.log").read_text()


SCRIPTS = """() => performance.getEntriesByType("resource")
  .filter((each) => /plotly.min.js|js.index[^/]*js$/.test(each.name) && each.decodedBodySize > 1e6)
  .map((each) => [each.name.includes("plotly"), each.initiatorType, each.encodedBodySize / each.decodedBodySize])"""


def test_the_large_scripts_come_once_compressed_and_before_a_chart_asks(visit):
    with serve(base="class") as server:
        scripts = sorted(visit(f"{server.url}/local_regression").evaluate(SCRIPTS))
    assert [is_plotly for is_plotly, _, _ in scripts] == [False, True]
    assert all(share < 0.4 for _, _, share in scripts)
    assert scripts[1][1] != "script"


def test_streamlits_own_command_still_shows_a_chart(visit):
    with serve([sys.executable, "-m", "streamlit", "run", "app.py"]) as server:
        assert visit(f"{server.url}/local_regression").locator(".js-line").count()


# The server under test, with a witness that reports temporary files and what it still holds.
WATCHED = """
import gc, sys, tempfile, threading, time
tempfile.SpooledTemporaryFile.rollover = lambda self: print("temporary file", file=sys.stderr)
# The list of all objects keeps them alive, so a collection must not happen while it exists.
looking, collect = threading.Lock(), gc.collect
def collect_in_turn(*generation):
    with looking:
        return collect(*generation)
gc.collect = collect_in_turn
def watch():
    while True:
        time.sleep(0.3)
        parts = {"File": "raw", "UploadedFileRec": "data", "Dataset": "y"}
        with looking:
            found = (o for o in gc.get_objects() if type(o).__name__ in parts)
            sizes = [len(getattr(o, parts[type(o).__name__], "")) for o in found]
        held = sum(size > 1000 for size in sizes)
        print("held", held, file=sys.stderr, flush=True)
threading.Thread(target=watch, daemon=True).start()
from hosts import command
command.main()
"""


def test_an_upload_reaches_neither_disk_nor_log_and_is_released_when_the_visitor_leaves(visit, tmp_path):
    def held():
        return int((tmp_path / "log").read_text().split("held ")[-1].split()[0])

    brief = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "2"}
    with (
        (tmp_path / "log").open("w") as log,
        serve([sys.executable, "-c", WATCHED], environment=brief, log=log) as server,
    ):
        page = visit(f"{server.url}/local_regression")
        upload(page, ("big.csv", ROWS.encode()))
        press(page, "Download")
        time.sleep(1)
        assert held() > 1
        page.goto("about:blank")
        for _ in range(100):
            time.sleep(0.2)
            if held() == 0:
                break
        assert held() == 0
    assert len(ROWS) > 2**20
    assert not any(word in (tmp_path / "log").read_text() for word in ("temporary file", "secret"))


EVERY_MODULE = """
import importlib, pkgutil, sys
from fitscope import core
core.SAMPLES["co2"].load()
assert "streamlit" not in sys.modules
for top in ("core", "scenes", "ui", "hosts"):
    for module in pkgutil.walk_packages(importlib.import_module(f"fitscope.{top}").__path__, f"fitscope.{top}."):
        importlib.import_module(module.name)
assert not {"core", "scenes", "ui", "hosts"} & sys.modules.keys()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="The peak is read from /proc.")
def test_the_largest_files_that_700_megabytes_allow_stay_within_them(visit):
    cells, random = Limits.for_memory(700).cells, np.random.default_rng(0)
    with serve(environment={"FITSCOPE_MEMORY_MEGABYTES": "700"}) as server:
        for name, width in (("local_regression", 2), ("logistic_regression", 3), ("ascent_vs_newton", 20)):
            X = random.normal(size=(cells // width - 1, width)).round(4)
            table = pd.DataFrame(X[:, 1:]).add_prefix("x").assign(y=(X[:, 0] + X[:, 1] > 0) * 1)
            page = visit(f"{server.url}/{name}")
            upload(page, ("largest.csv", table.to_csv(index=False).encode()))
            assert f"all {len(table):,} rows" in page.locator(".st-key-file_line").inner_text()
            if width == 2:
                page.set_default_timeout(90_000)
                press(page, "Download")
                assert saved(page, "Predictions").read_bytes().count(b"\n") == len(table) + 1
        assert peak_bytes(server) < 690e6


def test_the_installed_wheel_has_one_name_and_lets_the_hosts_own_config_win(visit, wheel, tmp_path):
    for stranger in ("core", "scenes", "ui"):
        (tmp_path / f"{stranger}.py").write_text("raise SystemExit('a stranger')")
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit/config.toml").write_text('[theme.light]\ntextColor = "#123456"')
    path = {"PYTHONPATH": str(wheel)}
    subprocess.run([sys.executable, "-c", EVERY_MODULE], check=True, cwd=tmp_path, env=path)
    with serve([str(wheel / "bin/fitscope")], environment=path, folder=tmp_path) as server:
        page = visit(f"{server.url}/logistic_regression")
        upload(page, ("big.csv", ROWS.encode()))
        assert "big.csv" in page.locator(".fs-notes").inner_text()
        colour = "(scene, name) => getComputedStyle(scene).getPropertyValue(`--st-${name}-color`)"
        assert [page.locator(".fs-scene").evaluate(colour, name) for name in ("primary", "text")] == [
            "#4f46e5",
            "#123456",
        ]

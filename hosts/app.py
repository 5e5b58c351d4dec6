"""Start Streamlit on this package's app, with any flags passed on."""

import os
import threading
import time
import tomllib
import webbrowser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from streamlit import config, runtime
from streamlit.web import cli

APP = Path(__file__).parent.parent / "server.py"
# The checkout's .streamlit/config.toml. Packaged beside the app, it would override the host's own.
PACKAGED_CONFIG = Path(__file__).with_name("config.toml")


def start(flags: list[str]) -> None:
    # Left alone, Streamlit listens on every interface.
    defaults = {"server.address": "127.0.0.1"} | _options_in(PACKAGED_CONFIG)
    hosts_own = {key for path in config.get_config_files("config.toml") for key in _options_in(Path(path))}
    for key in defaults.keys() - hosts_own:
        # A flag wins over the environment, and a variable that the host has set stays.
        os.environ.setdefault(_variable(key), str(defaults[key]))
    threading.Thread(target=_say_where, daemon=True).start()
    cli.main(["run", str(APP), *flags], prog_name="fitscope")


def _options_in(path: Path) -> dict[str, Any]:
    def flattened(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
        for name, value in table.items():
            yield from flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]

    return dict(flattened(tomllib.loads(path.read_text(encoding="utf-8")), "")) if path.exists() else {}


def _variable(key: str) -> str:
    """Streamlit's own name for an option in the environment."""
    return str(next(flag.envvar for flag in cli.main_run.params if f"--{key}" in flag.opts))


def _say_where() -> None:
    """Streamlit's welcome is off along with its advertisement, and it was what gave the address."""
    while not (runtime.exists() and runtime.get_instance().state != runtime.RuntimeState.INITIAL):
        time.sleep(0.1)
    address, port, path = (config.get_option(f"server.{name}") for name in ("address", "port", "baseUrlPath"))
    scheme = "https" if config.get_option("server.sslCertFile") else "http"
    url = f"{scheme}://{address}:{port}/{path}"
    print(f"Fitscope is at {url}", flush=True)
    if not config.get_option("server.headless"):
        webbrowser.open(url)

import json
import struct
from pathlib import Path
from urllib.parse import parse_qs

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).parent.parent.parent


def decode(raw):
    """A payload, read as the browser reads it."""
    body = 4 + struct.unpack_from("<I", raw)[0]

    def revive(value):
        return (
            np.frombuffer(raw[body + value["start"] : body + value["end"]], value["$array"])
            if "$array" in value
            else value
        )

    return json.loads(raw[4:body], object_hook=revive)


class Visit:
    """A page run without a browser."""

    def __init__(self, link):
        page, _, query = link.partition("?")
        self.app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
        self.app.switch_page(f"pages/{page}.py")
        self.app.query_params.update(parse_qs(query, keep_blank_values=True))
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception
        assert "went wrong" not in self.messages
        return self

    def upload(self, *files):
        self.app.sidebar.file_uploader[0].set_value([(name, raw, "text/plain") for name, raw in files])
        return self.run()

    def widget(self, kind, name):
        return next(each for each in self.app.get(kind) if each.key.startswith(f"{name}."))

    @property
    def payloads(self):
        return [decode(element.proto.bytes) for element in self.app.get("bidi_component") if element.proto.bytes]

    @property
    def view(self):
        return next(payload for payload in self.payloads if payload.get("ofPage"))

    @property
    def messages(self):
        return " ".join(alert.value for alert in (*self.app.error, *self.app.warning, *self.app.info))

    def text(self, name):
        return self.view["frames"][name][0]


@pytest.fixture
def visit():
    return Visit

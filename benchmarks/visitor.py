"""A visitor without a browser: it speaks Streamlit's websocket protocol, so that two cores can play a whole class."""

import asyncio
import json
import struct
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect


def _header(payload: bytes) -> dict[str, Any]:
    return json.loads(payload[4 : 4 + struct.unpack_from("<I", payload)[0]])


class Visitor:
    def __init__(self, url: str, socket: ClientConnection, page: str, query: str) -> None:
        self.url, self.socket, self.page, self.query = url, socket, page, query
        self.errors: list[str] = []
        self.ids: dict[str, str] = {}
        self.sweeps: dict[str, str] = {}
        self.view: dict[str, Any] = {}
        self.framed: list[tuple[str, str, dict[str, float]]] = []  # each sweep's scene, slider and held values
        self.event = self.answered = self.views = self.finished = 0
        self.notes = ""
        self.addresses: ForwardMsg | None = None
        self.news = asyncio.Event()

    async def listen(self) -> None:
        async for raw in self.socket:
            message = ForwardMsg.FromString(raw if isinstance(raw, bytes) else raw.encode())
            element = message.delta.new_element
            kind = element.WhichOneof("type")
            if message.HasField("file_urls_response"):
                self.addresses = message
            elif message.HasField("script_finished"):
                self.finished += message.script_finished == message.FINISHED_SUCCESSFULLY
            elif kind == "exception" or (kind == "alert" and element.alert.format == element.alert.ERROR):
                self.errors.append(element.alert.body or "exception")
            elif kind == "file_uploader":
                self.ids["upload"] = element.file_uploader.id
            elif kind == "bidi_component" and element.bidi_component.component_name == "fitscope_scene":
                if (header := _header(element.bidi_component.bytes))["ofPage"]:
                    self.ids["scene"], self.answered = element.bidi_component.id, header["acknowledged"]
                    self.view = header
                    self.views, self.notes = self.views + 1, " ".join(header["notes"])
            elif kind == "bidi_component" and element.bidi_component.component_name == "fitscope_frames":
                header = _header(element.bidi_component.bytes)
                self.sweeps[header["slider"]] = header["id"]
                self.framed.append((header["identity"], header["slider"], header["held"]))
            self.news.set()

    def has_frames(self, slider: str) -> bool:
        """For the present view, be they coarse."""
        held = {each["name"]: each["value"] for each in self.view["sliders"] if each["name"] != slider}
        return (self.view["identity"], slider, held) in self.framed

    @property
    def is_live(self) -> bool:
        return all(self.has_frames(each["name"]) for each in self.view["sliders"] if each["live"])

    async def rerun(self, *widgets: WidgetState) -> None:
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = self.page, self.query
        message.rerun_script.widget_states.widgets.extend(widgets)
        await self.socket.send(message.SerializeToString())

    async def until(self, ready: Callable[[], object]) -> None:
        async with asyncio.timeout(60):
            while not ready():
                self.news.clear()
                await self.news.wait()

    async def change(self, **settings: object) -> float:
        """Seconds from a change of settings until the view that shows it has arrived."""
        self.event, began = self.event + 1, time.perf_counter()
        event = {"id": self.event, "set": {key: str(value) for key, value in settings.items()}}
        await self.rerun(
            WidgetState(
                id=self.ids["scene"],
                json_value=json.dumps({"news": {"messages": [event], "sweeps": list(self.sweeps.values())}}),
            )
        )
        await self.until(lambda: self.answered >= self.event)
        return time.perf_counter() - began

    async def upload(self, name: str, raw: bytes) -> None:
        request = BackMsg()
        request.file_urls_request.request_id = name
        request.file_urls_request.file_names.append(name)
        await self.socket.send(request.SerializeToString())
        await self.until(lambda: self.addresses)
        assert self.addresses
        urls = self.addresses.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, name, raw)
        state = WidgetState(id=self.ids["upload"])
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(raw), file_id=urls.file_id, file_urls=urls
        )
        await self.rerun(state)
        await self.until(lambda: name in self.notes)

    def _put(self, path: str, name: str, raw: bytes) -> None:
        with requests.Session() as session:
            session.trust_env = False
            token = str(session.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"])
            session.put(self.url + path, files={"file": (name, raw)}, headers={"X-Xsrftoken": token}).raise_for_status()


@asynccontextmanager
async def visiting(url: str, page: str, query: str = "") -> AsyncIterator[Visitor]:
    """Open a page and wait for its first view."""
    async with connect(f"ws{url.removeprefix('http')}/_stcore/stream", max_size=None, proxy=None) as socket:
        visitor = Visitor(url, socket, page, query)
        listening = asyncio.create_task(visitor.listen())
        try:
            await visitor.rerun()
            await visitor.until(lambda: visitor.views)
            yield visitor
        finally:
            listening.cancel()

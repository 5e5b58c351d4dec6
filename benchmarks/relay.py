"""A slow link that can be dropped: a relay on loopback that holds every byte back for a while."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Relay:
    """`url` stands in for the server's. While it is `down`, it refuses connections."""

    def __init__(self, target: str, round_trip: float) -> None:
        self.target_port, self.delay = urlsplit(target).port, round_trip / 2
        self.loop, self.writers, self.down, self.url = asyncio.new_event_loop(), set[asyncio.StreamWriter](), False, ""
        self.bytes_to_the_browser = 0

    def drop(self) -> None:
        self.down = True
        for writer in list(self.writers):
            self.loop.call_soon_threadsafe(writer.transport.abort)

    def mend(self) -> None:
        self.down = False

    async def connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        ends = [writer]
        with suppress(OSError):
            if not self.down:
                server_reader, server_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
                ends.append(server_writer)
                self.writers.update(ends)
                await asyncio.gather(self._pass(reader, server_writer, False), self._pass(server_reader, writer, True))
        for end in ends:
            self.writers.discard(end)
            end.close()

    async def _pass(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, to_the_browser: bool) -> None:
        in_flight: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while True:
                due, chunk = await in_flight.get()
                await asyncio.sleep(due - time.monotonic())
                if not chunk or writer.is_closing():
                    return writer.close()
                writer.write(chunk)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while chunk := await reader.read(1 << 16):
                self.bytes_to_the_browser += len(chunk) * to_the_browser
                in_flight.put_nowait((time.monotonic() + self.delay, chunk))
        in_flight.put_nowait((0, b""))
        await delivering


@contextmanager
def relayed(target: str, round_trip: float = 0.0) -> Iterator[Relay]:
    relay = Relay(target, round_trip)
    thread = threading.Thread(target=relay.loop.run_forever, daemon=True)
    thread.start()
    server = asyncio.run_coroutine_threadsafe(asyncio.start_server(relay.connect, "127.0.0.1", 0), relay.loop).result()
    relay.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield relay
    finally:
        relay.loop.call_soon_threadsafe(server.close)
        relay.drop()
        relay.loop.call_soon_threadsafe(relay.loop.call_later, relay.delay + 0.2, relay.loop.stop)
        thread.join()

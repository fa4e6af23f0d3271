"""Twenty visitors at once, speaking Streamlit's protocol on loopback with no browser.

python -m benchmarks.visitors
"""

import asyncio
import re
import time

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.server import Server, serving
from benchmarks.texts import review

VISITORS, ROUNDS = 20, 30


class Visitor:
    def __init__(self, number: int, socket: ClientConnection) -> None:
        self.number, self.socket, self.box, self.fragment = number, socket, "", ""

    async def submit(self, turn: int) -> float:
        """Seconds until the heatmap arrives. The first call opens the page."""
        request, marker = BackMsg(), f"Visitor{self.number}x{turn}"
        request.rerun_script.fragment_id = self.fragment
        expected = {marker} if self.box else set()
        if self.box:
            text = f"{marker} {review(100 * self.number + turn, 149)}"
            request.rerun_script.widget_states.widgets.add(id=self.box, string_value=text)
        start, elapsed = time.perf_counter(), None
        await self.socket.send(request.SerializeToString())
        while not (message := ForwardMsg.FromString(await self.socket.recv(False))).HasField(
            "script_finished"
        ):
            element = message.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if element.HasField("text_area"):
                self.box, self.fragment = element.text_area.id, message.delta.fragment_id
            if "data-word-weight" in element.bidi_component.json:
                elapsed = time.perf_counter() - start
                if set(re.findall(r"Visitor\d+x\d+", element.bidi_component.json)) != expected:
                    raise RuntimeError("A visitor was shown the wrong text.")
        if elapsed is None:
            raise RuntimeError("No heatmap came.")
        return elapsed


async def crowd(server: Server) -> None:
    address = f"{server.url.replace('http', 'ws')}/_stcore/stream"
    visitors = [
        Visitor(n, await connect(address, max_size=None, proxy=None)) for n in range(VISITORS)
    ]
    times, sizes = [], []
    for turn in range(ROUNDS + 3):
        answers = await asyncio.gather(*(visitor.submit(turn) for visitor in visitors))
        if turn == 0:
            await asyncio.sleep(5)  # the server finishes warming up
        if turn >= 3:
            times += answers
            sizes.append(psutil.Process(server.pid).memory_info().rss / 1e6)
    for visitor in visitors:
        await visitor.socket.close()
    middle, tail = 1000 * np.percentile(times, [50, 95])
    print(f"{len(times)} answers, no errors: median {middle:.0f} ms, 95th percentile {tail:.0f} ms")
    print("Memory every five rounds, MB:", *(f"{size:.0f}" for size in [*sizes[::5], sizes[-1]]))


if __name__ == "__main__":
    with serving() as app:
        asyncio.run(asyncio.wait_for(crowd(app), 600))

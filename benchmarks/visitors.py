"""A class: 60 visitors who each submit a new review every five seconds, with no browser.

python -m benchmarks.visitors [--visitors 60] [--rounds 24]

They speak Streamlit's protocol on loopback, and send what assets/tab.js would.
"""

import argparse
import asyncio
import json
import random
import re
import time
from typing import Any

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.server import Server, serving
from benchmarks.texts import review

PERIOD = 5  # seconds


class Visitor:
    def __init__(self, number: int, socket: ClientConnection) -> None:
        self.number, self.socket = number, socket
        self.desk = self.fragment = self.token = ""
        self.applied = 0

    async def open(self) -> None:
        await self._run(BackMsg(rerun_script={}))
        await self._act(("resume", {}), ("arrive", ""))

    async def submit(self, turn: int) -> None:
        marker = f"Visitor{self.number}x{turn}"
        content = await self._act(("type", f"{marker} {review(1000 * self.number + turn, 149)}"))
        if set(re.findall(r"Visitor\d+x\d+", content["answer"]["heatmap"])) != {marker}:
            raise RuntimeError("A visitor was shown the wrong text.")

    async def _act(self, *actions: tuple[str, Any]) -> Any:
        numbered = [
            {"id": number, "kind": kind, "value": value}
            for number, (kind, value) in enumerate(actions, self.applied + 1)
        ]
        state = json.dumps({"message": {"token": self.token, "actions": numbered}})
        request = BackMsg(rerun_script={"fragment_id": self.fragment})
        request.rerun_script.widget_states.widgets.add(id=self.desk, json_value=state)
        return await self._run(request)

    async def _run(self, request: BackMsg) -> Any:
        """What the desk is given to draw."""
        await self.socket.send(request.SerializeToString())
        data: dict[str, Any] = {}
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(False))
            element = message.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if element.bidi_component.component_name == "han_desk":
                self.desk, self.fragment = element.bidi_component.id, message.delta.fragment_id
                data = json.loads(element.bidi_component.json)
            if message.HasField("script_finished") and data:
                self.token, self.applied = data["echo"]["token"], data["echo"]["applied"]
                return data["content"]


async def attend(visitor: Visitor, start: float, rounds: int) -> list[float]:
    """Each time counts from when the review was due, so a slow answer cannot thin the load."""
    times = []
    for turn in range(rounds):
        due = start + PERIOD * turn
        await asyncio.sleep(due - time.perf_counter())
        await visitor.submit(turn)
        times.append(time.perf_counter() - due)
    await visitor.socket.close()
    return times


async def crowd(server: Server, count: int, rounds: int) -> None:
    address = f"{server.url.replace('http', 'ws')}/_stcore/stream"
    visitors = [Visitor(n, await connect(address, max_size=None, proxy=None)) for n in range(count)]
    await asyncio.gather(*(visitor.open() for visitor in visitors))
    start, phases = time.perf_counter() + PERIOD, random.Random(0)
    visits = (attend(each, start + phases.uniform(0, PERIOD), rounds) for each in visitors)
    times = 1000 * np.concatenate(await asyncio.gather(*visits))
    middle, tail = np.percentile(times, [50, 95])
    print(
        f"{count} visitors, {len(times):,} answers, no errors: median {middle:.0f} ms, "
        f"95th percentile {tail:.0f} ms, slowest {times.max():.0f} ms"
    )
    print(f"The server's peak memory: {server.peak_megabytes():,.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=60)
    parser.add_argument("--rounds", type=int, default=24)
    options = parser.parse_args()
    with serving() as app:
        asyncio.run(asyncio.wait_for(crowd(app, options.visitors, options.rounds), 900))


if __name__ == "__main__":
    main()

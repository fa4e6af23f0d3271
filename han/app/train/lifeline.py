"""How a worker hears from its server: through its standard input."""

import os
import sys
from threading import Event, Thread


def listen() -> Event:
    """The event is set by any input. The input's end, as the server ends, ends this process."""

    def read() -> None:
        while os.read(sys.stdin.fileno(), 100):  # sys.stdin's own lock would hold up the exit
            stop.set()
        os._exit(1)

    stop = Event()
    Thread(target=read, daemon=True).start()
    return stop

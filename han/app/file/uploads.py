"""Which files a tab has open, and how long they wait for it when it reloads or closes."""

from threading import RLock, Timer
from typing import TYPE_CHECKING

from han.app.file.limits import KEPT_MINUTES, MOST_KEPT

if TYPE_CHECKING:
    from han.app.file.upload import Upload

RELOAD_SECONDS = 5  # for which work goes on, so that a reload does not start it again

_lock = RLock()
_left: list["Uploads"] = []  # those whose tabs have gone, the oldest first


class Uploads:
    """The newest file first. It replaces the one before only once it has been read."""

    def __init__(self, browser: str) -> None:
        self.browser = browser
        self.files: list[Upload] = []
        self._timers: list[Timer] = []

    def add(self, new: "Upload") -> None:
        self._keep([new, *(each for each in self.files if each.reviews)])

    def settle(self) -> None:
        if len(self.files) > 1:
            self.files[0].read()
        if self.files and self.files[0].reviews:
            self._keep(self.files[:1])

    def close(self, upload: "Upload") -> None:
        self._keep([each for each in self.files if each is not upload])

    def leave(self) -> None:
        """The tab has gone: stop its work soon, and delete its files unless it comes back."""
        with _lock:
            if self.files and self not in _left:
                _left.append(self)
                self._timers = [
                    Timer(RELOAD_SECONDS, self._pause),
                    Timer(60 * KEPT_MINUTES, self._expire),
                ]
                for timer in self._timers:
                    timer.daemon = True
                    timer.start()
            for oldest in _left[:-MOST_KEPT]:
                oldest._expire()

    def stay(self) -> None:
        with _lock:
            self._stop_waiting()
            for upload in self.files:
                upload.resume()

    def take_over(self) -> None:
        """Take the files that this browser left last. Those of a tab that is open stay its own."""
        with _lock:
            for left in [each for each in _left if each.browser == self.browser][-1:]:
                self.files, left.files = left.files, []
                left._stop_waiting()
                self.stay()

    def _pause(self) -> None:
        with _lock:
            for upload in self.files if self in _left else []:
                upload.pause()

    def _expire(self) -> None:
        with _lock:
            if self in _left:
                self._stop_waiting()
                self._keep([])

    def _stop_waiting(self) -> None:
        for timer in self._timers:
            timer.cancel()
        _left[:] = [each for each in _left if each is not self]

    def _keep(self, kept: list["Upload"]) -> None:
        dropped, self.files = [each for each in self.files if each not in kept], kept
        for upload in dropped:
            upload.close()

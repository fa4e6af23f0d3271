"""Which files a visitor has open, and when they are let go."""

from threading import Timer

from han.app.file.upload import Upload

GRACE = 120  # seconds, for which Streamlit lets a visitor reconnect


class Uploads(list[Upload]):
    """The newest first. It replaces the one before only once it has been read."""

    _closing: Timer | None = None

    def add(self, name: str, content: bytes) -> None:
        new = Upload(name, content)
        self._keep([new, *(each for each in self if each.reviews)])

    def settle(self) -> None:
        if len(self) > 1:
            self[0].read()
        if self and self[0].reviews:
            self._keep(self[:1])

    def close(self, upload: Upload) -> None:
        self._keep([each for each in self if each is not upload])

    def leave(self) -> None:
        """The visitor has gone: stop work now, and delete their files unless they come back."""
        if self._closing:
            self._closing.cancel()
        for upload in self:
            upload.pause()
        self._closing = Timer(GRACE, self._keep, [[]])
        self._closing.daemon = True
        self._closing.start()

    def stay(self) -> None:
        if self._closing:
            self._closing.cancel()
        for upload in self:
            upload.resume()

    def _keep(self, kept: list[Upload]) -> None:
        dropped, self[:] = [each for each in self if each not in kept], kept
        for upload in dropped:
            upload.close()

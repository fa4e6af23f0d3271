"""A text with parts replaced, and the way from its offsets back to the text as typed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

SkipReason = Literal["page", "reply", "markup", "unticked", "translation"]


class SkippedPart(NamedTuple):
    start: int
    end: int
    reason: SkipReason


class Edit(NamedTuple):
    start: int
    end: int
    new: str  # no longer than what it replaces
    reason: SkipReason | None = None  # None where the part is only spelt another way


class Edited:
    """`text` is the source with the edits made. Of two edits that overlap, the first holds.

    Edges are the start and end of each span, in turn.
    """

    def __init__(self, source: "str | Edited", edits: Iterable[Edit] = ()) -> None:
        self._source = None if isinstance(source, str) else source
        before = source if isinstance(source, str) else source.text
        self.edits: list[Edit] = []
        self._starts: list[int] = []  # of each edit's new text
        self.text: str = before
        if edits == ():
            return
        parts, done, length = [], 0, 0
        for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
            if edit.start >= done:
                length += edit.start - done
                self.edits.append(edit)
                self._starts.append(length)
                parts += [before[done : edit.start], edit.new]
                done, length = edit.end, length + len(edit.new)
        self.text = "".join([*parts, before[done:]])

    def as_typed(self, edges: Sequence[int]) -> list[int]:
        """Spans of `text` as spans of the typed text. None takes in a deletion beside it."""
        moved = list(edges)
        if self.edits:
            moved[::2] = (self._back(at, bisect_right(self._starts, at)) for at in edges[::2])
            moved[1::2] = (self._back(at, bisect_left(self._starts, at)) for at in edges[1::2])
        return self._source.as_typed(moved) if self._source else moved

    def skipped(self) -> list[SkippedPart]:
        """What these edits, and not the source's, leave out of the typed text."""
        edges = [edge for edit in self.edits for edge in (edit.start, edit.end)]
        edges = self._source.as_typed(edges) if self._source else edges
        parts = zip(edges[::2], edges[1::2], self.edits, strict=True)
        return [SkippedPart(start, end, edit.reason) for start, end, edit in parts if edit.reason]

    def as_read(self, edges: Sequence[int]) -> list[int]:
        """Spans of the typed text as spans of `text`."""
        moved = self._source.as_read(edges) if self._source else list(edges)
        return list(map(self._forward, moved)) if self.edits else moved

    def _back(self, at: int, passed: int) -> int:
        if not passed:
            return at
        edit, into = self.edits[passed - 1], at - self._starts[passed - 1]
        return edit.start + into if into < len(edit.new) else edit.end + into - len(edit.new)

    def _forward(self, at: int) -> int:
        passed = bisect_right(self.edits, at, key=lambda edit: edit.start)
        if not passed:
            return at
        edit = self.edits[passed - 1]
        into = min(at - edit.start, len(edit.new)) + max(0, at - edit.end)
        return self._starts[passed - 1] + into

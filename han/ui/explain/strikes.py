"""Which words the visitor has struck out of the current text."""

from dataclasses import dataclass, field

import streamlit as st

from han.explanation import Explanation
from han.ui.components import text_token
from han.ui.models import Spans

KEY = "heatmap"


@dataclass
class Strikes:
    text: str = ""
    words: set[tuple[int, int]] = field(default_factory=set)
    acknowledged: int = 0  # the last click applied; the browser sends each until it hears so
    waiting: list[tuple[int, int]] = field(default_factory=list)

    def receive(self) -> None:
        for click in st.session_state[KEY].get("clicks") or []:
            if click["id"] > self.acknowledged:
                self.acknowledged = click["id"]
                if click["text"] == text_token(self.text):
                    self.waiting.append((click["span"][0], click["span"][1]))

    def spans(self, whole: Explanation) -> Spans:
        """Apply the clicks: each strikes the words in its span, or restores them if all are."""
        edges = whole.edges
        while self.waiting:
            first, last = self.waiting.pop(0)
            pairs = zip(edges[::2], edges[1::2], strict=True)
            inside = {(start, end) for start, end in pairs if first <= start and end <= last}
            self.words = self.words - inside if inside <= self.words else self.words | inside
        return tuple(sorted(self.words))

    def restore(self) -> None:
        self.words, self.waiting = set(), []


def of(text: str) -> Strikes:
    """Editing the text restores everything."""
    strikes: Strikes = st.session_state.setdefault("strikes", Strikes())
    if strikes.text != text:
        strikes.text = text
        strikes.restore()
    return strikes

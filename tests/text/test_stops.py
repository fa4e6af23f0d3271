import random

import pytest

from han import text
from han.text.stops import FirstStops

WORDS = "good Food Mr no No 1 2 s S M size etc hrs vs bzw st p.m é 好 :) ) The the"
GAPS = [" ", ". ", ". ", ".", "! ", ".\n", '." ', ". . ", ": "]


@pytest.mark.parametrize("version", [1, 2])
def test_the_short_cut_for_plain_stops_changes_no_sentence(version, monkeypatch):
    tokenizer, draw = text.Tokenizer(text.settings(version)), random.Random(0).choice
    texts = ["".join(draw(WORDS.split()) + draw(GAPS) for _ in range(12)) for _ in range(500)]

    def read():
        return [(s.words, s.edges, s.ends, s.skipped) for s in map(tokenizer.split, texts)]

    quick = read()
    monkeypatch.setattr(FirstStops, "is_plain", lambda self, mark: False)
    assert read() == quick

"""Texts for the benchmarks, made from the project's own sample."""

import random
from functools import cache

from han.data import open_corpus
from han.locations import ASSETS


@cache
def _sample() -> list[str]:
    return [row.text for row in open_corpus(ASSETS / "sample.csv").rows()]


def review(seed: int, words: int = 150) -> str:
    """A review of exactly this many words, different for each seed."""
    chosen = random.Random(seed).choices(_sample(), k=words // 8 + 1)
    return " ".join(" ".join(chosen).split()[:words])

"""Inputs that several test files share."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st
from msgspec.structs import replace

from han.locations import ASSETS
from han.models.arrays import Attribution
from han.train.recipe import Recipe

HERE = Path(__file__).parent
FORMATS = HERE / "formats"
SAMPLE = ASSETS / "sample.csv"
TINY = FORMATS / "checkpoint-v1.safetensors"
REVIEW = "The soup was not good. Lovely staff, though! We will be back"
TINY_RECIPE = Recipe(epochs=4, embedding=8, word_hidden=4, sentence_hidden=3, attention=5)

ROWS = [json.loads(line) for line in (HERE / "texts.jsonl").read_text("utf-8").splitlines()]


def cases(field):
    rows = [row for row in ROWS if field in row]
    return pytest.mark.parametrize("case", rows, ids=[row["kind"] for row in rows])


def reviews():
    words = st.sampled_from(["good", "bad", "the", "soup", "not", "zzyzx", ",", ".", "!", "\n"])
    return st.lists(words, max_size=30).map(lambda parts: " ".join(["staff", *parts]))


def printed(text):
    """What must show of a text: all but its spaces and control characters."""
    return "".join(c for c in text if c.isprintable() and not c.isspace())


def weighted(result, edges, sentence_ends, word_weights, sentence_weights):
    """`result` with other words and weights, to check on paper."""
    return replace(
        result,
        edges=edges,
        sentence_ends=sentence_ends,
        ids=np.ones(len(word_weights), int),
        attention=Attribution(np.array(sentence_weights, float), np.array(word_weights, float)),
    )

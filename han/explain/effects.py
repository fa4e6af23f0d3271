"""A method, chosen by name: its settings, its limit, and its values as `Effects`."""

from numbers import Integral

import numpy as np

from han.errors import HanError, TooMuchWorkError
from han.explain.methods import METHODS
from han.explain.methods.method import Values
from han.explain.records import ATTENTION, Effects, Floats
from han.models.passage import Passage

Rows = tuple[tuple[float, ...], ...]

MAX_WORDS = 5_000


def check_words(passage: Passage) -> None:
    if (words := passage.lengths.sum()) > MAX_WORDS:
        raise TooMuchWorkError(
            f"Effects are computed for up to {MAX_WORDS:,} words, punctuation included, "
            f"and this text has {words:,}. Try a part of it."
        )


def check_settings(samples: int | None, seed: int) -> None:
    for name, value, least in (("samples", samples, 1), ("seed", seed, 0)):
        if value is not None and not (isinstance(value, Integral) and value >= least):
            raise HanError(f"`{name}` is a whole number, {least} or more, not {value!r}.")


def planned(passage: Passage, method: str, samples: int | None) -> tuple[int | None, int]:
    """How many samples to take and variants to read, or a refusal of too much work."""
    if method not in (names := [name for name in METHODS if name != ATTENTION]):
        raise HanError(f'Effects have no method "{method}". Choose from {", ".join(names)}.')
    check_words(passage)
    samples = int(samples) if samples else METHODS[method].samples
    return samples, METHODS[method].variants(passage.lengths, samples or 1)


def as_effects(found: Values, passage: Passage, method: str, label: str) -> Effects:
    def nested(sentences: Floats, words: Floats) -> tuple[tuple[float, ...], Rows]:
        rows = np.split(words, passage.lengths.cumsum())[:-1]
        return tuple(sentences.tolist()), tuple(tuple(row.tolist()) for row in rows)

    sentence_errors, word_errors = nested(*found.errors) if found.errors else (None, None)
    values = nested(found.sentences, found.words)
    return Effects(label, *values, method, found.samples, found.seed, sentence_errors, word_errors)

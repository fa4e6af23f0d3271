"""Starting a small English corpus from the general encoder's vector for each word alone.

A few hundred rows can't teach what words mean. With these vectors the network also reads the
words that its rows lack, as it does their neighbours.
"""

import unicodedata
from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from han import encoder
from han.encoder import Encoder
from han.train.tokenized import Tokenized

MOST_ROWS = 20_000  # a larger corpus learns its own vectors
_SPREAD = 0.5  # the standard deviation of the vectors' values
# The encoder's own list has no marks, contractions or words of one letter.
_ALSO = ". , a i ! ? ' \" - ( ) : 0 00 000 0000 don't can't didn't doesn't isn't won't it's i'm"


def encoder_for(corpus: Tokenized, folder: str | None) -> Encoder | None:
    """The encoder, if the corpus is small and English. May raise EncoderUnavailableError."""
    if len(corpus.labels) > MOST_ROWS:
        return None
    sample = list(islice(corpus.texts(), 1000))
    if not encoder.could_be_english(sample):
        return None
    with _Bar("Downloading the general encoder") as bar:
        found = encoder.load(folder, bar.show)
    return found if found.reads(sample) else None


def common_words(general: Encoder) -> list[str]:
    return list(dict.fromkeys([*_ALSO.split(), *general.words()]))


def word_vectors(general: Encoder, words: Sequence[str], size: int) -> NDArray[np.float32]:
    """(words, size): the first principal components of the words' vectors."""
    with _Bar("Making word vectors") as bar:
        table = general.embed([_spelled_out(word) for word in words], bar.show)
    table -= table.mean(axis=0)
    table = table @ np.linalg.eigh(table.T @ table).eigenvectors[:, : -size - 1 : -1]
    return np.asarray(table * _SPREAD / (table.std() or 1), dtype=np.float32)


def _spelled_out(word: str) -> str:
    """The encoder knows no emoji, but it can read an emoji's name."""
    return unicodedata.name(word[0], word) if unicodedata.category(word[0]) == "So" else word


class _Bar(tqdm):  # type: ignore[misc]
    """Appears only once there is progress to show."""

    def __init__(self, title: str) -> None:
        shape = "{desc}: {percentage:.0f}%"
        super().__init__(desc=title, total=1, bar_format=shape, delay=0.1, mininterval=1)

    def show(self, share: float) -> None:
        self.update(share - self.n)

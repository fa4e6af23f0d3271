"""The general encoder for tests: the real one where it can be had, and a stand-in for anywhere."""

import re
import zlib

import numpy as np

from han import encoder


def real_encoder(unavailable):
    try:
        return encoder.load()
    except encoder.EncoderUnavailableError as error:
        unavailable(str(error))


class WordEncoder:
    """Sums a fixed random vector for each word, so texts are alike when they share words."""

    def __init__(self, words=()):
        self._words = list(words)

    def words(self):
        return self._words

    def reads(self, texts):
        return encoder.could_be_english(texts)

    def embed(self, texts, progress=None):
        vectors = np.zeros((len(texts), encoder.DIMENSIONS), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for word in re.findall(r"\w+", text.lower()) or [text]:
                vector += np.random.default_rng(zlib.crc32(word.encode())).normal(size=len(vector))
        if progress:
            progress(1.0)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

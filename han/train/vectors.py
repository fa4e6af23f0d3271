"""Word vectors to start the embedding from: word2vec on the training text, as in the paper."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from han.atomic import replacing
from han.errors import HanError
from han.network.documents import Documents
from han.train.tokenized import fingerprint

SPREAD = 0.2  # the standard deviation of a new embedding's values


@dataclass(frozen=True)
class _Texts:
    """Documents as gensim wants them: lists of words, iterable more than once."""

    corpora: Sequence[Documents]

    def __iter__(self) -> Iterator[list[int]]:
        places = [(corpus, row) for corpus in self.corpora for row in range(len(corpus))]
        for place in np.random.default_rng(0).permutation(len(places)):
            corpus, row = places[place]
            yield corpus.ids[corpus.first_words[row] : corpus.first_words[row + 1]].tolist()


def word2vec(
    corpora: Sequence[Documents],
    shape: tuple[int, int],
    passes: int,
    skip_gram: bool,
    cache: Path | None = None,
) -> NDArray[np.float32]:
    """A (vocabulary, embedding) table. One worker and a fixed seed make it repeatable."""
    saved = cache and cache / f"vectors-{fingerprint(*corpora, shape, passes, skip_gram)}.npy"
    if saved and saved.exists():
        with suppress(ValueError, EOFError):  # a damaged file is made again
            return np.asarray(np.load(saved), dtype=np.float32)
    try:
        from gensim.models import Word2Vec
    except ImportError as error:
        raise HanError("--word2vec needs gensim. Install it: pip install gensim") from error

    counts = np.ones(shape[0], dtype=np.int64)
    for corpus in corpora:
        np.add.at(counts, corpus.ids, 1)
    model = Word2Vec(
        vector_size=shape[1],
        sg=int(skip_gram),
        alpha=0.025 if skip_gram else 0.05,
        sample=1e-4,
        min_count=1,
        workers=1,
        seed=0,
    )
    model.build_vocab_from_freq(dict(enumerate(counts.tolist())))
    model.train(_Texts(corpora), total_examples=sum(map(len, corpora)), epochs=passes)
    vectors = model.wv.vectors[[model.wv.key_to_index[row] for row in range(shape[0])]]
    vectors -= vectors.mean(axis=0)
    vectors *= SPREAD / np.average(vectors.var(axis=1), weights=counts**0.5) ** 0.5
    if saved:
        with replacing(saved) as draft, draft.open("wb") as file:
            np.save(file, vectors)
    return np.asarray(vectors, dtype=np.float32)

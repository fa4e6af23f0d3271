"""Text -> Explanation: joins the tokenizer, the network and a checkpoint."""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise, starmap
from operator import index
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from han import checkpoint, labels
from han.classifier.effects import Progress, leave_one_out
from han.errors import HanError
from han.explanation import Explanation
from han.explanation.records import Effects, Floats
from han.model.documents import Documents, Integers, offsets
from han.model.reader import CHUNK_WORDS, Reader
from han.text import Split

Spans = Iterable[tuple[int, int]]


class Classifier:
    """A loaded checkpoint. Get one from `han.load`; threads may share it."""

    def __init__(self, name: str, path: Path) -> None:
        stored = checkpoint.read(path)
        self.name, self.path, self.hash = name, path, checkpoint.content_hash(path)
        self.labels = tuple(stored.labels)
        self.label_names = stored.labels
        self.card = stored.card
        self.has_attention = stored.pooling == "attention"
        self.tokenizer = stored.make_tokenizer()
        self.vocabulary = stored.make_vocabulary()
        self._reader = Reader(stored.sizes, stored.pooling, stored.tensors)

    def __repr__(self) -> str:
        return f"<han checkpoint {self.name!r}, labels {self.labels}>"

    def explain(self, text: str, *, without: Spans = ()) -> Explanation:
        """The verdict and both levels of attention, with the words inside `without` struck out."""
        split = self.tokenizer.split(text)
        kept = _kept_words(split, without, len(text))
        if kept.all():
            return self.explain_splits([text], [split])[0]
        whole = self.encode([split])
        probabilities = np.full(len(self.labels), 1 / len(self.labels))
        word_weights, sentence_weights = np.zeros(len(kept)), np.zeros(len(split.ends))
        if kept.any():
            read = np.logical_or.reduceat(kept, [0, *split.ends[:-1]])
            (probabilities,), sentence_weights[read], word_weights[kept] = self.read(
                whole.keep(kept)[0]
            )
        result = self._explanation(
            text, split, whole.ids, probabilities, word_weights, sentence_weights
        )
        return replace(result, struck=frozenset(np.flatnonzero(~kept).tolist()))

    def explain_many(self, texts: Iterable[str]) -> list[Explanation]:
        return [result for chunk in self._chunks(texts) for result in self.explain_splits(*chunk)]

    def predict(self, texts: Iterable[str]) -> list[str]:
        chunks = (self.read(self.encode(splits))[0] for _, splits in self._chunks(texts))
        return [self.labels[best] for table in chunks for best in table.argmax(axis=1)]

    def effects(
        self,
        text: str,
        label: str | None = None,
        *,
        without: Spans = (),
        progress: Progress | None = None,
    ) -> Effects:
        """How much each sentence and word adds to P(label), by default of the predicted label.

        `progress` is called with the share of the work that is done.
        """
        target = None if label is None else self.labels.index(self.label(label))
        split = self.tokenizer.split(text)
        document, _ = self.encode([split]).keep(_kept_words(split, without, len(text)))
        if not len(document):
            return Effects(self.labels[target or 0], (), ())
        target, sentences, words = leave_one_out(self._reader, document, target, progress)
        spans = pairwise(offsets(document.sentence_lengths))
        rows = tuple(tuple(words[first:last].tolist()) for first, last in spans)
        return Effects(self.labels[target], tuple(sentences.tolist()), rows)

    def label(self, spelling: object) -> str:
        """This checkpoint's label for 4, "4.0" or "4 stars"."""
        for label in self.labels:
            if labels.key(label) == labels.key(str(spelling)):
                return label
        raise HanError(
            f'{self.name} has no label "{spelling}". It knows {labels.listing(self.labels)}.'
        )

    def encode(self, splits: Sequence[Split]) -> Documents:
        ids = chain.from_iterable(self.vocabulary.read(split).ids for split in splits)
        lengths = [b - a for split in splits for a, b in pairwise([0, *split.ends])]
        return Documents(
            np.fromiter(ids, np.int32, sum(lengths)),
            np.array(lengths, dtype=np.int64),
            np.array([len(split.ends) for split in splits], dtype=np.int64),
        )

    def read(self, documents: Documents) -> tuple[Floats, Floats, Floats]:
        """Probabilities (documents, labels), then every sentence's and every word's weight."""
        logits, sentence_weights, word_weights = self._reader.read(documents)
        probabilities = logits.double().softmax(dim=1).numpy()
        if not np.isfinite(probabilities).all():
            raise HanError(f"{self.name} has weights so large that they overflow. Retrain it.")
        return probabilities, sentence_weights.double().numpy(), word_weights.double().numpy()

    def explain_splits(self, texts: Sequence[str], splits: Sequence[Split]) -> list[Explanation]:
        """`explain_many` for texts that this checkpoint's tokenizer has split already."""
        if not splits:
            return []
        documents = self.encode(splits)
        probabilities, sentence_weights, word_weights = self.read(documents)
        words = starmap(slice, pairwise(documents.first_words.tolist()))
        sentences = starmap(slice, pairwise(documents.first_sentences.tolist()))
        return [
            self._explanation(
                text, split, documents.ids[w], p, word_weights[w], sentence_weights[s]
            )
            for text, split, p, w, s in zip(
                texts, splits, probabilities, words, sentences, strict=True
            )
        ]

    def _explanation(
        self,
        text: str,
        split: Split,
        ids: Integers,
        probabilities: Floats,
        p_w: Floats,
        p_s: Floats,
    ) -> Explanation:
        by_label = dict(zip(self.labels, probabilities.tolist(), strict=True))
        source = self.name, self.hash, self.label_names, self.has_attention
        return Explanation(text, by_label, *source, split.edges, split.ends, ids, p_w, p_s)

    def _chunks(self, texts: Iterable[str]) -> Iterator[tuple[list[str], list[Split]]]:
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise HanError("Give a list of texts. For one text, use explain(text).")
        chunk: list[str] = []
        splits: list[Split] = []
        words = 0
        for number, text in enumerate(texts):
            try:
                split = self.tokenizer.split(text)
            except HanError as error:
                raise HanError(f"Text {number} (counting from 0): {error}") from error
            if chunk and words + len(split.words) > CHUNK_WORDS:
                yield chunk, splits
                chunk, splits, words = [], [], 0
            chunk.append(text)
            splits.append(split)
            words += len(split.words)
        if chunk:
            yield chunk, splits


def _kept_words(split: Split, without: Spans, length: int) -> NDArray[np.bool_]:
    kept = np.ones(len(split.words), dtype=bool)
    try:
        spans = [(index(start), index(end)) for start, end in without]
    except (TypeError, ValueError) as error:
        raise HanError("`without` is a list of (start, end) spans, such as [(5, 10)].") from error
    for start, end in spans:
        if not 0 <= start <= end <= length:
            raise HanError(f"The span ({start}, {end}) is not inside the text, 0 to {length}.")
        first = (bisect_left(split.edges, start) + 1) // 2
        kept[first : bisect_right(split.edges, end) // 2] = False
    return kept


_loading = Lock()


def load(name: str | os.PathLike[str] | None = None) -> Classifier:
    """A listed name or a path; with neither, the default. A file is read once until it changes."""
    name, path = checkpoint.find(name)
    try:
        status = path.stat()
    except OSError as error:
        raise HanError(f"Can't read the checkpoint {path}: {error.strerror}.") from error
    with _loading:
        return _load(name, path.resolve(), (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=8)
def _load(name: str, path: Path, _version: tuple[int, ...]) -> Classifier:
    return Classifier(name, path)

"""A loaded checkpoint, and what it can be asked about a text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise, starmap
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from torch import Tensor

from han import labels
from han.errors import HanError
from han.explain import Explanation
from han.explain.classifier.attribution.effects import checked_samples, effects
from han.explain.classifier.attribution.values import Question
from han.explain.classifier.deletion import deletion_curves, rankings_of
from han.explain.classifier.edits import Spans, Weights, attention_edits, checked_spans, kept_words
from han.explain.classifier.flip import flipping_words
from han.explain.classifier.module import TorchModule, padded
from han.explain.classifier.trace import Trace, traced
from han.explain.classifier.variants import Mask, Variants, check_words, softmax
from han.explain.records import (
    ATTENTION,
    LEAVE_ONE_OUT,
    Attribution,
    DeletionCurves,
    Effects,
    Flip,
    Floats,
)
from han.models import checkpoint
from han.network.documents import Documents, Integers
from han.network.network import UNEDITED, Edits
from han.network.reader import CHUNK_WORDS, Reader
from han.progress import Progress
from han.text import Split, check_text
from han.text.vocabulary import Lookup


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

    @property
    def embedding(self) -> Floats:
        """W_e (vocabulary, embedding), read-only."""
        rows: Floats = self._reader.network.embedding.weight.numpy()
        rows.flags.writeable = False
        return rows

    def explain(
        self,
        text: str,
        *,
        without: Spans = (),
        sentence_weights: Weights | None = None,
        word_weights: Mapping[int, Weights] | None = None,
    ) -> Explanation:
        """The verdict and both levels of attention, with the words inside `without` struck out.

        Given weights replace the network's own, for the sentences and words that it reads.
        """
        split = self.tokenizer.split(text)
        kept = kept_words(split, without, len(text))
        if kept.all() and sentence_weights is None and word_weights is None:
            return self.explain_splits([text], [split])[0]
        lookup = self.vocabulary.read(split)
        whole = _documents([split], [lookup])
        document, _ = whole.keep(kept)
        edits = self._edits(document, sentence_weights, word_weights)
        probabilities = np.full(len(self.labels), 1 / len(self.labels))
        p_w, p_s = np.zeros(len(kept)), np.zeros(len(split.ends))
        if kept.any():
            read = np.logical_or.reduceat(kept, [0, *split.ends[:-1]])
            (probabilities,), p_s[read], p_w[kept] = self.read(document, edits)
        result = self._explanation(text, split, lookup, whole.ids, probabilities, p_w, p_s)
        struck, edited = frozenset(np.flatnonzero(~kept).tolist()), edits is not UNEDITED
        before = self._by_label(self.read(whole)[0][0]) if struck or edited else None
        return replace(result, struck=struck, edited=edited, before=before)

    def trace(
        self,
        text: str,
        *,
        without: Spans = (),
        sentence_weights: Weights | None = None,
        word_weights: Mapping[int, Weights] | None = None,
    ) -> Trace:
        """Every value behind `explain` with the same arguments."""
        if self._reader.network.pooling == "max":
            raise HanError(f"{self.name} pools by max, so it has no weighted sums to trace.")
        document = self._document(text, without)
        if not len(document):
            raise HanError("Every word is struck out, so there is nothing to trace.")
        edits = self._edits(document, sentence_weights, word_weights)
        found = traced(self._reader.network, document, edits)
        self._require_finite(found.probabilities)
        return found

    def require_attention(self) -> None:
        if not self.has_attention:
            raise HanError(f"{self.name} pools by mean or max, so it has no attention to change.")

    def explain_many(self, texts: Iterable[str]) -> list[Explanation]:
        return [result for chunk in self.chunks(texts) for result in self.explain_splits(*chunk)]

    def predict(self, texts: Iterable[str]) -> list[str]:
        tables = (self.read(self.encode(splits))[0] for _, splits in self.chunks(texts))
        return [self.labels[best] for table in tables for best in table.argmax(axis=1)]

    def effects(
        self,
        text: str,
        label: str | None = None,
        *,
        method: str = LEAVE_ONE_OUT,
        samples: int | None = None,
        seed: int = 0,
        without: Spans = (),
        progress: Progress | None = None,
    ) -> Effects:
        """How much each sentence and word adds to P(label), by default of the predicted label.

        `progress` is called between small pieces of work, with the share that is done.
        """
        document = self._document(text, without)
        samples = checked_samples(document, method, samples, seed)
        target = self._target(document, label)
        question = Question(target, samples, seed, progress or _unheard)
        return effects(self._reader.network, document, method, self.labels[target], question)

    def check_limit(
        self, text: str, method: str, *, samples: int | None = None, without: Spans = ()
    ) -> None:
        """Raise the `TooMuchWorkError` that a method, or "flip", would. It only splits the text."""
        if method != ATTENTION:
            method = LEAVE_ONE_OUT if method == "flip" else method
            checked_samples(self._document(text, without), method, samples)

    def flip(
        self, text: str, *, without: Spans = (), progress: Progress | None = None
    ) -> Flip | None:
        """A few words whose removal changes the verdict, or None if the search finds none."""
        split, given = self.tokenizer.split(text), checked_spans(without, len(text))
        kept = kept_words(split, given, len(text))
        document, _ = self.encode([split]).keep(kept)
        checked_samples(document, LEAVE_ONE_OUT, None)
        if not len(document):
            return None
        words = flipping_words(self._reader.network, document, progress or _unheard)
        if words is None:
            return None
        spans = [(split.edges[2 * at], split.edges[2 * at + 1]) for at in kept.nonzero()[0][words]]
        after = self.explain(text, without=given + spans)
        return Flip((*given, *spans), after.label, after.probabilities[after.label], tuple(spans))

    def deletion_curves(
        self,
        text: str,
        rankings: Iterable[str | Effects],
        label: str | None = None,
        *,
        without: Spans = (),
        progress: Progress | None = None,
    ) -> DeletionCurves:
        """P(label) as the top words of each ranking, "attention" or some `Effects`, are removed.

        The label is by default that of the effects, or else the predicted one.
        """
        check_text(text)
        without = checked_spans(without, len(text))
        result = self.explain(text, without=without)
        scores, label = rankings_of(result, rankings, None if label is None else self.label(label))

        def read(kept: Mask) -> Floats:
            p = self.read_variants(text, kept, without=without, progress=progress)
            return p[:, self.labels.index(label)]

        return deletion_curves(label, int(result.kept.sum()), scores, read)

    def read_variants(
        self, text: str, kept: Mask, *, without: Spans = (), progress: Progress | None = None
    ) -> Floats:
        """Probabilities (variants, labels). `kept` (variants, words) says which words stay."""
        document = self._document(text, without)
        check_words(document.sentence_lengths)
        kept = np.asarray(kept, dtype=bool)
        if kept.shape[1:] != document.ids.shape:
            raise HanError(
                f"`kept` has the shape {kept.shape}, not (variants, {len(document.ids)})."
            )
        if not kept.size:
            return np.full((len(kept), len(self.labels)), 1 / len(self.labels))
        variants = Variants(self._reader.network, document)
        steps = kept.sum(axis=1) + len(variants.lengths)
        pieces = variants.read(kept.__getitem__, steps, progress or _unheard)
        return softmax(np.concatenate(list(pieces)))

    def torch_module(self) -> TorchModule:
        """A differentiable copy of the network, which takes `token_ids` and gives probabilities."""
        return TorchModule(self._reader.network)

    def token_ids(self, *texts: str) -> tuple[Tensor, Tensor]:
        """Each word's id and its sentence's number, both (texts, tokens). -1 numbers padding."""
        if not texts:
            raise HanError("Give token_ids one text or more.")
        return padded(self.encode([self.tokenizer.split(text) for text in texts]))

    def label(self, spelling: object) -> str:
        """This checkpoint's label for 4, "4.0" or "4 stars"."""
        for label in self.labels:
            if labels.key(label) == labels.key(str(spelling)):
                return label
        raise HanError(
            f'{self.name} has no label "{spelling}". It knows {labels.listing(self.labels)}.'
        )

    def encode(self, splits: Sequence[Split]) -> Documents:
        return _documents(splits, map(self.vocabulary.read, splits))

    def read(self, documents: Documents, edits: Edits = UNEDITED) -> tuple[Floats, Floats, Floats]:
        """Probabilities (documents, labels), then every sentence's and every word's weight."""
        logits, sentence_weights, word_weights = self._reader.read(documents, edits)
        probabilities = logits.double().softmax(dim=1).numpy()
        self._require_finite(probabilities)
        return probabilities, sentence_weights.double().numpy(), word_weights.double().numpy()

    def explain_splits(self, texts: Sequence[str], splits: Sequence[Split]) -> list[Explanation]:
        """`explain_many` for texts that this checkpoint's tokenizer has split already."""
        if not splits:
            return []
        lookups = list(map(self.vocabulary.read, splits))
        documents = _documents(splits, lookups)
        probabilities, sentence_weights, word_weights = self.read(documents)
        words = starmap(slice, pairwise(documents.first_words.tolist()))
        sentences = starmap(slice, pairwise(documents.first_sentences.tolist()))
        return [
            self._explanation(
                text, split, lookup, documents.ids[w], p, word_weights[w], sentence_weights[s]
            )
            for text, split, lookup, p, w, s in zip(
                texts, splits, lookups, probabilities, words, sentences, strict=True
            )
        ]

    def _document(self, text: str, without: Spans) -> Documents:
        split = self.tokenizer.split(text)
        return self.encode([split]).keep(kept_words(split, without, len(text)))[0]

    def _target(self, document: Documents, label: str | None) -> int:
        """The place of this label, or else of the predicted one."""
        predicted = int(self.read(document)[0].argmax()) if len(document) else 0
        return predicted if label is None else self.labels.index(self.label(label))

    def _edits(
        self, document: Documents, p_s: Weights | None, p_w: Mapping[int, Weights] | None
    ) -> Edits:
        edits = attention_edits(document.sentence_lengths, p_s, p_w)
        if edits is not UNEDITED:
            self.require_attention()
        return edits

    def _require_finite(self, probabilities: Floats) -> None:
        if not np.isfinite(probabilities).all():
            raise HanError(f"{self.name} has weights so large that they overflow. Retrain it.")

    def _explanation(
        self,
        text: str,
        split: Split,
        lookup: Lookup,
        ids: Integers,
        probabilities: Floats,
        p_w: Floats,
        p_s: Floats,
    ) -> Explanation:
        return Explanation(
            text=text,
            probabilities=self._by_label(probabilities),
            label_names=self.label_names,
            checkpoint=self.name,
            checkpoint_hash=self.hash,
            edges=split.edges,
            sentence_ends=split.ends,
            ids=ids,
            attention=Attribution(p_s, p_w) if self.has_attention else None,
            readable=lookup.readable,
            read_as=lookup.read_as,
        )

    def _by_label(self, probabilities: Floats) -> dict[str, float]:
        return dict(zip(self.labels, probabilities.tolist(), strict=True))

    def chunks(self, texts: Iterable[str]) -> Iterator[tuple[list[str], list[Split]]]:
        """The texts and their splits, as many at a time as are worth reading at once."""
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


def _unheard(_share: float) -> None:
    """Progress that no one asked for."""


def _documents(splits: Sequence[Split], lookups: Iterable[Lookup]) -> Documents:
    ids = chain.from_iterable(lookup.ids for lookup in lookups)
    lengths = [b - a for split in splits for a, b in pairwise([0, *split.ends])]
    return Documents(
        np.fromiter(ids, np.int32, sum(lengths)),
        np.array(lengths, dtype=np.int64),
        np.array([len(split.ends) for split in splits], dtype=np.int64),
    )

"""A corpus tokenized once into flat integer arrays."""

import hashlib
import json
import re
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, count, pairwise
from pathlib import Path
from typing import Self, cast

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save as to_bytes

from han.atomic import replacing
from han.errors import HanError
from han.evaluation import seen
from han.network.documents import Documents, Integers, bounded_runs
from han.text import Split, Tokenizer
from han.text.folding import fold
from han.text.vocabulary import Vocabulary

_ADDRESS_MARK = re.compile(r"@|\.[A-Za-z]{2}")  # wider than the tokenizer's idea of an address
_ADDRESS = re.compile(r"(?<!\S)\S*?(?:@|\w\.[A-Za-z]{2})\S*")


@dataclass(frozen=True)
class Tokenized:
    """Ids here index `words`, the corpus's own spellings, so any vocabulary can be applied."""

    words: list[str]
    documents: Documents
    labels: list[str]  # one a document
    fingerprints: NDArray[np.uint64]  # likewise
    skipped: int  # rows whose text is blank or too long
    addressed: list[str]  # each word that stood in an e-mail or web address

    @classmethod
    def of(cls, examples: Iterable[tuple[str, str]], tokenizer: Tokenizer) -> Self:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        ids, sentences, documents = array("i"), array("i"), array("i")
        labels, fingerprints, skipped, addressed = [], array("Q"), 0, []
        for text, label in examples:
            try:
                words, edges, ends, _ = tokenizer.split(text)
            except HanError:
                skipped += 1
                continue
            ids.fromlist(list(map(numbers.__getitem__, words)))
            sentences.fromlist([end - start for start, end in zip([0, *ends], ends, strict=False)])
            documents.append(len(ends))
            labels.append(label)
            for found in _ADDRESS.finditer(text) if _ADDRESS_MARK.search(text) else ():
                first, last = (bisect_left(edges, at + 1) // 2 for at in found.span())
                addressed += words[first:last]
            fingerprints.append(seen.fingerprint(text))
        arrays = (np.frombuffer(values, dtype=np.int32) for values in (ids, sentences, documents))
        flat = Documents(*arrays)
        return cls(list(numbers), flat, labels, np.array(fingerprints), skipped, addressed)

    def take(self, rows: Integers) -> Self:
        labels = [self.labels[row] for row in rows]
        documents, fingerprints = self.documents.take(rows), self.fingerprints[rows]
        return replace(self, documents=documents, labels=labels, fingerprints=fingerprints)

    def texts(self) -> Iterator[str]:
        """Each document's words, with spaces between them."""
        for first, last in pairwise(self.documents.first_words):
            yield " ".join(map(self.words.__getitem__, self.documents.ids[first:last].tolist()))

    def encode(self, vocabulary: Vocabulary) -> Documents:
        kind = np.uint16 if len(vocabulary.words) <= 2**16 else np.int32
        rows = cast(Integers, np.array([vocabulary[word] for word in self.words], dtype=kind))
        return replace(self.documents, ids=rows[self.documents.ids])

    def encode_as_read(self, vocabulary: Vocabulary) -> Documents:
        """Slower, and with spelling corrected: the ids that the finished checkpoint will see."""
        encoded, typed = self.encode(vocabulary), self.documents
        sentences = pairwise(accumulate(typed.document_lengths.tolist(), initial=0))
        for (first, last), (top, end) in zip(pairwise(typed.first_words), sentences, strict=True):
            if not encoded.ids[first:last].all():
                words = [self.words[each] for each in typed.ids[first:last].tolist()]
                ends = typed.sentence_lengths[top:end].cumsum().tolist()
                encoded.ids[first:last] = vocabulary.read(Split(words, [], ends)).ids
        return encoded

    def counts(self, version: int) -> Counter[str]:
        """How often each folded word occurs."""
        totals = np.zeros(len(self.words), dtype=np.int64)
        edges = self.documents.first_words
        for run in bounded_runs(self.documents.word_counts, 10_000_000):
            ids = self.documents.ids[edges[run.start] : edges[run.stop]]
            totals += np.bincount(ids, minlength=len(totals))
        folded: Counter[str] = Counter()
        for word, total in zip(self.words, totals.tolist(), strict=True):
            folded[fold(word, version)] += total
        return folded

    def text_counts(self, version: int) -> Counter[str]:
        """How many different texts each folded word occurs in."""
        folded = np.array([fold(word, version) for word in self.words], dtype=object)
        found: Counter[str] = Counter()
        edges = self.documents.first_words
        for row in np.unique(self.fingerprints, return_index=True)[1]:
            found.update(set(folded[self.documents.ids[edges[row] : edges[row + 1]]]))
        return found

    def save(self, path: Path) -> None:
        notes = json.dumps([self.words, self.labels, self.skipped, self.addressed]).encode()
        tensors = {name: getattr(self.documents, name) for name in Documents.__dataclass_fields__}
        tensors |= {"notes": np.frombuffer(notes, np.uint8), "fingerprints": self.fingerprints}
        with replacing(path) as draft:
            draft.write_bytes(to_bytes(tensors))

    @classmethod
    def load(cls, path: Path) -> Self:
        with safe_open(path, "np") as file:
            words, labels, *notes = json.loads(file.get_tensor("notes").tobytes())
            documents = Documents(*map(file.get_tensor, Documents.__dataclass_fields__))
            return cls(words, documents, labels, file.get_tensor("fingerprints"), *notes)


def fingerprint(*parts: object) -> str:
    """A short hash of arrays, documents and JSON values."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, Documents):
            part = fingerprint(part.ids, part.sentence_lengths, part.document_lengths)
        if isinstance(part, np.ndarray):
            digest.update(np.ascontiguousarray(part).data)
        else:
            digest.update(json.dumps(part, sort_keys=True).encode())
    return digest.hexdigest()[:20]

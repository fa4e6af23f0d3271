"""Frozen records of what a model read in a text. Offsets count code points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

from han.errors import HanError
from han.exportable import Exportable

FORMAT_VERSION = 1
_WORD_FIELDS = ("start", "end", "text", "weight", "id", "known")


@dataclass(frozen=True, slots=True)
class Word:
    start: int
    end: int
    text: str
    weight: float  # p_w, summing to 1 in its sentence
    id: int  # embedding row
    struck: bool = False

    @property
    def known(self) -> bool:
        return self.id != 0


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    text: str
    weight: float  # p_s, summing to 1 in the document
    words: tuple[Word, ...]

    @property
    def struck(self) -> bool:
        return all(word.struck for word in self.words)


@dataclass(frozen=True)
class Effects:
    """P(label), minus P(label) with each sentence or word left out."""

    label: str
    sentences: tuple[float, ...]
    words: tuple[tuple[float, ...], ...]

    def to_dict(self) -> dict[str, Any]:
        words = [list(row) for row in self.words]
        return {"label": self.label, "sentences": list(self.sentences), "words": words}


class Arrays(NamedTuple):
    """An explanation as flat sequences, which are far cheaper to make than `Word`s."""

    edges: Sequence[int]  # start and end of each word, in turn
    ends: Sequence[int]  # for each sentence, the index of the word after its last
    ids: Any
    word_weights: Any
    sentence_weights: Any
    struck: frozenset[int] = frozenset()  # indices of words


@dataclass(frozen=True, eq=False)
class Explanation(Exportable):
    text: str
    probabilities: dict[str, float]
    checkpoint: str
    checkpoint_hash: str = field(repr=False)
    label_names: dict[str, str] = field(repr=False)
    has_attention: bool = field(repr=False)
    arrays: Arrays = field(repr=False)
    effects: Effects | None = field(default=None, repr=False)

    @property
    def label(self) -> str:
        return max(self.probabilities, key=self.probabilities.__getitem__)

    @cached_property
    def layout(self) -> tuple[Sentence, ...]:
        """Every sentence and word of the text, struck ones too, with weight 0."""
        text, (edges, ends, ids, word_weights, sentence_weights, struck) = self.text, self.arrays
        columns = zip(edges[::2], edges[1::2], map(float, word_weights), map(int, ids), strict=True)
        words = [
            Word(start, end, text[start:end], weight, row, index in struck)
            for index, (start, end, weight, row) in enumerate(columns)
        ]
        rows = [tuple(words[first:last]) for first, last in pairwise([0, *ends])]
        return tuple(
            Sentence(row[0].start, row[-1].end, text[row[0].start : row[-1].end], float(p_s), row)
            for row, p_s in zip(rows, sentence_weights, strict=True)
        )

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """The sentences and words that the model read."""
        if not self.arrays.struck:
            return self.layout
        return tuple(
            replace(sentence, words=tuple(word for word in sentence.words if not word.struck))
            for sentence in self.layout
            if not sentence.struck
        )

    def words(self) -> Iterator[tuple[Word, float]]:
        """Each word that the model read, with the paper's shade for it, sqrt(p_s) * p_w."""
        for sentence in self.sentences:
            for word in sentence.words:
                yield word, sentence.weight**0.5 * word.weight

    @cached_property
    def unknown_share(self) -> float:
        """The share of words, punctuation aside, that the model doesn't know."""
        edges, _, ids, _, _, struck = self.arrays
        pairs = enumerate(zip(edges[::2], ids, strict=True))
        read = [(self.text[start].isalnum(), row) for at, (start, row) in pairs if at not in struck]
        rows = [row for is_word, row in read if is_word] or [row for _, row in read]
        return float(sum(row == 0 for row in rows) / max(len(rows), 1))

    def with_effects(self, effects: Effects) -> Self:
        """A copy that carries `model.effects(text)`, for `shading="effect"`."""
        lengths = [len(sentence.words) for sentence in self.sentences]
        fits = lengths == [len(row) for row in effects.words] and effects.label in self.label_names
        if not fits or len(effects.sentences) != len(lengths):
            raise HanError("These effects are of another text or checkpoint. Compute them again.")
        return replace(self, effects=effects)

    def to_dict(self) -> dict[str, Any]:
        data = {
            "format_version": FORMAT_VERSION,
            "checkpoint": {"name": self.checkpoint, "hash": self.checkpoint_hash},
            "text": self.text,
            "label": self.label,
            "labels": list(self.probabilities),
            "label_names": dict(self.label_names),
            "probabilities": dict(self.probabilities),
            "has_attention": self.has_attention,
            "sentences": [_sentence_dict(sentence) for sentence in self.sentences],
        }
        struck = [[_word_dict(word) for word in each.words if word.struck] for each in self.layout]
        if any(struck):
            data["struck"] = [row for row in struck if row]
        if self.effects:
            data["effects"] = self.effects.to_dict()
        return data

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        try:
            if data["format_version"] > FORMAT_VERSION:
                raise HanError(
                    f"This explanation has format version {data['format_version']}, newer than "
                    f"this han reads ({FORMAT_VERSION}). Upgrade han."
                )
            if not (isinstance(data["text"], str) and data["labels"]):
                raise ValueError("it has no text or no labels")
            result = cls(
                data["text"],
                {label: _share(data["probabilities"][label]) for label in data["labels"]},
                str(data["checkpoint"]["name"]),
                str(data["checkpoint"]["hash"]),
                {label: str(data["label_names"][label]) for label in data["labels"]},
                bool(data["has_attention"]),
                _arrays_from(data),
            )
            if effects := data.get("effects"):
                words = tuple(tuple(map(float, row)) for row in effects["words"])
                sentences = tuple(map(float, effects["sentences"]))
                result = result.with_effects(Effects(effects["label"], sentences, words))
        except (KeyError, TypeError, ValueError, IndexError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise HanError(f"This is not an explanation from `to_dict()`: {cause}.") from error
        return result

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Explanation) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.text, self.checkpoint_hash))

    def _columns(self) -> tuple["Explanation", ...]:
        return (self,)


def _word_dict(word: Word) -> dict[str, Any]:
    return {name: getattr(word, name) for name in _WORD_FIELDS}


def _sentence_dict(sentence: Sentence) -> dict[str, Any]:
    fields = {name: getattr(sentence, name) for name in ("start", "end", "text", "weight")}
    return fields | {"words": [_word_dict(word) for word in sentence.words]}


def _share(value: Any) -> float:
    if not 0 <= float(value) <= 1.001:
        raise ValueError(f"{value!r} is not between 0 and 1")
    return float(value)


def _arrays_from(data: dict[str, Any]) -> Arrays:
    """Put each sentence's struck words back among those that were read."""
    struck = {word["start"] for row in data.get("struck", []) for word in row}
    groups = [
        (each["start"], each["end"], each["weight"], each["words"]) for each in data["sentences"]
    ]
    groups += [(row[0]["start"], -1, 0.0, row) for row in data.get("struck", [])]
    words: list[dict[str, Any]] = []
    ends: list[int] = []
    weights, reach = [], -1
    for start, end, weight, row in sorted(groups, key=lambda group: (group[0], -group[1])):
        if not row:
            raise ValueError("a sentence has no words")
        if start >= reach:
            ends.append(0)
            weights.append(_share(weight))
            reach = end
        words += row
        ends[-1] = len(words)
    words.sort(key=lambda word: word["start"])
    edges = [int(word[side]) for word in words for side in ("start", "end")]
    if not edges or any(a > b for a, b in pairwise([0, *edges, len(data["text"])])):
        raise ValueError("its spans don't fit its text")
    return Arrays(
        edges,
        ends,
        [int(word["id"]) for word in words],
        [_share(word["weight"]) for word in words],
        weights,
        frozenset(index for index, word in enumerate(words) if word["start"] in struck),
    )

"""An explanation as JSON, and back."""

from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from han.errors import HanError
from han.explanation.records import Effects, Record, Sentence, Word

FORMAT_VERSION = 1
_WORD_FIELDS = ("start", "end", "text", "weight", "id", "known")
R = TypeVar("R", bound=Record)


def to_dict(result: Record) -> dict[str, Any]:
    data = {
        "format_version": FORMAT_VERSION,
        "checkpoint": {"name": result.checkpoint, "hash": result.checkpoint_hash},
        "text": result.text,
        "label": result.label,
        "labels": list(result.probabilities),
        "label_names": dict(result.label_names),
        "probabilities": dict(result.probabilities),
        "has_attention": result.has_attention,
        "sentences": [_sentence_dict(sentence) for sentence in result.sentences],
    }
    struck = [[_word_dict(word) for word in each.words if word.struck] for each in result.layout]
    if any(struck):
        data["struck"] = [row for row in struck if row]
    if result.effects:
        data["effects"] = result.effects.to_dict()
    return data


def _word_dict(word: Word) -> dict[str, Any]:
    return {name: getattr(word, name) for name in _WORD_FIELDS}


def _sentence_dict(sentence: Sentence) -> dict[str, Any]:
    fields = {name: getattr(sentence, name) for name in ("start", "end", "text", "weight")}
    return fields | {"words": [_word_dict(word) for word in sentence.words]}


def check_version(data: dict[str, Any], what: str) -> None:
    if data["format_version"] > FORMAT_VERSION:
        raise HanError(
            f"This {what} has format version {data['format_version']}, newer than "
            f"this han reads ({FORMAT_VERSION}). Upgrade han."
        )


def from_dict(kind: type[R], data: dict[str, Any]) -> R:
    try:
        check_version(data, "explanation")
        if not (isinstance(data["text"], str) and data["labels"]):
            raise ValueError("it has no text or no labels")
        result = kind(
            data["text"],
            {label: _share(data["probabilities"][label]) for label in data["labels"]},
            str(data["checkpoint"]["name"]),
            str(data["checkpoint"]["hash"]),
            {label: str(data["label_names"][label]) for label in data["labels"]},
            bool(data["has_attention"]),
            **_word_fields(data),
        )
        if effects := data.get("effects"):
            words = tuple(tuple(map(float, row)) for row in effects["words"])
            sentences = tuple(map(float, effects["sentences"]))
            result = result.with_effects(Effects(effects["label"], sentences, words))
    except (KeyError, TypeError, ValueError, IndexError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise HanError(f"This is not an explanation from `to_dict()`: {cause}.") from error
    return result


def _share(value: Any) -> float:
    if not 0 <= float(value) <= 1.001:
        raise ValueError(f"{value!r} is not between 0 and 1")
    return float(value)


def _word_fields(data: dict[str, Any]) -> dict[str, Any]:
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
    return {
        "edges": edges,
        "sentence_ends": ends,
        "ids": np.array([int(word["id"]) for word in words]),
        "word_weights": np.array([_share(word["weight"]) for word in words]),
        "sentence_weights": np.array(weights),
        "struck": frozenset(at for at, word in enumerate(words) if word["start"] in struck),
    }

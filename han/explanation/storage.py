"""An explanation as JSON, and back."""

from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from han.errors import HanError
from han.explanation.records import Effects, Record, Sentence, Word

NEWEST_VERSION = 2
_WORD_FIELDS = ("start", "end", "text", "weight", "id", "known")
R = TypeVar("R", bound=Record)


def version(result: Record) -> int:
    """A reader of version 1 skips fields that it doesn't know, and would pass edited attention
    off as the network's. It can open everything else."""
    return 2 if result.edited else 1


def to_dict(result: Record) -> dict[str, Any]:
    data = {
        "format_version": version(result),
        "checkpoint": {"name": result.checkpoint, "hash": result.checkpoint_hash},
        "text": result.text,
        "label": result.label,
        "labels": list(result.probabilities),
        "label_names": dict(result.label_names),
        "probabilities": dict(result.probabilities),
        "has_attention": result.has_attention,
        "readable": bool(result.readable),
        "edited": result.edited,
        "sentences": [_sentence_dict(sentence) for sentence in result.sentences],
    }
    struck = [[_word_dict(word) for word in each.words if word.struck] for each in result.layout]
    if any(struck):
        data["struck"] = [row for row in struck if row]
    if result.effects:
        data["effects"] = result.effects.to_dict()
    if result.before:
        data["before"] = dict(result.before)
    return data


def _word_dict(word: Word) -> dict[str, Any]:
    fields = {name: getattr(word, name) for name in _WORD_FIELDS}
    return fields if word.read_as is None else fields | {"read_as": word.read_as}


def _sentence_dict(sentence: Sentence) -> dict[str, Any]:
    fields = {name: getattr(sentence, name) for name in ("start", "end", "text", "weight")}
    return fields | {"words": [_word_dict(word) for word in sentence.words]}


def check_version(data: dict[str, Any], what: str) -> None:
    if data["format_version"] > NEWEST_VERSION:
        raise HanError(
            f"This {what} has format version {data['format_version']}, newer than "
            f"this han reads ({NEWEST_VERSION}). Upgrade han."
        )


def from_dict(kind: type[R], data: dict[str, Any]) -> R:
    try:
        if not isinstance(data, dict):
            raise ValueError("it is not an object")
        check_version(data, "explanation")
        if not (isinstance(data["text"], str) and data["labels"]):
            raise ValueError("it has no text or no labels")
        result = kind(
            data["text"],
            _by_label(data, "probabilities"),
            str(data["checkpoint"]["name"]),
            str(data["checkpoint"]["hash"]),
            {label: str(data["label_names"][label]) for label in data["labels"]},
            bool(data["has_attention"]),
            readable=bool(data.get("readable", True)),
            edited=bool(data.get("edited")),
            before=_by_label(data, "before") if data.get("before") else None,
            **_word_fields(data),
        )
        if effects := data.get("effects"):
            words = tuple(tuple(map(_effect, row)) for row in effects["words"])
            sentences = tuple(map(_effect, effects["sentences"]))
            result = result.with_effects(Effects(effects["label"], sentences, words))
    except (KeyError, TypeError, ValueError, IndexError, OverflowError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise HanError(f"This is not an explanation from `to_dict()`: {cause}.") from error
    return result


def _by_label(data: dict[str, Any], field: str) -> dict[str, float]:
    return {label: _share(data[field][label]) for label in data["labels"]}


def _effect(value: Any) -> float:
    if not abs(float(value)) <= 1.001:
        raise ValueError(f"the effect {value!r} is not between -1 and 1")
    return float(value)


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
    in_order = all(a <= b for a, b in pairwise([0, *edges, len(data["text"])]))
    if not (edges and in_order and all(word["start"] < word["end"] for word in words)):
        raise ValueError("its spans don't fit its text")
    return {
        "edges": edges,
        "sentence_ends": ends,
        "ids": np.array([int(word["id"]) for word in words]),
        "word_weights": np.array([_share(word["weight"]) for word in words]),
        "sentence_weights": np.array(weights),
        "read_as": {
            at: str(word["read_as"]) for at, word in enumerate(words) if word.get("read_as")
        },
        "struck": frozenset(at for at, word in enumerate(words) if word["start"] in struck),
    }

"""An explanation as JSON, and back."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from han.errors import HanError
from han.explain.methods import LEAVE_ONE_OUT, DeletionCurves, Effects
from han.explain.options import SCALES, SHADINGS, Options, check, chosen_sentences
from han.explain.records import ExplanationData, LeftOut, Sentence, Word

if TYPE_CHECKING:
    from han.explain import schema

NEWEST_VERSION = 3
_WORD_FIELDS = ("start", "end", "text", "weight", "id", "known")
T = TypeVar("T")
R = TypeVar("R", bound=ExplanationData)


def version(result: ExplanationData) -> int:
    """The oldest version whose readers, which skip the fields they don't know, would not misread.

    Version 1 would pass edited attention off as the network's. Version 2 would call any effects
    leave-one-out, and give any model one verdict and a bar for each sentence.
    """
    plain = result.has_sentence_weights and not result.multi_label
    if not plain or (result.effects and result.effects.method != LEAVE_ONE_OUT):
        return 3
    return 2 if result.edited else 1


def to_dict(result: ExplanationData) -> dict[str, Any]:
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
    if result.curves:
        data["curves"] = result.curves.to_dict()
    if not result.has_sentence_weights:
        data["has_sentence_weights"] = False
    if result.multi_label:
        data["multi_label"] = True
    if result.left_out:
        data["left_out"] = {"tokens": [*result.left_out.tokens], "share": result.left_out.share}
    return data


def options_to_dict(options: Options, sentences: int) -> dict[str, Any]:
    """Those that are not the defaults, for a text of so many sentences."""
    check(options)
    chosen = chosen_sentences(sentences, options.get("sentences"))
    true_label = options.get("true_label")
    stored = {
        **options,
        "sentences": [chosen.start, chosen.stop] if len(chosen) < sentences else None,
        "true_label": None if true_label is None else str(true_label),
    }
    defaults = {"shading": SHADINGS[0], "scale": SCALES[0]}
    return {name: value for name, value in stored.items() if value != defaults.get(name)}


def options_from_dict(data: Any, sentences: int) -> Options:
    import msgspec

    from han.explain import schema

    try:
        stored = msgspec.structs.asdict(msgspec.convert(data, schema.Figure, strict=False))
    except ValueError as error:
        raise HanError(f"The figure's options are damaged: {error}.") from error
    stored["sentences"] = stored["sentences"] and chosen_sentences(sentences, stored["sentences"])
    options = cast(Options, {name: value for name, value in stored.items() if value is not None})
    check(options)
    return options


def _word_dict(word: Word) -> dict[str, Any]:
    fields = {name: getattr(word, name) for name in _WORD_FIELDS}
    return fields if word.read_as is None else fields | {"read_as": word.read_as}


def _sentence_dict(sentence: Sentence) -> dict[str, Any]:
    fields = {name: getattr(sentence, name) for name in ("start", "end", "text", "weight")}
    return fields | {"words": [_word_dict(word) for word in sentence.words]}


def check_version(data: dict[str, Any], what: str) -> None:
    if float(data["format_version"]) > NEWEST_VERSION:
        raise HanError(
            f"This {what} has format version {data['format_version']}, newer than "
            f"this han reads ({NEWEST_VERSION}). Upgrade han."
        )


def from_dict(kind: type[R], data: dict[str, Any]) -> R:
    import msgspec  # here, so that `import han` does not wait for it

    from han.explain import schema

    try:
        check_version(data, "explanation")
        stored = msgspec.convert(data, schema.Explanation, strict=False)

        def by_label(values: dict[str, T]) -> dict[str, T]:
            return {label: values[label] for label in stored.labels}

        result = kind(
            stored.text,
            by_label(stored.probabilities),
            stored.checkpoint.name,
            stored.checkpoint.hash,
            by_label(stored.label_names),
            stored.has_attention,
            readable=stored.readable,
            edited=stored.edited,
            before=stored.before and by_label(stored.before),
            has_sentence_weights=stored.has_sentence_weights,
            multi_label=stored.multi_label,
            left_out=LeftOut(*msgspec.structs.astuple(stored.left_out))
            if stored.left_out
            else None,
            **_word_fields(stored),
        )
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise HanError(f"This is not an explanation from `to_dict()`: {cause}.") from error
    if stored.effects:
        result = result.with_effects(Effects(**msgspec.structs.asdict(stored.effects)))
    if stored.curves:
        result = result.with_curves(DeletionCurves(**msgspec.structs.asdict(stored.curves)))
    return result


def _word_fields(stored: "schema.Explanation") -> dict[str, Any]:
    """Put each sentence's struck words back among those that were read."""
    struck = {word.start for row in stored.struck for word in row}
    groups = [(each.start, each.end, each.weight, each.words) for each in stored.sentences]
    groups += [(row[0].start, -1, 0.0, row) for row in stored.struck]
    words: list[schema.Word] = []
    ends: list[int] = []
    weights, reach = [], -1
    for start, end, weight, row in sorted(groups, key=lambda group: (group[0], -group[1])):
        if start >= reach:
            ends.append(0)
            weights.append(weight)
            reach = end
        words += row
        ends[-1] = len(words)
    words.sort(key=lambda word: word.start)
    edges = [edge for word in words for edge in (word.start, word.end)]
    in_order = all(a <= b for a, b in pairwise([0, *edges, len(stored.text)]))
    if not (edges and in_order and all(word.start < word.end for word in words)):
        raise ValueError("its spans don't fit its text")
    return {
        "edges": edges,
        "sentence_ends": ends,
        "ids": np.array([word.id for word in words]),
        "word_weights": np.array([word.weight for word in words]),
        "sentence_weights": np.array(weights),
        "read_as": {at: word.read_as for at, word in enumerate(words) if word.read_as},
        "struck": frozenset(at for at, word in enumerate(words) if word.start in struck),
    }

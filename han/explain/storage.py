"""An explanation as JSON, and back. One version is written, and all earlier ones are read."""

from itertools import pairwise
from typing import Annotated, Any, TypeVar, cast

import msgspec
import numpy as np
from msgspec import Meta, Struct

from han.errors import HanError
from han.explain.explanation_data import ExplanationData
from han.explain.methods import METHODS
from han.explain.options import SCALES, Options, check, chosen_sentences
from han.explain.records import GIVEN, RANDOM, Findings, Sentence, Word, Words
from han.explain.units import values_by_name
from han.models.arrays import Attribution

VERSION = 4
R = TypeVar("R", bound=ExplanationData)


class _Checkpoint(Struct):
    name: str
    hash: str | None


class _Stored(Findings, frozen=True, kw_only=True):
    """In place of an explanation's arrays, JSON has its sentences and their words."""

    checkpoint: _Checkpoint
    labels: Annotated[list[str], Meta(min_length=1)]
    has_attention: bool
    sentences: tuple[Sentence, ...]
    struck: tuple[Words, ...] = ()  # a row for each sentence that has struck words


def _findings(source: Findings) -> dict[str, Any]:
    return {name: getattr(source, name) for name in Findings.__struct_fields__}


def plain(value: Any) -> Any:
    """Records as JSON gives them back: dicts and lists of Python's own numbers."""
    if isinstance(value, Struct):
        value = msgspec.to_builtins(value, enc_hook=lambda number: number.item())
    if isinstance(value, dict):
        return {name: plain(each) for name, each in value.items()}
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


def to_dict(result: ExplanationData) -> dict[str, Any]:
    struck = (tuple(word for word in each.words if word.struck) for each in result.layout)
    stored = _Stored(
        **_findings(result),
        checkpoint=_Checkpoint(result.checkpoint, result.checkpoint_hash),
        labels=list(result.probabilities),
        has_attention=result.has_attention,
        sentences=result.sentences,
        struck=tuple(filter(None, struck)),
    )
    data = {"format_version": VERSION, "label": result.label, **plain(stored)}
    return {name: value for name, value in data.items() if value is not None}


def check_version(data: dict[str, Any], what: str) -> None:
    if float(data["format_version"]) > VERSION:
        raise HanError(
            f"This {what} has format version {data['format_version']}, newer than "
            f"this han reads ({VERSION}). Upgrade han."
        )


def from_dict(kind: type[R], data: dict[str, Any]) -> R:
    try:
        check_version(data, "explanation")
        stored = msgspec.convert(data, _Stored, strict=False)
        fields = _findings(stored) | _arrays(stored)
        for name in ("probabilities", "label_names", "label_values", "before"):
            if fields[name] is not None:
                fields[name] = {label: fields[name][label] for label in stored.labels}
        if float(data["format_version"]) < 4 and not stored.multi_label:  # it held no order
            fields["label_values"] = values_by_name(fields["label_names"])
        if stored.effects and stored.effects.method not in (*METHODS, GIVEN):
            raise ValueError("the method of its effects is unknown")
        if stored.curves and stored.curves.probabilities.keys() - {*METHODS, GIVEN, RANDOM}:
            raise ValueError("the method of a curve is unknown")
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise HanError(f"This is not an explanation from `to_dict()`: {cause}.") from error
    result = kind(
        checkpoint=stored.checkpoint.name, checkpoint_hash=stored.checkpoint.hash, **fields
    )
    for name in ("effects", "curves", "breakdown"):
        if fields[name]:
            getattr(result, f"with_{name}")(fields[name])  # refuses what does not fit
    return result


def _arrays(stored: _Stored) -> dict[str, Any]:
    """Put each sentence's struck words back among those that were read."""
    struck = {word.start for row in stored.struck for word in row}
    groups = [(each.start, each.end, each.weight, each.words) for each in stored.sentences]
    groups += [(row[0].start, -1, 0.0, row) for row in stored.struck]
    words: list[Word] = []
    ends: list[int] = []
    p_s, reach = [], -1
    for start, end, weight, row in sorted(groups, key=lambda group: (group[0], -group[1])):
        if start >= reach:
            ends.append(0)
            p_s.append(weight)
            reach = end
        words += row
        ends[-1] = len(words)
    words.sort(key=lambda word: word.start)
    edges = [edge for word in words for edge in (word.start, word.end)]
    skipped = [edge for part in stored.skipped for edge in (part.start, part.end)]
    in_order = all(
        a <= b for row in (edges, skipped) for a, b in pairwise([*row, len(stored.text)])
    )
    if not (edges and in_order and all(word.start < word.end for word in words)):
        raise ValueError("its spans don't fit its text")
    ids, p_w = [word.id for word in words], np.array([word.weight for word in words])
    return {
        "edges": edges,
        "sentence_ends": ends,
        "ids": None if None in ids else np.array(ids),
        "attention": Attribution(np.array(p_s), p_w) if stored.has_attention else None,
        "read_as": {at: word.read_as for at, word in enumerate(words) if word.read_as},
        "struck": frozenset(at for at, word in enumerate(words) if word.start in struck),
    }


def options_to_dict(options: Options, sentences: int, shading: str) -> dict[str, Any]:
    """Those that are not the defaults, for a text of so many sentences and this usual shading."""
    check(options)
    chosen = chosen_sentences(sentences, options.get("sentences"))
    true_label = options.get("true_label")
    stored = {
        **options,
        "sentences": [chosen.start, chosen.stop] if len(chosen) < sentences else None,
        "true_label": None if true_label is None else str(true_label),
    }
    defaults = {"shading": shading, "scale": SCALES[0], "notes": True}
    return {name: value for name, value in stored.items() if value != defaults.get(name)}


def options_from_dict(data: Any, sentences: int) -> Options:
    if not isinstance(data, dict):
        raise HanError("The figure's options are damaged.")
    known = Options.__optional_keys__
    options = {name: value for name, value in data.items() if name in known and value is not None}
    if "sentences" in options:
        options["sentences"] = chosen_sentences(sentences, options["sentences"])
    check(cast(Options, options))
    return cast(Options, options)

"""Another model's words and attention -> the fields of a record."""

from collections.abc import Iterable, Mapping
from itertools import accumulate, chain
from typing import Any, TypeVar

import numpy as np
import regex

from han.errors import HanError
from han.explanation.records import ExplanationData, Floats

R = TypeVar("R", bound=ExplanationData)

_NO_WEIGHT = 1e-6
_ROUNDING = 0.02  # probabilities copied from a table sum to 1 only this closely
_UNSPACED = regex.compile(r"[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{Thai}\uff01-\uff60]")


def from_weights(
    kind: type[R],
    words: Any,
    word_weights: Any,
    sentence_weights: Any,
    probabilities: Mapping[Any, Any],
    name: str,
) -> R:
    sentences = _sentences(words)
    rows = _listed(word_weights, "word_weights")
    p_s = _numbers(sentence_weights, "sentence_weights")
    for what, count in (("word_weights", len(rows)), ("sentence_weights", len(p_s))):
        if count < len(sentences):
            raise HanError(f"{_sentence(count)} has words, but {what} ends before it.")
    for at in range(len(sentences), max(len(rows), len(p_s))):
        # A softmax over a wholly masked row is even or NaN, so the sentence's weight decides.
        weight = p_s[at] if at < len(p_s) else _numbers(rows[at], _sentence(at)).sum()
        if not abs(weight) <= _NO_WEIGHT:
            raise HanError(f"{_sentence(at)} has weight but no words. Padding must have none.")
    p_s = _summing_to_one(p_s[: len(sentences)], "sentence_weights")
    p_w = [_row(rows[at], len(tokens), at, p_s[at]) for at, tokens in enumerate(sentences)]
    text, edges = _text(list(chain.from_iterable(sentences)))
    by_label = _probabilities(probabilities)
    return kind(
        text,
        by_label,
        checkpoint=str(name),
        checkpoint_hash="",
        label_names={label: label for label in by_label},
        has_attention=True,
        edges=edges,
        sentence_ends=list(accumulate(map(len, sentences))),
        ids=np.ones(len(edges) // 2, dtype=int),
        word_weights=np.concatenate(p_w),
        sentence_weights=p_s,
    )


def _sentence(at: int) -> str:
    return f"Sentence {at} (counting from 0)"


def _listed(values: Any, what: str) -> list[Any]:
    """`tolist` reads an array or a tensor on any device, with or without a gradient."""
    values = values.tolist() if hasattr(values, "tolist") else values
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise HanError(f"{what} must be a list, an array or a tensor, not {values!r:.40}.")
    return list(values)


def _sentences(words: Any) -> list[list[str]]:
    """Less the empty strings and empty sentences that pad an array of words."""
    sentences = [_listed(row, _sentence(at)) for at, row in enumerate(_listed(words, "words"))]
    for at, tokens in enumerate(sentences):
        if others := [token for token in tokens if not isinstance(token, str)]:
            raise HanError(f"{_sentence(at)} holds {others[0]!r:.40}. Words must be strings.")
        while tokens and not tokens[-1]:
            tokens.pop()
    while sentences and not sentences[-1]:
        sentences.pop()
    for at, tokens in enumerate(sentences or [[]]):
        if not (tokens and all(tokens)):
            raise HanError(f"{_sentence(at)} has {'an empty word' if tokens else 'no words'}.")
    return sentences


def _numbers(values: Any, what: str) -> Floats:
    items = [each.tolist() if hasattr(each, "tolist") else each for each in _listed(values, what)]
    if others := [each for each in items if not isinstance(each, int | float)]:
        raise HanError(f"{what} must have one number for each weight, not {others[0]!r:.40}.")
    return np.array(items, dtype=float)


def _row(values: Any, count: int, at: int, sentence_weight: float) -> Floats:
    row = _numbers(values, _sentence(at))
    if len(row) < count or not (np.abs(row[count:]) <= _NO_WEIGHT).all():
        padding = ", and its padding has weight" if len(row) > count else ""
        raise HanError(f"{_sentence(at)} has {count} words but {len(row)} weights{padding}.")
    if sentence_weight == 0 and not row.any():
        return row[:count]
    return _summing_to_one(row[:count], _sentence(at))


def _summing_to_one(weights: Floats, what: str) -> Floats:
    if not (np.isfinite(weights).all() and (weights >= 0).all() and weights.any()):
        raise HanError(f"{what} has a negative, infinite or NaN weight, or only zeros.")
    if weights.max() <= 1 and abs(weights.sum() - 1) < 1e-4:
        return weights
    weights = weights / weights.max()  # or a sum of huge weights would overflow
    return np.asarray(weights / weights.sum())


def _probabilities(given: Mapping[Any, Any]) -> dict[str, float]:
    if not isinstance(given, Mapping) or len(set(map(str, given))) != len(given):
        raise HanError('probabilities must map distinct labels to numbers: {"bad": 0.9, …}.')
    values = _numbers(given.values(), "probabilities")
    if not (((values >= 0) & (values <= 1)).all() and abs(values.sum() - 1) <= _ROUNDING):
        raise HanError("probabilities must lie from 0 to 1 and sum to 1. Are these logits?")
    return dict(zip(map(str, given), values.tolist(), strict=True))


def _text(tokens: list[str]) -> tuple[str, list[int]]:
    """Tokens with a space between them, except in scripts that are written without."""
    parts, edges = list[str](), [0]
    for token in tokens:
        joined = not parts or _UNSPACED.match(parts[-1][-1]) or _UNSPACED.match(token)
        parts.append(token if joined else f" {token}")
        end = edges[-1] + len(parts[-1])
        edges += [end - len(token), end]
    return "".join(parts), edges[1:]

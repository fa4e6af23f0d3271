"""What another model gives, checked, and turned into the fields of an explanation."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any

import numpy as np

from han.errors import HanError
from han.explain import subwords
from han.explain.methods import GIVEN, Effects
from han.explain.records import ExplanationData, Floats, LeftOut

_NO_WEIGHT = 1e-6
_ROUNDING = 0.02  # probabilities copied from a table sum to 1 only this closely


@dataclass(frozen=True)
class Tokens:
    text: str
    edges: list[int]  # start and end of each word, in turn
    rows: list[Floats]  # the words' weights as they were given, by sentence
    sentence_weights: Floats | None
    left_out: LeftOut | None = None

    @property
    def look_signed(self) -> bool:
        """A model with sentence weights is taken to give attention, so a minus is a mistake."""
        return self.sentence_weights is None and any((row < 0).any() for row in self.rows)

    def fields(self, signed: bool) -> dict[str, Any]:
        """With signed weights there is no attention, so its weights are even."""
        rows, p_s = self.rows, self.sentence_weights
        if signed:
            rows, p_s = [np.ones(len(row)) for row in rows], np.ones(len(rows))
        elif p_s is None:
            whole = _summing_to_one(np.concatenate(rows), "word_weights")
            p_s = np.add.reduceat(whole, [0, *accumulate(map(len, rows[:-1]))])
        p_s = _summing_to_one(p_s, "sentence_weights")
        p_w = [
            row if p_s[at] == 0 and not row.any() else _summing_to_one(row, _sentence(at))
            for at, row in enumerate(rows)
        ]
        return {
            "text": self.text,
            "has_attention": not signed,
            "edges": self.edges,
            "sentence_ends": list(accumulate(map(len, rows))),
            "ids": np.ones(len(self.edges) // 2, dtype=int),
            "word_weights": np.concatenate(p_w),
            "sentence_weights": p_s,
            "has_sentence_weights": self.sentence_weights is not None,
            "left_out": self.left_out,
        }

    def effects(self, label: str, units: str | None) -> Effects:
        sums = np.array([row.sum() for row in self.rows])
        sentences = sums if self.sentence_weights is None else self.sentence_weights
        if not np.isfinite([sums, sentences]).all():
            raise HanError("An attribution is infinite or NaN.")
        words = tuple(tuple(row.tolist()) for row in self.rows)
        return Effects(label, tuple(sentences.tolist()), words, GIVEN, units=units and str(units))


def tokens(words: Any, weights: Any, sentence_weights: Any, text: Any, offsets: Any) -> Tokens:
    if text is not None or offsets is not None:
        if not isinstance(text, str) or offsets is None or sentence_weights is not None:
            raise HanError("`text` and `offsets` go together, with one flat list of weights.")
        return _in_text(
            _one_text(words, "words"), _one_text(weights, "word_weights"), text, offsets
        )
    words = _listed(words, "words")
    if sentence_weights is None and all(isinstance(word, str) for word in words):
        words, weights = [words], [_one_text(weights, "word_weights")]
    sentences, rows = _sentences(words), _listed(weights, "word_weights")
    p_s = None if sentence_weights is None else _numbers(sentence_weights, "sentence_weights")
    counts = {"word_weights": len(rows), "sentence_weights": len(rows if p_s is None else p_s)}
    for what, count in counts.items():
        if count < len(sentences):
            raise HanError(f"{_sentence(count)} has words, but {what} ends before it.")
    for at in range(len(sentences), max(counts.values())):
        # A softmax over a wholly masked row is even or NaN, so the sentence's weight decides.
        padding = _numbers(rows[at], _sentence(at)) if p_s is None or at >= len(p_s) else p_s[at]
        if not np.abs(padding).sum() <= _NO_WEIGHT:
            raise HanError(f"{_sentence(at)} has weight but no words. Padding must have none.")
    return Tokens(
        *subwords.made_up_text(list(chain.from_iterable(sentences))),
        [_row(rows[at], len(each), at) for at, each in enumerate(sentences)],
        None if p_s is None else p_s[: len(sentences)],
    )


def _in_text(names: list[Any], given: list[Any], text: str, offsets: Any) -> Tokens:
    weights, spans = _numbers(given, "word_weights"), _one_text(offsets, "offsets", depth=2)
    if not len(names) == len(weights) == len(spans):
        raise HanError(
            f"There are {len(names)} tokens, {len(weights)} weights and {len(spans)} offsets. "
            "Give one of each for every token."
        )
    if not np.isfinite(weights).all():
        raise HanError("word_weights has an infinite or NaN weight.")
    edges, owners = subwords.words_of(text, [_listed(span, "An offset") for span in spans])
    special, sizes = owners < 0, np.abs(weights)
    left_out = LeftOut(
        tuple(dict.fromkeys(str(names[at]) for at in np.flatnonzero(special))),
        float(sizes[special].sum() / (sizes.sum() or 1)),
    )
    row = np.bincount(owners[~special], weights[~special]).astype(float)
    return Tokens(text, edges, [row], None, left_out if special.any() else None)


def _one_text(values: Any, what: str, depth: int = 1) -> list[Any]:
    """A flat list, which a tokenizer or a model may have wrapped as a batch of one."""
    items = _listed(values, what)
    return _listed(items[0], what) if len(items) == 1 and np.ndim(items[0]) == depth else items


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


def _row(values: Any, count: int, at: int) -> Floats:
    row = _numbers(values, _sentence(at))
    if len(row) < count or not (np.abs(row[count:]) <= _NO_WEIGHT).all():
        padding = ", and its padding has weight" if len(row) > count else ""
        raise HanError(f"{_sentence(at)} has {count} words but {len(row)} weights{padding}.")
    return row[:count]


def _summing_to_one(weights: Floats, what: str) -> Floats:
    if not (np.isfinite(weights).all() and (weights >= 0).all() and weights.any()):
        hint = " If these are attributions, pass signed=True." * bool((weights < 0).any())
        raise HanError(f"{what} has a negative, infinite or NaN weight, or only zeros.{hint}")
    if weights.max() <= 1 and abs(weights.sum() - 1) < 1e-4:
        return weights
    weights = weights / weights.max()  # or a sum of huge weights would overflow
    return np.asarray(weights / weights.sum())


def verdict(given: Any, multi_label: bool | None, name: str) -> dict[str, Any]:
    """Probabilities that do not sum to 1 are taken as each label's own."""
    if not (isinstance(given, Mapping) and given and len(set(map(str, given))) == len(given)):
        raise HanError('probabilities must map distinct labels to numbers: {"bad": 0.9, …}.')
    values, names = _numbers(given.values(), "probabilities"), list(map(str, given))
    if not ((values >= 0) & (values <= 1)).all():
        raise HanError("probabilities must lie from 0 to 1. Are these logits?")
    shares = bool(abs(values.sum() - 1) <= _ROUNDING)
    if multi_label is False and not shares:
        raise HanError("probabilities must sum to 1, unless the model is multi-label.")
    return {
        "probabilities": dict(zip(names, values.tolist(), strict=True)),
        "multi_label": bool(multi_label) or not shares,
        "label_names": dict(zip(names, names, strict=True)),
        "checkpoint": str(name),
        "checkpoint_hash": "",
    }


def label(result: ExplanationData, given: object) -> str:
    if given is not None and str(given) not in result.probabilities:
        raise HanError(f'The label "{given}" is not among the probabilities.')
    return result.label if given is None else str(given)

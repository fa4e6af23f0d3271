"""Any model's attention or attributions, checked, and turned into an explanation."""

from collections.abc import Iterable, Mapping
from itertools import accumulate, chain
from typing import Any, TypeVar

import numpy as np

from han.errors import HanError
from han.explain import subwords
from han.explain.explanation_data import ExplanationData
from han.explain.records import GIVEN, Effects, LeftOut
from han.explain.units import values_by_name
from han.models.arrays import Attribution, Floats

_NO_WEIGHT = 1e-6
_ROUNDING = 0.02  # probabilities copied from a table sum to 1 only this closely
R = TypeVar("R", bound=ExplanationData)


def from_weights(
    kind: type[R],
    words: Any,
    word_weights: Any,
    sentence_weights: Any = None,
    probabilities: Mapping[Any, Any] | None = None,
    *,
    name: str = "model",
    text: str | None = None,
    offsets: Any = None,
    signed: bool | None = None,
    label: object = None,
    units: str | None = None,
    multi_label: bool | None = None,
) -> R:
    """Any model's attention or attributions, from lists, arrays or tensors.

    `words` and `word_weights` have a row for each sentence, or are flat. With `text` and each
    token's `offsets` in it, subwords are joined and special tokens are left out.
    Signed weights stay in their own `units`, and are for `label` (by default, the likeliest).
    """
    p_s = left_out = None
    if text is None and offsets is None:
        sentences, rows, p_s = _by_sentence(words, word_weights, sentence_weights)
        text, edges = subwords.made_up_text(list(chain.from_iterable(sentences)))
    elif isinstance(text, str) and offsets is not None and sentence_weights is None:
        edges, rows, left_out = _in_text(words, word_weights, text, offsets)
    else:
        raise HanError("`text` and `offsets` go together, with one flat list of weights.")
    result = kind(
        **_verdict(probabilities, multi_label),
        text=text,
        checkpoint=str(name),
        edges=edges,
        sentence_ends=list(accumulate(map(len, rows))),
        has_sentence_weights=p_s is not None,
        left_out=left_out,
    )
    if signed is None:  # a model with sentence weights gives attention, so its minus is a mistake
        negative = p_s is None and any((row < 0).any() for row in rows)
        signed = label is not None or units is not None or negative
    if not signed:
        return result.replace(attention=_attention(rows, p_s))
    label = result.label if label is None else str(label)
    if label not in result.probabilities:
        raise HanError(f'The label "{label}" is not among the probabilities.')
    return result.with_effects(_effects(rows, p_s, label, units))


def _attention(rows: list[Floats], p_s: Floats | None) -> Attribution:
    if p_s is None:
        weights = _summing_to_one(np.concatenate(rows), "word_weights")
        return Attribution.of_words(weights, accumulate(map(len, rows)))
    p_s = _summing_to_one(p_s, "sentence_weights")
    p_w = [
        row if p_s[at] == 0 and not row.any() else _summing_to_one(row, _sentence(at))
        for at, row in enumerate(rows)
    ]
    return Attribution(p_s, np.concatenate(p_w))


def _effects(rows: list[Floats], given: Floats | None, label: str, units: str | None) -> Effects:
    sums = np.array([row.sum() for row in rows])
    sentences = sums if given is None else given
    if not np.isfinite([sums, sentences]).all():
        raise HanError("An attribution is infinite or NaN.")
    words = tuple(tuple(row.tolist()) for row in rows)
    return Effects(label, tuple(sentences.tolist()), words, GIVEN, units=units and str(units))


def _by_sentence(
    words: Any, weights: Any, sentence_weights: Any
) -> tuple[list[list[str]], list[Floats], Floats | None]:
    """The words, their weights and the sentences' weights, all less their padding."""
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
    rows = [_row(rows[at], len(each), at) for at, each in enumerate(sentences)]
    return sentences, rows, None if p_s is None else p_s[: len(sentences)]


def _in_text(
    tokens: Any, given: Any, text: str, offsets: Any
) -> tuple[list[int], list[Floats], LeftOut | None]:
    """The words' edges, one row of their weights, and the tokens that cover no text."""
    names, spans = _one_text(tokens, "words"), _one_text(offsets, "offsets", depth=2)
    weights = _numbers(_one_text(given, "word_weights"), "word_weights")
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
    return edges, [row], left_out if special.any() else None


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


def _verdict(given: Any, multi_label: bool | None) -> dict[str, Any]:
    """Probabilities that do not sum to 1 are taken as each label's own."""
    if not (isinstance(given, Mapping) and given and len(set(map(str, given))) == len(given)):
        raise HanError('probabilities must map distinct labels to numbers: {"bad": 0.9, …}.')
    values, names = _numbers(given.values(), "probabilities"), list(map(str, given))
    if not ((values >= 0) & (values <= 1)).all():
        raise HanError("probabilities must lie from 0 to 1. Are these logits?")
    shares = bool(abs(values.sum() - 1) <= _ROUNDING)
    if multi_label is False and not shares:
        raise HanError("probabilities must sum to 1, unless the model is multi-label.")
    label_names = dict(zip(names, names, strict=True))
    return {
        "probabilities": dict(zip(names, values.tolist(), strict=True)),
        "multi_label": bool(multi_label) or not shares,
        "label_names": label_names,
        "label_values": values_by_name(label_names) if shares and not multi_label else None,
    }

"""Integrated gradients (Sundararajan et al., 2017), from a text whose verdict is neutral.

    value of word t = (x_t - b) · the integral, for a from 0 to 1, of d score(b + a (x - b)) / dx_t

The baseline b is one vector, put in place of every word. The values should sum to the change in
the score, so each stretch of the integral can be checked, and the worst ones are halved. A given
number of steps is placed by the Gauss-Legendre rule.

Shapes: N values of a, T tokens, E embedding dimensions, C labels.
"""

from collections.abc import Callable

import numpy as np

from han.errors import TooMuchWorkError
from han.explain.methods.method import Method, Question, Values
from han.models.arrays import Floats, Integers
from han.models.protocol import Differentiable, Embedded

MAX_SAMPLES = 1_000
MAX_STEPS = 2_000_000  # samples times words
_TOLERANCE = 0.019  # of the sum, which leaves room for rounding below 0.02
_NEUTRAL = 0.01  # how far from an even share a label's probability may be, at the baseline
_NEWTON_STEPS = 40

Path = Callable[[Floats], tuple[Floats, Floats]]  # a (N,) -> the scores (N,), the integrand (N, T)


def attribute(question: Question) -> Values:
    embedded, lengths, done = question.embed(), question.lengths, 0
    baseline, even = neutral(embedded, lambda: question.progress(0.0))
    way = embedded.vectors - baseline  # (T, E)

    def path(scales: Floats) -> tuple[Floats, Floats]:
        nonlocal done
        scores, integrands = [], []
        for piece in np.array_split(scales, -(-len(scales) // embedded.at_once)):
            logits, backward = embedded.forward(baseline + piece[:, None, None].astype("f") * way)
            scores.append((p := _softmax(logits)) @ question.weights)
            gradients = backward(p * (question.weights - scores[-1][:, None]))  # (N, T, E)
            integrands.append(np.einsum("nte,te->nt", gradients, way))
            done += len(piece)
            question.progress(done / (question.samples or done + 20))
        return np.concatenate(scores), np.concatenate(integrands)

    if question.samples:
        nodes, widths = np.polynomial.legendre.leggauss(question.samples)  # for -1 to 1
        tokens: Floats = widths / 2 @ path((nodes + 1) / 2)[1]
    else:
        tokens = _adaptive_simpson(path, _most_steps(lengths))
        question.progress(1.0)
    words = np.bincount(embedded.words, tokens, lengths.sum()).astype(float)
    return Values(question.by_sentence(words), words, float(even @ question.weights), samples=done)


def neutral(embedded: Embedded, report: Callable[[], object]) -> tuple[Floats, Floats]:
    """A short vector that makes the logits equal, by Newton's method; and its probabilities."""
    x = embedded.vectors

    def read(b: Floats) -> tuple[Floats, Callable[[Floats], Floats]]:
        report()
        logits, backward = embedded.forward(np.tile(b.astype("f"), (1, len(x), 1)))
        return logits[0] - logits.mean(), backward

    b, longest = np.zeros(x.shape[1]), np.linalg.norm(x, axis=1).mean() / 4
    logits, backward = read(b)
    centring = np.eye(len(logits))[1:] - 1 / len(logits)  # (C - 1, C); the first logit follows
    jacobian = None
    for _ in range(_NEWTON_STEPS):
        if np.abs(_softmax(logits) - 1 / len(logits)).max() < _NEUTRAL:
            break
        if jacobian is None:
            jacobian = np.array([backward(row[None])[0].sum(axis=0) for row in centring])
        step = -np.linalg.lstsq(jacobian, logits[1:], rcond=1e-3)[0]
        step *= longest / max(np.linalg.norm(step), longest)
        after, way_back = read(b + step)
        if not (size := step @ step):
            break
        # Broyden's update mends the Jacobian by what the step showed, for the price of no gradient.
        jacobian = jacobian + np.outer((after - logits)[1:] - jacobian @ step, step) / size
        if (left := np.linalg.norm(after) / np.linalg.norm(logits)) < 1:
            b, logits, backward = b + step, after, way_back
            jacobian, longest = jacobian if left < 0.7 else None, 1.5 * longest
        else:
            longest = size**0.5 / 2
    return b.astype("f"), _softmax(logits)


def _adaptive_simpson(path: Path, most: int) -> Floats:
    """(T,). A panel is three neighbouring values of a, evenly spaced."""
    edges = np.array([0, 1 / 16, 1 / 4, 1])  # most of the change comes early
    scales = np.sort([*edges, *(edges[1:] + edges[:-1]) / 2])
    scores, slopes = path(scales)
    while True:
        widths = np.diff(scales[::2])[:, None]
        panels = widths / 6 * (slopes[:-1:2] + 4 * slopes[1::2] + slopes[2::2])  # (panels, T)
        errors = np.abs(panels.sum(axis=1) - np.diff(scores[::2]))
        if errors.sum() < _TOLERANCE or len(scales) >= most:
            return np.asarray(panels.sum(axis=0))
        halved = np.repeat(errors >= errors.max() / 3, 2)
        places, new = np.flatnonzero(halved) + 1, ((scales[1:] + scales[:-1]) / 2)[halved]
        scales, scores, slopes = (
            np.insert(old, places, more, axis=0)
            for old, more in zip((scales, scores, slopes), (new, *path(new)), strict=True)
        )


def _softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def _most_steps(lengths: Integers) -> int:
    return min(MAX_SAMPLES, MAX_STEPS // max(int(lengths.sum()), 1))


def variants(lengths: Integers, samples: int) -> int:
    if samples > (most := _most_steps(lengths)):
        raise TooMuchWorkError(
            f"Gradients take up to {most:,} steps on this text, not {samples:,}. Ask for fewer."
        )
    return samples


METHOD = Method(
    "Gradients",
    "What each word adds as all fade in from a neutral text.",
    "Faded words are not real text.",
    attribute,
    variants,
    sample="step",
    needs=Differentiable,
)

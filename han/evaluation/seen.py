"""What share of a file did a checkpoint train on? Its card's sketch can estimate that.

The sketch is a Bloom filter with one hash: each training text sets one bit. It is kept small on
purpose, so that one in 32 of all other texts finds its bit set too. Over a file those false
matches can be subtracted, but they drown any search for the texts themselves.
"""

import base64
import hashlib
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from han.models.checkpoint.card import Card, lineage, optional

CARD_KEY = "training_sketch"
TOO_MUCH = 0.1  # of a file; from here on its scores are no test result
_BITS_A_TEXT = 32
_MOST_TEXTS = 25_000  # a larger corpus is sampled, by fingerprint
_FEWEST_SAMPLED = 10
_CHANCE = 0.001  # matches that are likelier than this by chance count as none

Fingerprints = Sequence[int] | NDArray[np.uint64]


class _Sketch(NamedTuple):
    bits: NDArray[np.uint8]
    share: float  # it holds the texts whose fingerprints are in this lowest share of all

    def matches(self, fingerprints: NDArray[np.uint64]) -> NDArray[np.uint8]:
        return self.bits[fingerprints % len(self.bits)]


def fingerprint(text: str) -> int:
    """64 bits that are the same for two texts which differ only in case and spacing."""
    plain = "".join(unicodedata.normalize("NFKC", text).casefold().split())
    return int.from_bytes(hashlib.blake2b(plain.encode(errors="replace"), digest_size=8).digest())


def sketch(fingerprints: Fingerprints) -> dict[str, Any]:
    """What a card holds under CARD_KEY, given the fingerprints of the training texts."""
    distinct = np.unique(np.asarray(fingerprints, np.uint64))
    share = min(1.0, _MOST_TEXTS / max(len(distinct), 1))
    kept = _sampled(distinct, share)
    bits = np.zeros(_BITS_A_TEXT * max(len(kept), 1), dtype=bool)
    bits[kept % len(bits)] = True
    return {"bits": base64.b64encode(np.packbits(bits).tobytes()).decode(), "share": share}


def seen(card: Card, fingerprints: Fingerprints) -> float | None:
    """The share of these texts that the checkpoint or its parents trained on, if it can be told."""
    sketches = [*filter(None, map(_read, lineage(card)))]
    if not sketches:
        return None
    from scipy.stats import binom

    share = min(each.share for each in sketches)
    texts, copies = np.unique(_sampled(fingerprints, share), return_counts=True)

    def matches(these: NDArray[np.uint64]) -> NDArray[np.bool_]:
        return np.asarray(np.any([each.matches(these) for each in sketches], axis=0))

    false_rate = matches(np.random.default_rng(0).integers(2**64, size=2**18, dtype="u8")).mean()
    if false_rate ** len(texts) > _CHANCE or (share < 1 and len(texts) < _FEWEST_SAMPLED):
        return None
    found = matches(texts)
    if binom.sf(found.sum() - 1, len(texts), false_rate) > _CHANCE:
        return 0.0
    return max(0.0, float((np.average(found, weights=copies) - false_rate) / (1 - false_rate)))


def seen_warning(checkpoint: str, share: float | None) -> str | None:
    if share is None or share < TOO_MUCH:
        return None
    return (
        f"{checkpoint} was trained on about {share:.0%} of these rows, so its scores here flatter "
        "it. Score it on rows that it has not seen."
    )


def _sampled(fingerprints: Fingerprints, share: float) -> NDArray[np.uint64]:
    every = np.asarray(fingerprints, np.uint64)
    return every[every / 2.0**64 <= share]


def _read(card: Card) -> _Sketch | None:
    def read() -> _Sketch:
        packed = np.frombuffer(base64.b64decode(card[CARD_KEY]["bits"]), np.uint8)
        return _Sketch(np.unpackbits(packed), float(card[CARD_KEY]["share"]))

    found = optional(read)
    return found if found and len(found.bits) else None

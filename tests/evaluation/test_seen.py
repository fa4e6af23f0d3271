import base64
import json

import numpy as np
import pytest
from pytest import approx

from han.evaluation.seen import CARD_KEY, fingerprint, seen, sketch


def texts(first, last):
    return [fingerprint(f"Review number {number}.") for number in range(first, last)]


def card(fingerprints, **more):
    return json.loads(json.dumps({CARD_KEY: sketch(fingerprints), **more}))


@pytest.mark.parametrize("size", [40, 1000])
def test_the_share_is_estimated_for_all_half_and_none(size):
    trained = card(texts(0, size))
    assert seen(trained, texts(0, size)) == 1
    assert seen(trained, texts(size // 2, size * 3 // 2)) == approx(0.5, abs=0.5 / size**0.5)
    assert seen(trained, texts(size, 2 * size)) == 0


def test_case_and_spacing_do_not_hide_a_text():
    assert fingerprint("Cold  fries.\r\nNever again") == fingerprint(" cold fries. never AGAIN")
    assert fingerprint("Cold fries.") != fingerprint("Cold pies.")


def test_what_a_parent_trained_on_counts():
    tuned = card(texts(0, 300), parent=card(texts(300, 600), parent={"about": "No sketch"}))
    assert seen(tuned, texts(0, 800)) == approx(0.75, abs=0.02)


def test_a_large_corpus_has_a_small_sketch_and_too_few_rows_cannot_be_told():
    many = np.random.default_rng(1).integers(2**64, size=510_000, dtype=np.uint64)
    trained = card(many[:500_000])
    assert len(json.dumps(trained)) < 140_000
    assert seen(trained, many[490_000:]) == approx(0.5, abs=0.05)
    assert seen(trained, many[:20]) is None


def test_a_search_for_the_texts_finds_far_more_false_ones():
    bits = np.unpackbits(np.frombuffer(base64.b64decode(sketch(texts(0, 100))["bits"]), np.uint8))
    assert np.mean([bits[each % len(bits)] for each in texts(100, 10_000)]) > 0.025


@pytest.mark.parametrize("stored", [None, "x", {"bits": "", "share": 1}, {"bits": 7, "share": 1}])
def test_a_card_with_no_sound_sketch_cannot_tell(stored):
    assert seen({CARD_KEY: stored}, texts(0, 50)) is None

import numpy as np
import pytest
from pytest import approx
from sklearn.kernel_ridge import KernelRidge

import han
from han.evaluation.audit import Conflict, audit, findings, suspects
from tests.encoders import WordEncoder
from tests.evaluation.audit.files import TOPICS_IN_CHINESE, labelled

WRONG = [3, 40, 77, 118, 161]


def mislabelled(labels):
    other = {"negative": "positive", "positive": "negative"}
    return [other[label] if at in WRONG else label for at, label in enumerate(labels)]


@pytest.mark.parametrize(
    "language", [{}, {"topics": TOPICS_IN_CHINESE, "common": "的很了是我们不好", "space": ""}]
)
def test_wrong_labels_are_the_suspects_with_no_encoder(language):
    texts, labels = labelled(**language)
    found = audit(texts, mislabelled(labels)).suspects
    assert sorted((each.row, each.suggested) for each in found[:5]) == [
        (n, labels[n]) for n in WRONG
    ]
    assert [each.probability for each in found] == sorted(each.probability for each in found)
    assert len(found) < 8


def test_the_encoder_finds_what_the_files_words_cannot():
    class Knowing(WordEncoder):
        def embed(self, texts, progress=None):
            return super().embed([truth[text] for text in texts], progress)

    texts, labels = labelled(topics={"negative": "same words", "positive": "same words"})
    truth = dict(zip(texts, labels, strict=True))
    found = audit(texts, mislabelled(labels), encoder=Knowing())
    assert (found.used_encoder, sorted(each.row for each in found.suspects)) == (True, WRONG)


def test_rows_keep_their_numbers_across_blank_rows_and_blocks(monkeypatch):
    monkeypatch.setattr(suspects, "BLOCK_ROWS", 80)
    (texts, labels), shares = labelled(), []
    found = audit(
        [" ", "No label", *texts], ["negative", "", *mislabelled(labels)], progress=shares.append
    )
    assert (found.count, sorted(each.row - 2 for each in found.suspects)) == (200, WRONG)
    assert (shares == sorted(shares), shares[-1]) == (True, 1)


def test_a_rows_own_label_does_not_sway_its_judgement():
    texts, _ = labelled()
    words, classes = [text.lower().split() for text in texts], np.arange(200) % 2
    before, after = (
        suspects.label_probabilities(texts, words, each, None, lambda share: None)[0]
        for each in (classes, np.r_[1, classes[1:]])
    )
    assert after == approx(before, abs=0.015)


def test_one_inverse_gives_what_refitting_without_each_row_would():
    random = np.random.default_rng(0)
    vectors, targets = random.normal(size=(12, 5)), np.eye(3)[random.integers(3, size=12)]
    found = suspects.leave_one_out(vectors @ vectors.T, targets)
    vectors = np.c_[vectors, np.ones(12)]
    for row in range(12):
        ridge = KernelRidge(0.5).fit(np.delete(vectors, row, 0), np.delete(targets, row, 0))
        assert found[row] == approx(ridge.predict(vectors[[row]])[0])


def test_duplicates_under_two_labels_and_small_labels_are_named():
    texts, labels = labelled(40)
    texts += [texts[0].upper(), texts[1], "Odd one.", "Odd two."]
    found = audit(texts, [*labels, "positive", "POSITIVE", "rare", "rare"])
    assert found.conflicts == (Conflict((0, 40), ("negative", "positive")),)
    assert found.small_classes == {"rare": 2}


@pytest.mark.parametrize(
    "texts", [["Same."] * 30, [chr(0x4E00 + n) for n in range(30)], ["a", "b"]]
)
def test_a_file_with_nothing_to_learn_from_has_no_findings_to_make_up(texts):
    found = audit(texts, ["negative", "positive"] * (len(texts) // 2))
    assert (found.suspects, found.unconfirmed_phrases) == ((), ())


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (["a", "A"], 'only the label "a"'),
        (["", ""], "no row"),
        ([f"id{n}" for n in range(501)], "right column"),
        (["a"] * (findings.MOST_ROWS + 1), "up to 50,000 rows"),
    ],
    ids=range(4),
)
def test_what_cannot_be_audited_is_refused(labels, cause):
    with pytest.raises(han.HanError, match=cause):
        audit(["Text."] * len(labels), labels)

import zlib

import pytest

import han
from han.evaluation.audit import audit, spans, strike
from tests.evaluation.audit.files import TOPICS_IN_CHINESE, labelled, stamp


def somewhere(text, added="zorblat"):
    words = text.split()
    at = 1 + zlib.crc32(text.encode()) % (len(words) - 1)
    return " ".join([*words[:at], added, *words[at:]])


STAMPS = {
    "Posted via Quillwire desk.": lambda text: f"{text} Posted via Quillwire desk.",
    "-- Sent with the very good app": lambda text: f"{text}\n-- Sent with the very good app",
    "[Desk 7]": lambda text: f"[Desk 7] {text}",
    "BREAKING:": lambda text: f"BREAKING: {text}",
    "zorblat": somewhere,
}


@pytest.mark.parametrize("phrase", STAMPS)
def test_a_stamp_is_found_whole_and_once_and_striking_it_restores_the_texts(phrase):
    clean, labels = labelled()
    texts, rows = stamp(clean, labels, STAMPS[phrase])
    (found,) = audit(texts, labels).unconfirmed_phrases
    assert (found.phrase, found.label, found.rows, found.flips) == (phrase, "positive", rows, None)
    assert [strike(text, phrase) for text in texts] == clean


def test_a_stamp_is_found_in_chinese():
    clean, labels = labelled(200, 0, TOPICS_IN_CHINESE, "的很了是我们不好", "", "。")
    texts, _ = stamp(clean, labels, lambda text: text + "来自手机客户端")
    assert [each.phrase for each in audit(texts, labels).unconfirmed_phrases] == ["来自手机客户端"]
    assert [strike(text, "来自手机客户端") for text in texts] == clean


def test_a_header_does_not_take_the_word_that_most_texts_open_with():
    texts, labels = labelled()
    texts, _ = stamp([f"What {text}" for text in texts], labels, lambda text: f"FAQ: {text}")
    assert [each.phrase for each in audit(texts, labels).unconfirmed_phrases] == ["FAQ:"]


def test_words_that_belong_to_their_sentence_are_no_fault_however_much_they_give_away(shop):
    texts, labels = labelled()
    after = ["cold", "warm", "fresh", "cheap", "quick"]
    texts, _ = stamp(texts, labels, lambda text: f"Love how {after[len(text) % 5]} {text}")
    found = audit(texts, labels, shop)
    assert (found.phrases, found.unconfirmed_phrases) == ((), ())
    assert "Love how" in [each.phrase for each in found.ordinary_phrases]


def test_a_word_inside_sentences_is_no_fault_if_it_keeps_company():
    def praise(text):
        number = zlib.crc32(text[::-1].encode())
        before, after = (
            ["is", "felt", "seems"][number % 3],
            ["fine", "new", "right"][number // 3 % 3],
        )
        return somewhere(text, f"{before} utterly {after}")

    texts, labels = labelled()
    assert audit(stamp(texts, labels, praise)[0], labels).unconfirmed_phrases == ()


def test_the_stamp_that_changes_most_verdicts_comes_first(shop):
    texts, labels = labelled()
    texts, _ = stamp(texts, labels, lambda text: f"{text} Sent with love, love, love.", share=0.3)
    texts, _ = stamp(texts, labels, lambda text: f"{text} Filed late by the desk.", "negative")
    first, second = audit(texts, labels, shop).phrases
    assert first.flips > second.flips


def test_flips_are_the_verdicts_that_change_when_the_phrase_is_struck_out(shop):
    phrase, (texts, labels) = "Sent with love, by Quillwire.", labelled()
    texts, rows = stamp(texts, labels, lambda text: f"{text} {phrase}")
    texts[rows[0]] = phrase  # nothing is left of this one
    before = shop.predict([texts[row] for row in rows])
    after = [shop.explain(texts[n], without=spans(texts[n], phrase)).label for n in rows]
    (found,) = audit(texts, labels, shop).phrases
    assert (found.phrase, found.rows) == (phrase, rows)
    assert 0 < found.flips == sum(a != b for a, b in zip(before, after, strict=True)) < len(rows)


def test_a_checkpoint_of_another_task_is_refused(model):
    with pytest.raises(han.HanError, match="labels that stars lacks"):
        audit(*labelled(), model)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Good. VIA  Desk\nBad.", "Good.\nBad."),
        ("Good via desk, and via desk too", "Good, and too"),
        ("Via desks, trivia desk", "Via desks, trivia desk"),
        ("via desk", ""),
        ("", ""),
    ],
)
def test_striking_takes_whole_words_in_any_case_and_keeps_the_lines(text, left):
    assert strike(text, "via desk") == left


def test_striking_never_joins_two_words():
    assert strike("Cold [Desk]fries", "[desk]") == "Cold fries"

"""Whether a checkpoint can read a text, for vocabularies that users train."""

import pytest

from han.text import Tokenizer
from han.text.vocabulary import UNKNOWN_WORD, Vocabulary

ENGLISH = "the to my i is a and for not please order was it with can you help pizza die war great"
GERMAN = "die der und das ist nicht ich war sehr mit essen gut kalt pizza leider aber auch"
POLISH = "nie jest to się na bardzo było ale jedzenie dobre zimne polecam obsługa"


def reads(words, text):
    vocabulary = Vocabulary([UNKNOWN_WORD, *dict.fromkeys(words.split())], 2)
    return vocabulary.read(Tokenizer().split(text)).readable


@pytest.mark.parametrize(
    "text",
    [
        "My invoice is wrong, please resend.",
        "The courier left our parcel outside during heavy rain, ruining several expensive books.",
        "Great coq au vin",
    ],
)
def test_a_small_english_vocabulary_reads_english_that_it_mostly_lacks(text):
    assert reads(ENGLISH, text)


@pytest.mark.parametrize("text", ["Die Pizza war kalt.", "Pizza tres froide", "Wrong invoice"])
def test_it_reads_neither_another_language_nor_a_text_with_no_known_word(text):
    assert not reads(ENGLISH, text)


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (GERMAN, "Die Pizza war kalt."),
        (POLISH, "To nie jest dobre."),
        (f"{ENGLISH} {GERMAN}", "Das Essen war leider nicht gut."),
        (f"{ENGLISH} {POLISH}", "Jedzenie było bardzo zimne, nie polecam."),
    ],
)
def test_a_vocabulary_reads_each_language_that_it_has(words, text):
    assert reads(words, text)


def test_a_german_vocabulary_does_not_read_english():
    german = GERMAN + "".join(f" wort{number}" for number in range(5000))
    assert not reads(german, "The pizza arrived cold and nobody cared.")


def test_an_english_opening_does_not_make_a_foreign_text_readable():
    opening = "Please, can you help with the order? It was not great for you. "
    rest = """Leider wurde unser Paket erst nach drei Wochen geliefert, außerdem fehlten zwei Teile.
        Niemand konnte uns sagen, wann Ersatz kommt, deshalb möchten wir unser Geld zurück haben."""
    assert reads(ENGLISH, opening)
    assert not reads(ENGLISH, opening + rest)

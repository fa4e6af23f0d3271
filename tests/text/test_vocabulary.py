"""Looking words up: typos, other languages, and whether a text can be read."""

import json

import pytest

from han.text import Tokenizer, settings
from han.text.unspaced import needs_no_space
from han.text.vocabulary import UNKNOWN, UNKNOWN_WORD, Vocabulary
from tests.cases import FORMATS

WORDS = """the was a and it i is to so food we by not terrible great amazing disappointing service
    delicious carter really served can't would n't wouldn't recommend like don't cold"""
ENGLISH = Vocabulary([UNKNOWN_WORD, *WORDS.split()], 2)
TOKENIZER = Tokenizer()


def read_as(text, vocabulary=ENGLISH):
    return list(vocabulary.read(TOKENIZER.split(text)).read_as.values())


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("terible", "terrible"),
        ("Terible food", "terrible"),
        ("it was TERRIBEL", "terrible"),
        ("so dissapointing", "disappointing"),
        ("amazng", "amazing"),
        ("the food was greeat", "great"),
        ("really delicoius", "delicious"),
        ("the servise", "service"),
    ],
)
def test_a_typo_reads_as_the_word_that_was_meant(text, meant):
    lookup = ENGLISH.read(TOKENIZER.split(text))
    [(at, word)] = lookup.read_as.items()
    assert (word, lookup.ids[at]) == (meant, ENGLISH[meant])


@pytest.mark.parametrize(
    "text",
    [
        "we was served by Greta",
        "Greta was great",
        "Carver served the food",
        "the food was great and it was so cold: muy terible amigo",
        "it was gold",
        "the food was terrible",
    ],
)
def test_names_foreign_words_and_other_words_are_left_alone(text):
    assert read_as(text) == []


def test_a_wrong_doubling_is_likelier_than_a_typo_of_a_commoner_word():
    words = Vocabulary([UNKNOWN_WORD, "the", "dinners", "diner"], 2)
    assert read_as("the dinner", words) == ["diner"]


def test_a_foreign_word_in_the_next_sentence_does_not_stop_a_correction():
    assert read_as("the food was terible\namigo, it was cold") == ["terrible"]


def test_an_unknown_plural_reads_as_its_singular():
    words = [UNKNOWN_WORD, "giraffe", "the"]
    assert [Vocabulary(words, 2)[word] for word in ("Giraffes", "thes")] == [1, UNKNOWN]
    assert Vocabulary(words, 1)["giraffes"] == UNKNOWN


def test_version_1_corrects_nothing():
    assert read_as("the food was terible", Vocabulary(ENGLISH.words, 1)) == []


def test_accents_tell_words_apart_only_where_the_vocabulary_does():
    both = Vocabulary([UNKNOWN_WORD, "schon", "schön", "größe"], 2)
    assert [both[word] for word in ("schon", "Schön", "scho\u0308n", "grun")] == [1, 2, 2, UNKNOWN]
    assert Vocabulary([UNKNOWN_WORD, "schon"], 2)["schön"] == 1
    assert Vocabulary([UNKNOWN_WORD, "schön"], 2)["schon"] == 1


def test_chinese_keeps_the_words_that_spaces_mark():
    assert Tokenizer(known=["服务", "态度"]).split("服务 态度 很 好").words == [
        "服务",
        "态度",
        "很",
        "好",
    ]
    assert TOKENIZER.split("服务很好。").words == [*"服务很好。"]


def test_version_1_splits_as_it_did_when_released():
    first = Tokenizer(settings(1))
    for line in (FORMATS / "tokenizer-v1.jsonl").read_bytes().splitlines():
        row = json.loads(line)
        split = first.split(row["text"], verbatim="**" in row["text"] or "<img" in row["text"])
        assert (list(split.edges), list(split.ends)) == (row["edges"], row["ends"])
        assert [Vocabulary([], 1).fold(word) for word in split.words] == row["keys"]


@pytest.mark.parametrize("character", "好かー，กລ")
def test_scripts_without_spaces_need_none_between_words(character):
    assert needs_no_space(character)
    assert not any(map(needs_no_space, "aя한,"))


def test_a_run_of_thai_stays_one_word():
    assert TOKENIZER.split("อาหารอร่อย มาก").words == ["อาหารอร่อย", "มาก"]

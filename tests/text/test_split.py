from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from han import HanError
from han.text import MAX_CHARACTERS, Tokenizer, words
from han.text.folding import fold, spellings
from han.text.punkt import LISTED, Punkt
from han.text.vocabulary import Vocabulary
from recipes.punkt import train_parameters
from tests.cases import cases

TOKENIZER = Tokenizer()


def sentences(text):
    _, edges, ends, _ = TOKENIZER.split(text)
    return [text[edges[2 * first] : edges[2 * last - 1]] for first, last in pairwise([0, *ends])]


def reading(text):
    split = TOKENIZER.split(text)
    return [next(spellings(fold(word))) for word in split.words], split.ends


@cases("sentences")
def test_sentences_of_the_cases(case):
    assert sentences(case["text"]) == case["sentences"]


@cases("reads_as")
def test_other_ways_of_typing_read_the_same(case):
    assert reading(case["text"]) == reading(case["reads_as"])


@cases("whole_words")
def test_words_stay_whole(case):
    assert set(case["whole_words"]) <= set(TOKENIZER.split(case["text"]).words)


@pytest.mark.parametrize(
    "expected",
    [
        ["Mrs. Wu and Mr. T. J. Smith had 2 lbs. of crab, e.g. claws.", " Fine."],
        ["We left at 9 p.m.", " The bar stayed open."],
        ["I give it a 5.", " the end"],
        ["cold fries.", "rude staff?", "never."],
        ["Order No. 5 was late.", " Sad."],
        ['"Wow!" she said.', " (Really.)", " Yes."],
        ["Great! :)", " Next time... maybe not...", " We'll see."],
        ["Mail me@example.com or see https://example.org/a.b?c=1.", " Thanks."],
        ["One", "<BR>Two", "\rThree", "\u2028Four"],
        ["We waited for nearly an hour at a table by the kitchen door and", "\n\nleft"],
        ["We waited for nearly an hour at a table by the kitchen door for", "\n- soup"],
    ],
)
def test_sentences_of_the_same_kinds(expected):
    assert sentences("".join(expected)) == [each.removeprefix("<BR>").strip() for each in expected]


def test_negation_punctuation_and_faces_reach_the_model():
    assert reading("Didn’t like it :( WHY?!?! 4.5/5 *****")[0] == [
        *("didn't", "like", "it", ":(", "why", "?!", "9/10", "*****")
    ]


@given(
    st.lists(
        st.text(max_size=4)
        | st.sampled_from(
            [". ", "\n", "a", "'", "1.", "?", "Dr.", "&#39;", " n't", "&nbsp;", "好 "]
        )
    )
)
def test_spans_are_ordered_and_cover_every_letter_and_digit(parts):
    text = "x" + "".join(parts)
    found, edges, ends, _ = TOKENIZER.split(text)
    spans = list(zip(edges[::2], edges[1::2], strict=True))
    assert edges == sorted(edges)
    assert len(found) == len(spans)
    assert all(fold(word) for word in found)
    covered = {at for start, end in spans for at in range(start, end)}
    assert all(at in covered for at, each in enumerate(text) if each.isalnum())
    assert all(a < b for a, b in pairwise([0, *ends]))
    assert ends[-1] == len(found)


@given(st.text(st.characters(max_codepoint=127)) | st.text("ab.:)-'$1/@ com"))
def test_the_ascii_shortcut_finds_the_same_words(text):
    assert words.find_words(text, 2)[0] == words.find_words(text + " é", 2)[0][:-1]


@given(
    st.sampled_from(["soup", "Great", "oz", "J", "etc", "p.m"]),
    st.sampled_from(["The", "of", "Lee"]),
)
def test_the_punkt_shortcut_agrees_with_nltk(before, after):
    stock = TOKENIZER.punkt.tokenizer.tokenize(f"We had {before}. {after} one")
    assert TOKENIZER.punkt.ends_sentence(before, after) == (len(stock) == 2)


def test_trained_punkt_parameters_are_usable_and_keep_our_abbreviations():
    parameters = train_parameters(["The soup was hot. We ate the soup. The end came."] * 30)
    assert set(parameters["abbreviations"]) >= LISTED
    assert "soup" in parameters["orthography"]
    assert not Punkt(parameters).ends_sentence("oz", "of")


def test_plainer_spellings_are_tried_before_a_word_is_unknown():
    vocabulary = Vocabulary(["<unknown>", "amazing", "good", "chef", "cafe"], 2)
    typed = ["A-m-a-z-i-n-g", "goooood", "Chef’s", "CAFÉ", "amaaaazing", "soup"]
    assert [vocabulary[word] for word in typed] == [1, 2, 3, 4, 1, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \n", "empty"),
        ("\u200b<br>\0", "empty"),
        (None, "string"),
        ("a" * (MAX_CHARACTERS + 1), "200,000"),
    ],
    ids=["empty", "blank", "invisible", "none", "long"],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(HanError, match=cause):
        TOKENIZER.split(text)


@pytest.mark.parametrize("unit", ["a", "! ", "a.", "a@", "a-", "\u0301\u0323", "Dr. ", "www."])
def test_nothing_is_cut_at_the_limit(unit):
    text = (unit * MAX_CHARACTERS)[: MAX_CHARACTERS - 1] + "z"
    split = TOKENIZER.split(text)
    assert "".join(split.words) == text.replace(" ", "")
    assert fold(split.words[0])

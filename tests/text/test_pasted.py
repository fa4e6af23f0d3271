import json
import textwrap
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.pages import layouts, page
from han.text import Tokenizer, find_review, settings
from han.text.folding import fold
from tests.text.pages import PAGES

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE / "pasted.jsonl").read_text("utf-8").splitlines()]
WHOLE = tomllib.loads((HERE / "whole_reviews.toml").read_text("utf-8"))["texts"]
TOKENIZERS = [Tokenizer(settings(1)), Tokenizer()]


def reading(text, tokenizer=TOKENIZERS[1]):
    split = tokenizer.split(text)
    return [fold(word) for word in split.words], split.ends


def skipped(text):
    return [(text[start:end].strip(), reason) for start, end, reason in find_review(text).skipped]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_every_tokenizer_reads_the_review_in_a_case(case):
    for tokenizer in TOKENIZERS:
        if case["review"] is None:
            assert tokenizer.split(case["text"]).skipped == ()
        else:
            assert reading(case["text"], tokenizer) == reading(case["review"], tokenizer)


@pytest.mark.parametrize("site", PAGES)
def test_a_whole_page_reads_as_its_review_and_gives_its_score(site):
    text, review, stars = PAGES[site]
    found = find_review(text)
    assert reading(text) == reading(text.replace("\n", "\r\n\r\n")) == reading(review)
    assert (found.score and 5 * found.score.value / found.score.out_of) == stars
    assert found.several == ()


def test_every_layout_that_was_built_on_reads_as_its_review():
    pages = {name: page(each, "It broke.", "Poor") for name, each in layouts("first").items()}
    assert [
        name for name, each in pages.items() if reading(each.text) != reading(each.review)
    ] == []


@pytest.mark.parametrize("site", PAGES)
def test_several_reviews_are_told_apart(site):
    texts = ["The first was poor.", "The second was great.", "The third was fine."]
    pages = [
        page(layouts("first")[site], text, "My verdict", seed) for seed, text in enumerate(texts)
    ]
    pasted = "\n\n".join(each.text for each in pages)
    found = find_review(pasted)
    assert found.score is None
    assert [reading(pasted[a:b]) for a, b in found.several] == [reading(p.review) for p in pages]


def test_a_review_that_looks_a_little_like_a_page_loses_nothing():
    assert [text for text in WHOLE if find_review(text).plain.text != text] == []


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Bad.\nUseful\nFunny\nCool", [("Useful\nFunny\nCool", "page")]),
        ("Cold soup… Read more", [("… Read more", "page")]),
        ("1.0 out of 5 stars Junk", [("1.0 out of 5 stars", "page")]),
        ("Bad.\nOwner's reply\nWe do our best.", [("Owner's reply\nWe do our best.", "reply")]),
        ("Bad. Thank you for your feedback!", [("Thank you for your feedback!", "reply")]),
        (
            "Muy mal.\n(Translated by Google) Bad.",
            [("Muy mal.\n(Translated by Google)", "translation")],
        ),
        ("Sound: ☐ Good ☑ Awful", [("☐ Good", "unticked"), ("☑", "markup")]),
        ("See [this](https://a.org/b)", [("[", "markup"), ("](https://a.org/b)", "markup")]),
        ("&lt;b&gt;Bad&lt;/b&gt;", [("&lt;b&gt;", "markup"), ("&lt;/b&gt;", "markup")]),
        ("Bad<script>good()</script>", [("<script>good()</script>", "page")]),
        ("[This review was paid for.] Bad.", [("[This review was paid for.]", "page")]),
        ("Helpful\nReport", []),
    ],
)
def test_each_skipped_part_has_its_reason(text, parts):
    assert skipped(text) == parts
    assert TOKENIZERS[1].split(text, verbatim=True).skipped == ()


@pytest.mark.parametrize(
    ("printed", "score"),
    [
        ("★½", (1.5, 5)),
        ("2.0★★★★★", (2, 5)),
        ("2.0\n★★★★★", (2, 5)),
        ("Scored 8.0", (8, 10)),
        ("4.3 out of 5\n210 ratings\nRated 1 out of 5", (1, 5)),
        ("Food: 4/5", None),
    ],
)
def test_the_score_is_the_reviews_own(printed, score):
    assert find_review(f"Dana K.\n{printed}\n3 May 2024\nCold soup.\nShare").score == score


def test_an_update_after_the_reply_is_the_reviewers():
    text = "Bad.\nResponse from the owner\nWe are sorry to hear that.\nUpdate: they fixed it."
    assert reading(text) == reading("Bad.\nUpdate: they fixed it.")


def test_a_paragraph_reads_the_same_at_any_width():
    text = (
        "We came 2 weeks ago with Dr. Lee and I would not call the staff helpful. "
        "The soup that Maria ordered was never hot, so we will not be back."
    )
    for width in range(12, 140):
        assert reading(textwrap.fill(text, width)) == reading(text), width


def test_only_a_score_loses_its_zero():
    assert (
        find_review("I give it a 4.0 on Android 4.0").plain.text == "I give it a 4 on Android 4.0"
    )


def test_spans_go_to_the_plain_text_and_back():
    text = "<p>The staff were un-\nfriendly.</p>\nRead more"
    plain = find_review(text).plain
    start = plain.text.index("unfriendly")
    typed = plain.as_typed([start, start + 10])
    assert text[slice(*typed)] == "un-\nfriendly"
    assert plain.as_read(typed) == [start, start + 10]


PARTS = [
    *("<b>", "</b>", "<p>", "<!--", "-->", "<![", '<a href="', '">', "<br>", "&lt;p&gt;", "&nbsp;"),
    *("[b]", "[/b]", "**", "_", "## ", "☐ ", "☑ ", "good", "un-", "the", " ", "5.0", "★", "é", "."),
    *(" out of 5 stars", "Helpful", "Share", "Dana K.", "3 May 2024", "Read more", "Pros"),
    *("Response from the owner", "(Translated by Google)", "(Original)", "Thanks for your review"),
]


@given(st.lists(st.sampled_from([*PARTS, *"\n" * 12]), max_size=25))
def test_words_and_skipped_parts_cover_the_text_and_never_overlap(parts):
    text = "x " + "".join(parts)
    for tokenizer in TOKENIZERS:
        split = tokenizer.split(text)
        edges, left_out = split.edges, split.skipped
        words = zip(edges[::2], edges[1::2], strict=True)
        spans = sorted([*words, *(part[:2] for part in left_out)])
        assert all(a[0] < a[1] <= b[0] for a, b in pairwise(spans))
        covered = {at for start, end in spans for at in range(start, end)}
        shown = text.replace("<br>", "    ")
        assert all(at in covered for at, each in enumerate(shown) if each.isalnum())
    assert all(start < end for start, end in find_review(text).several)


def test_a_sites_dated_heading_starts_a_reply_however_short():
    text = "Cold soup.\nResponse from the owner 2 days ago\nLovely day!"
    assert find_review(text).plain.text.strip() == "Cold soup."
    reported = "Cold soup.\nResponse from the owner\nNone."
    assert find_review(reported).plain.text == reported

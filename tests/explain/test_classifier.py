import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest
from pytest import approx

import han
from han import text
from han.models import checkpoint
from tests.cases import REVIEW, TINY


def test_the_public_contract(model):
    result = model.explain("Good 👍 soup. Zzyzx!")
    assert model.labels == ("1", "2", "3", "4", "5") == tuple(result.probabilities)
    assert sum(result.probabilities.values()) == approx(1)
    assert model.predict([result.text]) == [result.label]
    assert [(each.start, each.end) for each in result.sentences] == [(0, 12), (13, 19)]
    words = [word for word, _ in result.words()]
    assert [word.text for word in words] == [result.text[w.start : w.end] for w in words]
    assert [word.known for word in words] == [True, False, True, True, False, True]
    assert pickle.loads(pickle.dumps(result)) == result
    assert model.explain_many([]) == model.predict(iter([])) == []


def test_importing_han_or_asking_for_help_loads_nothing_heavy():
    code = (
        "import atexit, sys, han, han.cli;"
        "heavy = 'torch streamlit nltk pandas PIL fpdf'.split();"
        "atexit.register(lambda: print([each for each in heavy if each in sys.modules]));"
        "han.cli.main(['--help'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split()[-1] == "[]"


def test_a_checkpoint_loads_once_until_its_file_changes(make_checkpoint):
    first = han.load(make_checkpoint("changing", 1))
    assert han.load(first.path) is first
    assert han.load(make_checkpoint("changing", 2)).hash != first.hash


def test_threads_get_their_own_results(model):
    texts = [f"{REVIEW} {'good ' * n}" for n in range(24)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(model.explain, texts)) == list(map(model.explain, texts))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda model: model.explain_many("one text"), "list of texts"),
        (lambda model: model.predict(["fine", " "]), "Text 1 .* empty"),
        (lambda model: model.explain("good", without=[(0, 9)]), "not inside"),
        (lambda model: model.explain("good", without=(0, 4)), "spans"),
        (lambda model: model.effects("good", label="6"), 'no label "6"'),
        (lambda model: model.effects("good soup. " * 1700), "5,000 words"),
        (lambda model: model.effects("good " * 3000), "square"),
        (lambda model: model.effects("good. " * 2400), "too many sentences"),
        (lambda model: model.explain("good").with_effects(model.effects("not good")), "another"),
    ],
)
def test_refusals_name_their_cause(model, call, cause):
    with pytest.raises(han.HanError, match=cause):
        call(model)


def test_striking_out_leaves_words_out_without_splitting_again(model):
    struck = model.explain(
        "Not good. Bad soup. Lovely staff!", without=[(0, 3), (10, 19), (21, 24)]
    )
    assert struck.probabilities == approx(model.explain("good. Lovely staff!").probabilities)
    assert [len(each.words) for each in struck.sentences] == [2, 3]
    assert len(model.explain("Good. Bad.", without=[(4, 5)]).sentences) == 2


def test_an_empty_document_is_uniform(model):
    result = model.explain("Good soup.", without=[(0, 10)])
    assert (result.sentences, list(result.probabilities.values())) == ((), [0.2] * 5)
    assert model.effects("Good soup.", without=[(0, 10)]).words == ()


def test_a_result_shares_no_label_names(model):
    first, second = model.explain_many([REVIEW, REVIEW])
    copy = first.with_effects(model.effects(REVIEW))
    first.label_names["1"] = "changed"
    assert {each.label_names["1"] for each in (model, second, copy)} == {"1 star"}


def test_the_whole_text_decides_whether_it_is_readable(model):
    english, german = "The soup was good.", "Das Essen war kalt und die Bedienung unfreundlich."
    assert [each.readable for each in model.explain_many([english, german])] == [True, False]
    assert model.explain(english, without=[(0, 17)]).readable
    assert not model.explain(german, without=[(0, 3)]).readable


def test_a_mended_slip_keeps_its_place_when_words_are_struck(model, tmp_path):
    stored = replace(checkpoint.read(model.path), tokenizer=text.settings())
    checkpoint.save(stored, tmp_path / "new.safetensors")
    new = han.load(tmp_path / "new.safetensors")
    for without in ([], [(0, 3)]):
        result = new.explain("The soup was lovley.", without=without)
        assert {w.text: w.read_as for w, _ in result.words() if w.read_as} == {"lovley": "lovely"}
        spelled = new.explain("The soup was lovely.", without=without)
        assert result.probabilities == spelled.probabilities


def test_weights_that_overflow_are_refused_and_not_shown_as_nan(make_checkpoint):
    def inflate(tensors):
        tensors["sentence.context"][:] = 3e38
        tensors["sentence.projection.bias"][:] = 100

    huge = han.load(make_checkpoint("huge", change=inflate))
    for call in (
        huge.explain,
        huge.trace,
        huge.effects,
        partial(huge.effects, label="1", method="gradients"),
    ):
        with pytest.raises(han.HanError, match="overflow"):
            call(REVIEW)


def test_the_embedding_cannot_be_written_into(model):
    assert model.han.embedding == approx(checkpoint.read(model.path).tensors["embedding.weight"])
    with pytest.raises(ValueError, match="read-only"):
        model.han.embedding[0] = 0


def test_the_cache_holds_a_whole_run_of_snapshots(tmp_path):
    paths = [shutil.copy(TINY, tmp_path / f"{at}.safetensors") for at in range(12)]
    loaded = list(map(han.load, paths))
    assert all(han.load(path) is model for path, model in zip(paths, loaded, strict=True))


@pytest.mark.parametrize("wrapped", [False, True])
def test_every_call_reads_the_review_alone_unless_it_is_verbatim(wrapped):
    yelp, review = han.load("yelp"), "The soup was cold, but the staff were lovely."
    model = han.wrap(partial(yelp.predict_proba, verbatim=True), yelp.labels) if wrapped else yelp
    page = f"2.0 out of 5 stars\n{review}\nHelpful 0\nThanks 0\nLove this 0"

    def answers(text, **how):
        flip = model.flip(text, target="rating", **how)
        return [
            model.explain(text, **how).rating,
            model.explain_many([text], **how)[0].rating,
            model.predict_proba([text], **how)[0, 0],
            model.breakdown(text, **how).total,
            model.effects(text, "1", **how).sentences[0],
            model.deletion_curves(text, [], "1", **how).probabilities["random"][0],
            flip and flip.probability,
        ]

    alone = answers(review)
    assert answers(page) == approx(alone, abs=1e-5)
    assert all(a != approx(b) for a, b in zip(answers(page, verbatim=True), alone, strict=True))
    result = model.explain(page)
    assert ({each.reason for each in result.skipped}, result.printed_score.value) == ({"page"}, 2)
    assert model.explain(page, verbatim=True).skipped == ()

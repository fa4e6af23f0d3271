import json
import shutil
import sys
from contextvars import Context

import numpy as np
import pytest
import torch
from pytest import approx
from safetensors.torch import load_file

import han
from han.progress import PAUSE
from tests.tiny_transformer import save_transformer

TEXT = "The soup was not good. Lovely staff!"
LONG = "The soup was good. " * 4 + "Bad lovely staff. Not good!"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_transformer(tmp_path_factory.mktemp("hf") / "tiny")


@pytest.fixture(scope="module")
def tiny(folder):
    return han.load(f"hf:{folder}")


def test_probabilities_are_the_pipelines(folder, tiny):
    from transformers import pipeline

    texts = [TEXT, "bad", LONG, "  Zzz 👍\n"]
    rows = pipeline("text-classification", str(folder), top_k=None, truncation=True)(texts)
    expected = [{each["label"]: each["score"] for each in row} for row in rows]
    for result, row, text in zip(tiny.explain_many(texts), expected, texts, strict=True):
        assert result.probabilities == approx(row, abs=1e-5)
        assert tiny.breakdown(text).total == approx(row["POSITIVE"], abs=1e-5)
    assert (tiny.name, tiny.labels) == ("tiny", ("NEGATIVE", "POSITIVE"))
    assert han.load(f"hf:{folder}") is tiny


def test_it_can_be_stopped_between_two_layers_and_then_still_answers(tiny):
    before, turns = tiny.explain(TEXT).probabilities, dict.fromkeys(range(10))

    def stopped_midway():
        PAUSE.set(turns.popitem)
        tiny.explain(TEXT)

    with pytest.raises(KeyError):
        Context().run(stopped_midway)
    assert tiny.explain(TEXT).probabilities == before


def test_attention_is_the_rollout_of_the_first_token_summed_by_word(tiny):
    inputs = tiny.model.tokenizer(TEXT, return_tensors="pt")
    rollout = torch.eye(inputs["input_ids"].shape[1])
    for layer in tiny.model.network(**inputs, output_attentions=True).attentions:
        rollout = (layer[0].mean(0) + torch.eye(len(rollout))) / 2 @ rollout
    words = np.add.reduceat(rollout[0, 1:-1].numpy(), [0, 1, 2, 3, 4, 5, 6, 8, 9])
    result = tiny.explain(TEXT)
    assert result.shades == approx(words / words.sum(), abs=1e-6)
    assert result.attention_method == "attention rollout"
    assert tiny.explain(TEXT, without=[(0, 8)]).shades.nonzero()[0].tolist() == [*range(2, 9)]


def test_a_text_reads_the_same_beside_longer_and_shorter_ones(tiny):
    texts = [TEXT, "bad", LONG, "Not good!"]
    for together, alone in zip(tiny.explain_many(texts), map(tiny.explain, texts), strict=True):
        assert together.probabilities == approx(alone.probabilities, abs=1e-5)
        assert together.shades == approx(alone.shades, abs=1e-5)


def test_a_text_that_it_has_no_tokens_for_is_unreadable(tiny):
    results = tiny.explain_many([TEXT, "房间很干净", "\ufffd", "good soup \ud83d"])
    assert [each.readable for each in results] == [True, False, False, True]
    with pytest.raises(han.HanError, match="no token"):
        tiny.effects("\ufffd", method="gradients")


def test_gradients_hold_their_sum(tiny):
    found = tiny.effects(TEXT, target="rating", method="gradients")
    assert found.baseline == approx(0.5, abs=0.02)
    assert found.baseline + sum(found.sentences) == approx(tiny.explain(TEXT).rating, abs=0.02)


def test_what_lies_past_the_window_is_named_and_no_strike_brings_it_in(tiny):
    result, cut_at = tiny.explain(LONG), LONG.index("ly staff")
    assert (result.cut_at, tiny.explain(TEXT).cut_at) == (cut_at, None)
    struck = tiny.explain(LONG, without=[(0, 18)])
    assert struck.probabilities == approx(tiny.explain(LONG[19:cut_at]).probabilities)
    assert tiny.breakdown(LONG).phrases[-1].text == "Bad lovely"
    unread = result.spans[:, 0] >= cut_at
    assert not result.shades[unread].any()
    for method in ("leave-one-out", "gradients", "shapley"):
        effects = tiny.effects(LONG, method=method, samples=2)
        assert (result.with_effects(effects).flat_effects.words == 0).tolist() == unread.tolist()
    curves = tiny.deletion_curves(LONG, ["attention", effects])
    assert curves.removed[-1] == (~unread).sum() // 2


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"kind": "BertForMaskedLM"}, "not a classifier, but a BertForMaskedLM"),
        ({"id2label": {0: "score"}}, "gives a score"),
        ({"problem_type": "multi_label_classification"}, "several labels"),
    ],
)
def test_a_model_that_is_no_classifier_is_refused(tmp_path, settings, cause):
    with pytest.raises(han.HanError, match=cause):
        han.load(f"hf:{save_transformer(tmp_path, **settings)}")


def test_a_pickle_is_never_opened(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "pickled")
    torch.save(load_file(copy / "model.safetensors"), copy / "pytorch_model.bin")
    (copy / "model.safetensors").unlink()
    with pytest.raises(han.HanError, match="must have safetensors"):
        han.load(f"hf:{copy}")


def test_a_models_own_code_is_never_run(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "custom")
    (copy / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (copy / "config.json").write_text(json.dumps(config))
    with pytest.raises(han.HanError, match="no code of its own"):
        han.load(f"hf:{copy}")
    assert not (tmp_path / "ran").exists()


def test_no_network_and_a_missing_extra_are_named(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(han.HanError, match=r"hf:nobody/nothing.*the network"):
        han.load("hf:nobody/nothing")
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(han.HanError, match=r"han\[transformers\]"):
        han.load("hf:nobody/nothing")

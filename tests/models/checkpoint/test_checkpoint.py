import json
import pickle
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from pytest import approx
from safetensors import safe_open
from safetensors.numpy import save_file
from safetensors.torch import save_file as save_torch

import han
from han import locations
from han.models import checkpoint
from tests.cases import FORMATS, TINY


def rewritten(path, metadata=None, tensors=None):
    with safe_open(TINY, "np") as file:
        header = json.loads(file.metadata()["han"]) | (metadata or {})
    save_file(checkpoint.read(TINY).tensors | (tensors or {}), path, {"han": json.dumps(header)})


def holds(new, old):
    """Whether `new` is `old` with nothing but added keys."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


DAMAGE = {
    "no checkpoint": lambda path: None,
    "truncated": lambda path: path.write_bytes(TINY.read_bytes()[:-50]),
    "truncated or": lambda path: path.write_bytes(b""),
    "a pickle": lambda path: path.write_bytes(pickle.dumps({"weights": [1, 2, 3]})),
    "is a pickle": lambda path: torch.save({"weights": torch.ones(2)}, path),
    "not a safetensors": lambda path: path.write_text("version https://git-lfs"),
    "another kind": lambda path: save_file({"weight": np.ones(2)}, path),
    "NaN": lambda path: rewritten(path, tensors={"output.bias": np.full(5, np.nan, np.float32)}),
    "shape": lambda path: rewritten(path, tensors={"output.bias": np.ones(4, np.float32)}),
    "format version 2": lambda path: rewritten(path, {"format_version": 2}),
    "tokenizer version 3": lambda path: rewritten(path, {"tokenizer": {"version": 3}}),
    "nested too deeply": lambda path: rewritten(
        path, {"card": json.loads('{"a":' * 200 + "1" + "}" * 200)}
    ),
    "lacks 'starters'": lambda path: rewritten(
        path, {"tokenizer": {"version": 1, "punkt": {"abbreviations": [], "collocations": []}}}
    ),
    "vocabulary": lambda path: rewritten(path, {"vocabulary": ["a"]}),
    "Expected `str`": lambda path: rewritten(path, {"label_names": [1, 2, 3, 4, 5]}),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, cause):
    DAMAGE[cause](tmp_path / "bad.safetensors")
    with pytest.raises(han.HanError, match=cause):
        han.load(tmp_path / "bad.safetensors")


def test_saving_again_gives_the_same_bytes(tmp_path):
    checkpoint.save(checkpoint.read(TINY), tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == TINY.read_bytes()


def test_weights_in_fortran_order_are_saved_as_they_read(tmp_path):
    stored = checkpoint.read(TINY)
    tensors = {name: np.asfortranarray(each) for name, each in stored.tensors.items()}
    checkpoint.save(replace(stored, tensors=tensors), tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == TINY.read_bytes()


def test_a_bfloat16_file_is_told_to_convert_and_not_called_damaged(tmp_path):
    with safe_open(TINY, "pt") as file:
        tensors = {name: file.get_tensor(name).bfloat16() for name in file.offset_keys()}
        save_torch(tensors, tmp_path / "half.safetensors", file.metadata())
    with pytest.raises(han.HanError, match=r"^half.safetensors stores \S+ as bfloat16.*Convert"):
        han.load(tmp_path / "half.safetensors")


def test_metadata_is_read_without_the_weights(tmp_path):
    DAMAGE["NaN"](tmp_path / "a")
    whole = vars(checkpoint.read(TINY))
    assert vars(checkpoint.read_metadata(tmp_path / "a")) | {"tensors": whole["tensors"]} == whole
    DAMAGE["truncated"](tmp_path / "b")
    with pytest.raises(han.HanError, match="truncated"):
        checkpoint.read_metadata(tmp_path / "b")


def test_listing_survives_bad_files_odd_cards_and_the_loss_of_yelp(tmp_path, monkeypatch, run):
    monkeypatch.setattr(locations, "CHECKPOINTS", tmp_path)
    (tmp_path / "aa-broken.safetensors").write_text("no")
    rewritten(tmp_path / "amazon.safetensors", {"card": {"test": "high", "later": 1}})
    (tmp_path / "more").mkdir()
    monkeypatch.setenv(
        "HAN_CHECKPOINTS", str(shutil.copy(TINY, tmp_path / "more/amazon.safetensors"))
    )
    assert list(checkpoint.available()) == ["amazon", "aa-broken", "amazon-2"]
    assert han.load().name == "amazon"
    code, out, err = run("list")
    assert (code, "amazon-2" in out, "not measured" in out, "aa-broken" in err) == (
        0,
        True,
        True,
        True,
    )


def test_version_1_checkpoint_still_gives_its_version_1_export():
    stored = json.loads((FORMATS / "explanation-v1.json").read_text())
    before = han.Explanation.from_dict(stored)
    assert holds(before.to_dict() | {"format_version": 1}, stored)
    spans = [(word["start"], word["end"]) for row in stored["struck"] for word in row]
    now = han.load(TINY).explain(before.text, without=spans)
    assert now.probabilities == approx(before.probabilities, abs=1e-5)
    assert [(w.start, w.end, w.id) for w, _ in now.words()] == [
        (w.start, w.end, w.id) for w, _ in before.words()
    ]
    assert [shade for _, shade in now.words()] == approx(
        [shade for _, shade in before.words()], abs=1e-5
    )


def test_a_checkpoint_of_tokenizer_2_still_gives_its_export():
    before = han.from_json((FORMATS / "tokenizer-v2.json").read_bytes())
    now = han.load(FORMATS / "tokenizer-v2.safetensors").explain(before.text)
    assert now.probabilities == approx(before.probabilities, abs=1e-5)
    for field in ("edges", "sentence_ends", "ids"):
        assert list(getattr(now, field)) == list(getattr(before, field))


def test_version_1_comparison_opens():
    stored = json.loads((FORMATS / "comparison-v1.json").read_text())
    comparison = han.Comparison.from_dict(stored)
    for each, old in zip(comparison.explanations, stored["explanations"], strict=True):
        assert holds(each.to_dict() | {"format_version": 1}, old)
    assert han.Comparison.from_dict(stored["explanations"]) == comparison

import os
from dataclasses import replace

import pytest
from pytest import approx

import han
from han.app.lab import snapshots
from han.models import checkpoint
from tests.cases import REVIEW, SAMPLE


def reading_of(text, *struck):
    return lambda model: model.explain(text, without=struck)


def snapshot(source, path, seen, **card):
    checkpoint.save(replace(checkpoint.read(source), card={"reviews_seen": seen, **card}), path)
    return path


def test_a_run_is_found_from_any_of_its_files_and_starts_untrained(run, tmp_path):
    out = tmp_path / "v2[a].safetensors"
    sizes = ["--embedding", 8, "--word-hidden", 4, "--sentence-hidden", 4, "--attention", 4]
    assert run("train", SAMPLE, "-o", out, "--snapshots", "--epochs", 2, *sizes)[0] == 0
    found = snapshots.run_of(out)
    assert found == snapshots.run_of(found.snapshots[0])
    assert set(found.snapshots.values()) == set(tmp_path.glob("*-*.safetensors"))

    readings = list(snapshots.read_with_each(found, reading_of(REVIEW, (0, 3)), print))
    assert [each.reviews_seen for each in readings] == sorted(found.snapshots)
    for reading, path in zip(readings, found.snapshots.values(), strict=True):
        model = han.load(path)
        assert reading.accuracy == model.card["validation"]["accuracy"]
        assert reading.result == model.explain(REVIEW, without=[(0, 3)])


def test_top_share_is_that_of_the_top_tenth_of_the_words_read(make_checkpoint):
    def flatten(tensors):
        tensors["word.context"] *= 0
        tensors["sentence.context"] *= 0

    run = snapshots.TrainingRun("flat", {0: make_checkpoint("flat", change=flatten)})
    (reading,) = snapshots.read_with_each(
        run, reading_of("bad " * 10 + "good " * 9 + "\n\nsoup", (0, 40)), print
    )
    assert (reading.accuracy, reading.top_share) == (
        None,
        approx(0.5),
    )  # "soup" is half of the review


def test_years_in_names_and_an_earlier_run_are_not_snapshots(model, tmp_path):
    for year in (2014, 2015):
        snapshot(model.path, tmp_path / f"shop-{year}.safetensors", 90_000)
    assert snapshots.run_of(tmp_path / "shop-2015.safetensors") is None
    for seen, size in ((48, 48), (96, 48), (0, 16), (16, 16), (32, 16)):
        path = snapshot(model.path, tmp_path / f"shop-{seen}.safetensors", seen, recipe=size)
        os.utime(path, (0, 1e9 - size))
    assert list(snapshots.run_of(tmp_path / "shop.safetensors").snapshots) == [0, 16, 32]


def test_a_long_run_keeps_its_ends_and_its_doublings(model, tmp_path):
    doublings = [0, *(2**power for power in range(4, 14)), 16_000]
    for seen in [*doublings, 4100, 9000, 15_000]:
        snapshot(model.path, tmp_path / f"long-{seen}.safetensors", seen)
    seen = list(snapshots.run_of(tmp_path / "long.safetensors").snapshots)
    assert seen == approx(doublings, rel=0.11)


def test_a_damaged_snapshot_is_named(model, tmp_path):
    snapshot(model.path, tmp_path / "cut-0.safetensors", 0)
    (tmp_path / "cut-16.safetensors").write_bytes(model.path.read_bytes()[:900])
    with pytest.raises(han.HanError, match="cut-16"):
        snapshots.run_of(tmp_path / "cut.safetensors")


def test_the_bundled_run_is_small_unlisted_and_goes_from_flat_to_sharp():
    run = snapshots.run_of(snapshots.BUNDLED)
    assert sum(file.stat().st_size for file in snapshots.BUNDLED.parent.iterdir()) < 8e6
    assert not set(run.snapshots.values()) & set(checkpoint.available().values())
    text = "I love the colour, but it runs huge and it looks cheap on me, so I am returning it."
    first, *between, last = snapshots.read_with_each(run, reading_of(text), print)
    assert (first.reviews_seen, len(between) >= 5) == (0, True)
    assert last.accuracy > first.accuracy
    assert last.top_share > 1.5 * first.top_share

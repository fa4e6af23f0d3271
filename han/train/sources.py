"""A job's files -> training and validation sets, or a refusal of what can't be learned from."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from tqdm import tqdm

from han import labels
from han.data import Corpus, Note, OptionError, Skipped
from han.display import counted
from han.errors import HanError
from han.models.checkpoint import content_hash
from han.text import Tokenizer
from han.train.job import Job
from han.train.recipe import Recipe
from han.train.tokenized import Tokenized, fingerprint

FEWEST_ROWS = 10
_MOST_HELD_OUT = 10_000
_MOST_GRADES = 21  # 0 to 10 in halves


def say(message: str) -> None:
    tqdm.write(message, file=sys.stderr)


def read_sets(job: Job, tokenizer: Tokenizer) -> tuple[Tokenized, Tokenized, str]:
    """The training set, the validation set, and the name of the label column."""
    paths = filter(None, [job.file, job.valid])
    corpora = [job.reading.open(path, need_labels=True) for path in paths]
    train = tokenize(corpora[0], tokenizer, job.cache)
    check_learnable(train.labels, job.file.name, corpora[0].label_column or "")
    if job.valid:
        valid = tokenize(corpora[1], tokenizer, job.cache)
        if not valid.labels:
            raise HanError(f"{job.valid.name} has no row with both a text and a label.")
    else:
        share = min(0.1, _MOST_HELD_OUT / len(train.labels))
        held = held_out_rows(train.labels, share, job.options.get("seed", Recipe.seed))
        train, valid = train.take(np.flatnonzero(~held)), train.take(np.flatnonzero(held))
    return train, valid, corpora[0].label_column or ""


def tokenize(
    corpus: Corpus, tokenizer: Tokenizer, cache: Path | None, need_labels: bool = True
) -> Tokenized:
    say(corpus.describe())
    saved = None
    if cache and corpus.path.is_file():
        splitting = tokenizer.settings, sorted(tokenizer.known_unspaced)
        reading = astuple(corpus.options), need_labels
        name = fingerprint(content_hash(corpus.path), reading, splitting)
        saved = cache / f"tokens-3-{name}.safetensors"

    broken = Skipped()

    def examples() -> Iterator[tuple[str, str]]:
        for row in tqdm(corpus.rows(), "Reading", unit=" rows", leave=False, disable=None):
            if row.problem:
                broken.add(row, row.problem)
            yield ("", "") if need_labels and not row.label else (row.text, row.label)

    tokenized = _cached(saved) if saved and saved.exists() else None
    if tokenized is None:
        tokenized = Tokenized.of(examples(), tokenizer)
        if saved:
            tokenized.save(saved)
    if tokenized.skipped:
        rows = counted(tokenized.skipped, "row")
        say(f"Skipped {rows}: broken, unlabelled, or with empty or over-long text.")
    for line in broken.lines():
        say(line)
    return tokenized


def _cached(path: Path) -> Tokenized | None:
    try:
        return Tokenized.load(path)
    except (SafetensorError, ValueError):
        say(f"The cache file {path} is damaged, so the texts are read again.")
        return None


def check_learnable(
    typed: Sequence[str], file: str, column: str, fewest: int = FEWEST_ROWS
) -> None:
    """`typed` has the label of each usable row."""
    rows, classes = len(typed), labels.distinct(typed)
    if len(classes) > _MOST_GRADES and all(re.fullmatch(r"-?[\d.,]+", each) for each in classes):
        whole = all(each.lstrip("-").isdigit() for each in classes)
        if not whole or re.search("score|rating|points|percent|stars", column, re.IGNORECASE):
            cause = (
                f'"{column}" in {file} is a continuous score: it has {len(classes):,} different '
                "numbers, and each would be a class of its own."
            )
            advice = "Round it to a few grades, or choose another column"
            raise OptionError(Note(cause, advice, "--label-column"))
    if rows < fewest:
        raise HanError(
            f"{file} has too few rows to train on: {rows} with a text and a label. "
            f"Give it at least {fewest}; a useful model needs hundreds."
        )
    if len(classes) < 2:
        raise HanError(
            f"{file} has only one class, {labels.listing(classes)}. "
            "Training needs rows of two or more labels."
        )
    if len(classes) > rows / 2:
        cause = f"{file} has too few rows for its labels: {len(classes):,} labels in {rows:,} rows."
        raise OptionError(Note(cause, "Add rows, or choose another column", "--label-column"))


def held_out_rows(typed: Sequence[str], share: float, seed: int) -> NDArray[np.bool_]:
    """This share of each label's rows. A label with one row keeps it for training."""
    keys = {label: labels.key(label) for label in set(typed)}
    sizes = Counter(keys[label] for label in typed)
    wanted = {key: min(size - 1, max(1, round(share * size))) for key, size in sizes.items()}
    held = np.zeros(len(typed), dtype=bool)
    for row in np.random.default_rng(seed).permutation(len(held)):
        key = keys[typed[row]]
        held[row], wanted[key] = wanted[key] > 0, wanted[key] - 1
    return held

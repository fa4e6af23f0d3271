"""Gather the corpora's short sentences, with those that most need the teacher first.

    python -m recipes.sentences DATA OUT.parquet YELP AMAZON IMDB

Each row has a `text`, its `corpus`, the `side` of the review that it stood in (-1 to 1), and the
`students`' log odds for positive. The checkpoint YELP reads Yelp's sentences, and no others.
"""

import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from pyarrow import parquet

import han
from han.text import Tokenizer

REVIEWS = {"yelp": 9_000, "amazon": 4_000, "imdb": 3_000, "clothing": 500}  # of each label, at most
SHARES = {"yelp": 0.36, "amazon": 0.44, "imdb": 0.14, "clothing": 0.06}  # of the teacher's time
SIDES = {"negative": -1, "positive": 1, "1": -1, "2": -0.6, "4": 0.6, "5": 1}


def sentences(reviews: pd.DataFrame) -> Iterator[tuple[str, float]]:
    tokenizer = Tokenizer()
    for text, label in zip(reviews.text, reviews.label, strict=True):
        split = tokenizer.split(text)
        for first, last in pairwise([0, *split.ends]):
            if 4 <= last - first <= 19:
                yield text[split.edges[2 * first] : split.edges[2 * last - 1]], SIDES[label]


def log_odds(name: str, texts: list[str]) -> np.ndarray:
    """Of the positive side against the negative one."""
    shares = np.array([[*r.probabilities.values()] for r in han.load(name).explain_many(texts)])
    half = shares.shape[1] // 2
    return np.log(shares[:, -half:].sum(axis=1) / shares[:, :half].sum(axis=1))


def gathered(data: Path, corpus: str, students: list[str]) -> pd.DataFrame:
    file = parquet.ParquetFile(data / corpus / "train.parquet")
    reviews = next(file.iter_batches(120_000, columns=["text", "label"])).to_pandas()
    reviews = reviews.astype({"label": str}).query("label in @SIDES")
    found = sentences(reviews.groupby("label").head(REVIEWS[corpus]))
    table = pd.DataFrame(found, columns=["text", "side"]).drop_duplicates("text")
    odds = np.array([log_odds(name, list(table.text)) for name in students])
    mean = odds.mean(axis=0)
    # The students are unsure, contradict the stars or contradict each other; and the text is cheap.
    need = abs(table.side) - np.tanh(table.side * mean).clip(-0.3) + odds.std(axis=0).clip(0, 1) / 2
    need += np.random.default_rng(0).gumbel(0, 0.3, len(table)) - table.text.str.len() / 150
    turn = need.groupby(table.side > 0).rank(ascending=False) / SHARES[corpus]
    return table.assign(corpus=corpus, students=mean, turn=turn)


def main(data: Path, output: Path, yelp: str, *others: str) -> None:
    parts = [gathered(data, name, [yelp] if name == "yelp" else [*others]) for name in REVIEWS]
    pd.concat(parts).sort_values("turn").drop(columns="turn").to_parquet(output, index=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), *sys.argv[3:])

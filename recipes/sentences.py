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

REVIEWS = {"yelp": 40_000, "amazon": 15_000, "imdb": 12_000, "clothing": 2_000}  # of each label
SHARES = {"yelp": 0.36, "amazon": 0.42, "imdb": 0.18, "clothing": 0.04}  # of the teacher's time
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
    reviews = next(file.iter_batches(450_000, columns=["text", "label"])).to_pandas()
    reviews = reviews.astype({"label": str}).query("label in @SIDES")
    found = sentences(reviews.groupby("label").head(REVIEWS[corpus]))
    table = pd.DataFrame(found, columns=["text", "side"]).drop_duplicates("text")
    odds = np.mean([log_odds(name, list(table.text)) for name in students], axis=0)
    return table.assign(corpus=corpus, students=odds)


def by_need(table: pd.DataFrame) -> pd.DataFrame:
    """The teacher has most to add where the students are unsure, split, or just against the stars.

    Where they are surely against the stars, they are nearly always right. Short texts cost less.
    """
    doubt = -abs(table.students * np.sign(table.side) + 0.3) - table.text.str.len() / 150
    need = doubt + np.random.default_rng(0).gumbel(0, 0.3, len(table))
    turn = need.groupby([table.corpus, table.side > 0]).rank(ascending=False)
    return table.iloc[np.argsort((turn / table.corpus.map(SHARES)).to_numpy())]


def main(data: Path, output: Path, yelp: str, *others: str) -> None:
    parts = [gathered(data, name, [yelp] if name == "yelp" else [*others]) for name in REVIEWS]
    by_need(pd.concat(parts, ignore_index=True)).to_parquet(output, index=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), *sys.argv[3:])

"""Make a file for `han train --mix` on Chinese: parts of reviews, as two unlike teachers read them.

    python -m recipes.chinese DATA CHECKPOINT OUT.parquet

One teacher is the checkpoint, and the other a logistic regression on runs of 1 to 3 characters.
"""

import re
import sys
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline

import han

PARTS = 90_000
_CLAUSE = re.compile(r"\w[^，。！？；,.!?;]*[，。！？；,.!?;]*")


def parts(texts: list[str], chance: Random) -> list[str]:
    """A few clauses of one review, and half the time some of another's, which may disagree."""
    split = [clauses for text in texts if (clauses := _CLAUSE.findall(text))]

    def run() -> str:
        clauses = chance.choice(split)
        first = chance.randrange(len(clauses))
        return "".join(clauses[first : first + chance.randint(1, 3)])[:60]

    return [run() + (run() if chance.random() < 0.5 else "") for _ in range(PARTS)]


def linear(train: pd.DataFrame) -> Pipeline:
    terms = TfidfVectorizer(analyzer="char", ngram_range=(1, 3), min_df=2, sublinear_tf=True)
    return make_pipeline(terms, LogisticRegression(C=15, solver="liblinear")).fit(*train.T.values)


def odds(model: han.Classifier, texts: list[str]) -> np.ndarray:
    """The log of positive over negative."""
    shares = np.log([list(each.probabilities.values()) for each in model.explain_many(texts)])
    return np.asarray(shares[:, 1] - shares[:, 0])


def main(data: Path, checkpoint: Path, output: Path) -> None:
    train = pd.read_parquet(data / "chinese/train.parquet", columns=["text", "label"])
    texts = parts(list(train.text), Random(0))
    both = odds(han.load(checkpoint), texts) + linear(train).decision_function(texts)
    positive = 1 / (1 + np.exp(-both / 2))
    columns = {"probability_negative": 1 - positive, "probability_positive": positive}
    pd.DataFrame(columns).assign(text=texts).to_parquet(output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

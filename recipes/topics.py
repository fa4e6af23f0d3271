"""Make a file for `han train --mix` on topics: texts, sentences and words, as a teacher reads them.

    python -m recipes.topics DATA VECTORS.txt OUT.parquet MINILM_ALONE.parquet

The teacher joins a logistic regression on MiniLM's embeddings with naive Bayes on the words. Both
are fitted on the training file alone.
"""

import sys
from itertools import islice, pairwise
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from han.text import Tokenizer
from recipes.grammar import sections
from recipes.vectors import embed

SENTENCES, WORDS = 26_000, 42_000


def sentences(text: str, tokenizer: Tokenizer) -> list[str]:
    words, _, ends, _ = tokenizer.split(text)
    return [" ".join(words[start:end]) for start, end in pairwise([0, *ends])]


def fragments(texts: list[str], vectors: Path) -> list[str]:
    """Every opening question, a sample of the other sentences, and single words."""
    tokenizer = Tokenizer()
    split = [sentences(text, tokenizer) for text in texts]
    others = [each for found in split for each in found[1:] if 25 < len(each) < 160]
    with vectors.open(encoding="utf-8") as file:
        words = [line.partition(" ")[0] for line in islice(file, 1, WORDS)]
    questions = [found[0] for found in split if len(found) > 1]
    return [*questions, *Random(0).sample(others, SENTENCES), *filter(str.isalpha, words)]


def main(data: Path, vectors: Path, output: Path, alone: Path) -> None:
    train = pd.read_parquet(data / "topics/train.parquet")
    written = [(text, topic) for topic, lines in sections("questions.txt") for text in lines]
    labelled = pd.concat([train, pd.DataFrame(written, columns=["text", "label"])])
    texts = [*labelled.text, *fragments(list(train.text), vectors)]
    table = embed(texts)
    teacher = LogisticRegression(C=2, max_iter=500).fit(table[: len(train)], train.label)
    counter = make_pipeline(
        TfidfVectorizer(sublinear_tf=True, stop_words="english"), MultinomialNB(alpha=0.1)
    ).fit(train.text, train.label)
    read, asked = teacher.predict_proba(table), slice(len(train), len(labelled))
    for path, odds in ((output, read**0.75 * counter.predict_proba(texts) ** 0.4), (alone, read)):
        shares = odds / odds.sum(axis=1, keepdims=True)
        shares[asked] = (shares[asked] + (np.c_[labelled.label[asked]] == teacher.classes_)) / 2
        columns = pd.DataFrame(shares, columns=teacher.classes_).add_prefix("probability_")
        columns.assign(text=texts).to_parquet(path)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

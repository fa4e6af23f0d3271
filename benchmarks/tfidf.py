"""The linear baseline: TF-IDF of terms, and a linear SVM tuned on VALID.

python -m benchmarks.tfidf TRAIN VALID TEST [bigrams|words|characters]
"""

import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from han.data import open_corpus
from han.evaluation.metrics import wilson_interval
from han.models.checkpoint.card import accuracy_in_words

TERMS = {
    "bigrams": {"ngram_range": (1, 2), "min_df": 3},
    "words": {},
    "characters": {"analyzer": "char", "ngram_range": (1, 3), "min_df": 3},
}


def read(path: str) -> tuple[list[str], list[str]]:
    rows = list(open_corpus(Path(path), need_labels=True).rows())
    return [row.text for row in rows], [row.label for row in rows]


def main(train_path: str, valid_path: str, test_path: str, terms: str = "bigrams") -> None:
    train, valid, test = map(read, (train_path, valid_path, test_path))
    words = TfidfVectorizer(sublinear_tf=True, **TERMS[terms])
    features, held = words.fit_transform(train[0]), words.transform(valid[0])
    models = (LinearSVC(C=c, random_state=0).fit(features, train[1]) for c in (0.1, 0.3, 1))
    best = max(models, key=lambda model: model.score(held, valid[1]))
    accuracy, count = best.score(words.transform(test[0]), test[1]), len(test[1])
    scores = {"accuracy": accuracy, "interval": wilson_interval(round(accuracy * count), count)}
    print(f"C={best.C}: test accuracy {accuracy_in_words(scores)} on {count:,} reviews")


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    main(*sys.argv[1:])

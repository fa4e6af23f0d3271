"""The model to beat: a linear SVM on TF-IDF, tuned by cross-validation on the training rows."""

import warnings

import numpy as np

from han.network.documents import Integers
from han.train.tokenized import Tokenized

MOST_WORDS = 10_000_000  # in the training rows; more would take gigabytes
_FEW_WORDS = 300_000  # with more, one split tunes as well as five, and the rarest terms can go
_MOST_WEIGHTS = 20_000_000


def tfidf_predictions(train: Tokenized, classes: Integers, valid: Tokenized) -> Integers | None:
    """A class for each row of `valid`, or None if the corpus is too large."""
    if len(train.documents.ids) > MOST_WORDS:
        return None
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.model_selection import GridSearchCV, KFold
    from sklearn.preprocessing import normalize
    from sklearn.svm import LinearSVC

    few = len(train.documents.ids) <= _FEW_WORDS
    vectorizer = TfidfVectorizer(
        token_pattern=r"\S+",
        ngram_range=(1, 2),
        sublinear_tf=True,
        min_df=1 if few else 2,
        max_features=_MOST_WEIGHTS // (int(classes.max()) + 1),
    )
    features, held_out = (
        vectorizer.fit_transform(train.texts()),
        vectorizer.transform(valid.texts()),
    )
    pairs = np.array([" " in term for term in vectorizer.get_feature_names_out()])
    splits = list(KFold(5, shuffle=True, random_state=0).split(classes))[: 5 if few else 1]

    def tuned(terms: Integers) -> tuple[float, Integers]:
        search = GridSearchCV(LinearSVC(random_state=0), {"C": [0.3, 1, 10]}, cv=splits)
        search.fit(normalize(features[:, terms]), classes)
        return search.best_score_, search.predict(normalize(held_out[:, terms]))

    with warnings.catch_warnings(action="ignore"):  # a fold of a tiny file may lack a label
        results = [tuned(np.flatnonzero(~pairs)), tuned(np.arange(len(pairs)))]
    return max(results, key=lambda result: result[0])[1]

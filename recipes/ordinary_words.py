"""Make assets/ordinary.txt, which tells a review's title from a name or a page's label.

python -m recipes.ordinary_words OUT.txt TRAIN.parquet...

A word is ordinary if reviewers mostly write it in lower case inside a sentence. It gives a verdict
if it often follows "very" and its like, or if a linear model of some corpus's ratings gives it a
large weight.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge

ROWS = 150_000  # of each corpus
FEWEST = 8  # uses in lower case
FIRST_WORDS = 40  # a review's opening holds its verdict, and little else
WEIGHT = 0.1
GRADED = re.compile(
    r"\b(?:very|too|super|extremely|quite|pretty|somewhat|most) ([a-z]+)"
)  # standard deviations of the rating
INSIDE = re.compile(r"(?<=[a-z,] )[A-Za-z][a-z]+\b(?!')")
HEADER = """\
# Words that reviewers mostly write in lower case, so they are no names. Made by
# recipes/ordinary_words.py. Those after the blank line give a verdict.
"""


def verdict_words(texts: list[str], labels: list) -> set[str]:
    ratings = np.unique(labels, return_inverse=True)[1]
    ratings = (ratings - ratings.mean()) / ratings.std()
    counter = CountVectorizer(binary=True, token_pattern="[a-z]{2,}", min_df=FEWEST)
    holds = counter.fit_transform(" ".join(text.split()[:FIRST_WORDS]) for text in texts)
    weights = Ridge(alpha=150).fit(holds.astype(float), ratings).coef_
    return set(counter.get_feature_names_out()[np.abs(weights) > WEIGHT])


def main(output: Path, corpora: list[Path]) -> None:
    uses: Counter[str] = Counter()
    graded: Counter[str] = Counter()
    verdicts: set[str] = set()
    for corpus in corpora:
        rows = next(pq.ParquetFile(corpus).iter_batches(ROWS)).to_pydict()
        for text in rows["text"]:
            uses.update(INSIDE.findall(text))
            graded.update(GRADED.findall(text))
        verdicts |= verdict_words(rows["text"], rows["label"])
    ordinary = {
        word
        for word, count in uses.items()
        if word.islower() and count >= max(FEWEST, 1.5 * uses[word.title()])
    }
    verdicts |= {word for word, count in graded.items() if count >= max(2, uses[word] / 100)}
    parts = ("\n".join(sorted(words)) for words in (ordinary - verdicts, ordinary & verdicts))
    output.write_text(HEADER + "\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), list(map(Path, sys.argv[2:])))

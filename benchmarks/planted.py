"""Plants complaints in real reviews, and scores the report's themes against them.

    python -m benchmarks.planted clothing/train.parquet [-c NAME] [--set development|unseen]

Each trial puts three complaints in 1 to 2% of 3,000 reviews, as a sentence among their own. A
complaint is found if one of the first 15 themes has an F1 of 0.7 over the rows that it was put in.
"""

import argparse
import json
import random
import re
from itertools import islice
from pathlib import Path

import han
from han.corpus import Row, open_corpus
from han.predictions import batch
from han.themes.clauses import read_clauses
from han.themes.findings import find_themes

REVIEWS, FIRST, ENOUGH = 3000, 15, 0.7
TRIALS = json.loads(Path(__file__).with_name("complaints.json").read_text("utf-8"))


def plant(texts, complaints, seed):
    """The reviews with the complaints in them, and each complaint's rows."""
    dice = random.Random(seed)
    texts = dice.sample(texts, REVIEWS)
    free, planted = iter(dice.sample(range(REVIEWS), REVIEWS)), {}
    for name, wordings in complaints.items():
        planted[name] = set(islice(free, dice.randint(REVIEWS // 100, REVIEWS // 50)))
        for row in sorted(planted[name]):
            sentences = re.split(r"(?<=[.!?]) ", texts[row].strip())
            sentences[-1] += "." * sentences[-1][-1].isalnum()
            sentences.insert(dice.randint(0, len(sentences)), dice.choice(wordings))
            texts[row] = " ".join(sentences)
    return [Row("", [text], text, "", "") for text in texts], planted


def best_match(themes, rows):
    """F1, the theme's place from 1, and its name."""
    return max(
        (2 * len(rows & set(theme.rows)) / (len(rows) + len(theme.rows)), place, theme.name)
        for place, theme in enumerate(themes[:FIRST], 1)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("-c", "--checkpoint")
    parser.add_argument("--set", choices=TRIALS, default="unseen")
    options = parser.parse_args()
    model = han.load(options.checkpoint)
    texts = [row.text for row in open_corpus(options.file, "text").rows() if row.text.strip()]
    scores = []
    for complaints in TRIALS[options.set]:
        rows, planted = plant(texts, complaints, seed=" ".join(complaints))
        themes = find_themes(read_clauses(model, batch.chunks(rows))).complaints
        for name, where in planted.items():
            score, place, theme = best_match(themes, where)
            scores.append(score)
            print(f"{name:14} {len(where)} rows  F1 {score:.2f}  theme {place:2}: {theme}")
    found = sum(score >= ENOUGH for score in scores)
    print(f"{model.name}: {found} of {len(scores)} found, mean F1 {sum(scores) / len(scores):.2f}")


if __name__ == "__main__":
    main()

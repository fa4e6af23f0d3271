"""Plants complaints in real reviews, and scores the report's themes against them.

    python -m benchmarks.planted clothing/train.parquet [-c NAME] [--set fresh] [--encoder off]

Each trial puts three complaints in 1 to 2% of 3,000 reviews, as a sentence among their own. Each
is scored by the best F1 over its rows among the first 50 themes, and by the F1 of a theme that is
defined by its first two wordings.
"""

import argparse
import json
import random
import re
from itertools import islice
from pathlib import Path
from statistics import mean

import han
from han.data import Row, open_corpus
from han.report.themes.analysis import analyse
from han.report.themes.clauses import read_clauses
from han.report.themes.definitions import TRACKED, define
from han.report.themes.findings import find_themes

FIRST = 50
TRIALS = json.loads(Path(__file__).with_name("complaints.json").read_text("utf-8"))


def with_sentence(text, wordings, dice):
    sentences = re.split(r"(?<=[.!?]) ", text.strip())
    sentences[-1] += "." * sentences[-1][-1].isalnum()
    sentences.insert(dice.randint(0, len(sentences)), dice.choice(wordings))
    return " ".join(sentences)


def plant(texts, complaints, reviews):
    """The reviews with the complaints in them, and each complaint's rows."""
    dice = random.Random(" ".join(complaints))
    texts = dice.sample(texts, reviews)
    free, planted = iter(dice.sample(range(reviews), reviews)), {}
    for name, wordings in complaints.items():
        size = dice.randint(max(reviews // 100, 3), max(reviews // 50, 3))
        planted[name] = set(islice(free, size))
        for row in sorted(planted[name]):
            texts[row] = with_sentence(texts[row], wordings, dice)
    return [Row("", [text], text, "") for text in texts], planted


def f1(theme, rows):
    return 2 * len(rows & set(theme.rows)) / (len(rows) + theme.count)


def trial(analysis, complaints, planted):
    """For each complaint, its F1 when it is found and when it is defined."""
    defined = tuple(define(name, wordings[:2]) for name, wordings in complaints.items())
    findings = find_themes(analysis, defined, top=FIRST)
    listed = list(enumerate(findings.listed("complaints"), 1))
    for theme, (name, rows) in zip(findings.shown(TRACKED), planted.items(), strict=True):
        scored = ((f1(each, rows), place, each.name) for place, each in listed)
        found, place, best = max(scored, default=(0, 0, "none"))
        print(f"{name:16} defined {f1(theme, rows):.2f}  found {found:.2f}  {place:2}: {best}")
        yield found, f1(theme, rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("-c", "--checkpoint")
    parser.add_argument("--set", choices=TRIALS, default="fresh")
    parser.add_argument("--encoder")
    parser.add_argument("--reviews", type=int, default=3000)
    parser.add_argument("--trials", type=int)
    options = parser.parse_args()
    model = han.load(options.checkpoint)
    texts = [row.text for row in open_corpus(options.file, "text").rows() if row.text.strip()]
    scores = []
    for complaints in TRIALS[options.set][: options.trials]:
        rows, planted = plant(texts, complaints, options.reviews)
        analysis = analyse(read_clauses(model, rows), options.encoder)
        scores += trial(analysis, complaints, planted)
    found, defined = map(mean, zip(*scores, strict=True))
    print(f"{model.name}, {len(scores)} complaints: F1 {found:.2f} found, {defined:.2f} defined")


if __name__ == "__main__":
    main()

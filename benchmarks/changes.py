"""Whether the report's comparisons can be trusted, and how many angry reviews it covers.

    python -m benchmarks.changes clothing/train.parquet [-c NAME] [--reviews 2000] [--set fresh]

- Saved themes are opened on the file that they came from, and on as many other reviews.
- One file is split at random, many times: any change that is marked is false.
- Complaints are planted in 1% of one half and 4% of the other: each should be marked as risen.
"""

import argparse
import random
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

import han
from benchmarks.planted import TRIALS, with_sentence
from han.data import open_corpus
from han.report.columns import read_columns
from han.report.contents import Report, Request
from han.report.themes.analysis import analyse
from han.report.themes.clauses import read_clauses

SPLITS = 40


def reporter(model, corpus, rows):
    """A function from the rows of the earlier file, and saved themes, to a report."""
    analysis, columns = analyse(read_clauses(model, rows)), read_columns(corpus, "", rows, (), None)

    def report(earlier=(), themes=()):
        numbers = np.where(np.isin(np.arange(len(rows)), earlier), 0, columns.numbers).tolist()
        split = replace(columns, earlier="earlier" * bool(len(earlier)), numbers=numbers)
        return Report(analysis, split, Request(tuple(themes)))

    return report


def counts(report):
    return {(theme.among, theme.name): theme.count for theme in report.findings.found}


def saved_themes(first, second):
    alone = first()
    print(f"{len(alone.unlisted)} of {alone.angry.sum()} angry reviews are in no listed complaint")
    saved = alone.definitions()
    before, same, other = counts(alone), counts(first((), saved)), counts(second((), saved))
    keys = list(dict.fromkeys(each.key for each in saved))
    equal = sum(before[key] == same[key] for key in keys)
    print(f"{equal} of {len(keys)} saved themes count the same in their own file")
    ratio = sum(map(other.get, keys)) / max(sum(map(before.get, keys)), 1)
    print(f"In as many other reviews, they count {ratio:.2f} times as many")


def false_alarms(both, reviews):
    halves = (np.random.default_rng(at).permutation(reviews)[::2] for at in range(SPLITS))
    marked = sum(any(x.direction for x in both(half).changes.values()) for half in halves)
    print(f"{marked} of {SPLITS} random splits show a change")


def rises(model, corpus, rows, complaints):
    dice, rows, half, planted = random.Random(0), list(rows), len(rows) // 2, {}
    for name, wordings in complaints.items():
        planted[name] = dice.sample(range(half), half // 25)
        for at in planted[name] + dice.sample(range(half, 2 * half), half // 100):
            rows[at] = rows[at]._replace(text=with_sentence(rows[at].text, wordings, dice))
    changes = reporter(model, corpus, rows)(range(half, len(rows))).changes
    for name, rows in planted.items():
        theme = max(changes, key=lambda theme: np.isin(rows, theme.rows).sum())
        held, change = np.isin(rows, theme.rows).mean(), changes[theme]
        shares = f"{change.before:.1%} to {change.after:.1%}, p {change.p:.1g}"
        print(f"{name:16} {held:4.0%} in {theme.name}: {shares}")
        yield held > 0.5 and change.direction > 0


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("-c", "--checkpoint")
    parser.add_argument("--reviews", type=int, default=2000, help="in both files together")
    parser.add_argument("--set", choices=TRIALS, default="fresh")
    parser.add_argument("--trials", type=int)
    options = parser.parse_args()
    model, corpus = han.load(options.checkpoint), open_corpus(options.file, "text")
    rows = list(islice(corpus.rows(), options.reviews))
    half = len(rows) // 2
    saved_themes(reporter(model, corpus, rows[:half]), reporter(model, corpus, rows[half:]))
    false_alarms(reporter(model, corpus, rows), len(rows))
    trials = TRIALS[options.set][: options.trials]
    found = [each for trial in trials for each in rises(model, corpus, rows, trial)]
    print(f"{sum(found)} of {len(found)} planted rises are marked")


if __name__ == "__main__":
    main()

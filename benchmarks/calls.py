"""How many calls to a transformer han, shap and LIME need to reach a given error.

python -m benchmarks.calls REVIEWS [-c hf:NAME] [--texts N] [--phrases N] [--keep FILE.npz]

It needs `pip install shap lime`. All three explain the same phrases of short reviews, and a phrase
that is left out is deleted, so that they ask the same questions. The model reads every subset once,
which gives the exact Shapley values, and each method's calls are then counted against that table.
Time is the method's own, plus its distinct calls at the model's mean time for one.

The error is the root mean square over phrases and seeds, as a share of the true values' own. shap's
text explainer estimates Owen values and LIME a local slope, so neither tends to Shapley's. Each is
therefore also held to its own limit, which is its result with the most calls. shap's orders and its
kernel, which are made for tables, do tend to Shapley's, and are given the phrases as columns.
"""

import argparse
import re
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import shap
from lime.lime_text import LimeTextExplainer

import han
from han.data import open_corpus
from han.explain.breakdown import shapley_values

DISTILBERT = "hf:distilbert/distilbert-base-uncased-finetuned-sst-2-english"
BUDGETS = (50, 70, 100, 140, 200, 280, 400, 560, 800, 1600)
ERRORS, SEEDS = (0.3, 0.2, 0.1), 3

Score = Callable[[np.ndarray], np.ndarray]  # (variants, phrases) -> (variants,)


def on_texts(score: Score, n: int) -> Callable[[list[str]], np.ndarray]:
    """shap and LIME are given a text with one token a phrase: "p0 p1 p2"."""

    def mask(text: str) -> np.ndarray:
        return np.isin(np.arange(n), [int(at) for at in re.findall(r"p(\d+)", text)])

    return lambda texts: score(np.array([mask(text) for text in texts]))


def stand_in(n: int) -> str:
    return " ".join(f"p{at}" for at in range(n))


def by_han(score: Score, n: int, budget: int, seed: int) -> np.ndarray:
    return shapley_values(score, n, min(budget, 2**n), seed)[2]


def by_shap(score: Score, n: int, budget: int, _seed: int) -> np.ndarray:
    explainer = shap.Explainer(on_texts(score, n), shap.maskers.Text(r"\s+"))
    return explainer([stand_in(n)], max_evals=budget, silent=True).values[0]


def by_shap_orders(score: Score, n: int, budget: int, seed: int) -> np.ndarray:
    explainer = shap.PermutationExplainer(lambda rows: score(rows > 0), np.zeros((1, n)), seed=seed)
    return explainer(np.ones((1, n)), max_evals=budget, silent=True).values[0]


def by_shap_kernel(score: Score, n: int, budget: int, seed: int) -> np.ndarray:
    np.random.seed(seed)
    explainer = shap.KernelExplainer(lambda rows: score(rows > 0), np.zeros((1, n)))
    return explainer.shap_values(np.ones(n), nsamples=budget, l1_reg=False, silent=True)


def by_lime(score: Score, n: int, budget: int, seed: int) -> np.ndarray:
    ask = on_texts(score, n)
    found = LimeTextExplainer(random_state=seed).explain_instance(
        stand_in(n), lambda texts: ask(texts)[:, None], (0,), num_features=n, num_samples=budget
    )
    return np.array([dict(found.as_list(0))[f"p{at}"] for at in range(n)])


METHODS = {
    "han": by_han,
    "shap, text": by_shap,
    "shap, orders": by_shap_orders,
    "shap, kernel": by_shap_kernel,
    "LIME": by_lime,
}


def every_subset(model: han.Classifier, text: str, starts: list[int]) -> np.ndarray:
    owners = np.searchsorted(starts, model.explain(text).spans[:, 0], "right") - 1
    subsets = np.arange(2 ** len(starts))[:, None] >> np.arange(len(starts)) & 1
    return model.read_variants(text, subsets[:, owners]) @ model.rating.values


def read(model: han.Classifier, reviews: Path, texts: int, phrases: int) -> dict:
    """The tables of the first short reviews that have so many phrases."""
    yelp, tables, spent = han.load("yelp"), [], 0.0
    for row in open_corpus(reviews).rows():
        found = yelp.breakdown(row.text).phrases if len(row.text.split()) <= 6 * phrases else ()
        if len(found) == phrases:
            start = time.process_time()
            tables.append(every_subset(model, row.text, [each.start for each in found]))
            spent += time.process_time() - start
        if len(tables) == texts:
            break
    return {"tables": np.array(tables), "call_seconds": spent / np.size(tables)}


def trial(method: Callable, table: np.ndarray, n: int, budget: int, seed: int) -> tuple:
    """The values, the distinct calls, and the method's own seconds."""
    asked = set()

    def score(subsets: np.ndarray) -> np.ndarray:
        asked.update(rows := subsets @ (1 << np.arange(n)))
        return table[rows]

    start = time.process_time()
    return method(score, n, budget, seed), len(asked), time.process_time() - start


def report(tables: list[np.ndarray], n: int, call_seconds: float) -> None:
    exact = np.array([trial(by_han, table, n, 2**n, 0)[0] for table in tables])
    for name, method in METHODS.items():
        rows, limit = [], np.array([trial(method, t, n, 2 * BUDGETS[-1], 9)[0] for t in tables])
        for budget in BUDGETS:
            runs = [trial(method, t, n, budget, seed) for seed in range(SEEDS) for t in tables]
            values, calls, own = map(np.array, zip(*runs, strict=True))
            values = values.reshape(SEEDS, len(tables), n)
            errors = [np.sqrt(np.mean((values - x) ** 2) / np.mean(x**2)) for x in (exact, limit)]
            rows.append((calls.mean(), own.mean() + calls.mean() * call_seconds, *errors))
        for title, column in (("Shapley's", 2), ("its own limit", 3)):
            firsts = [next((row for row in rows if row[column] <= most), None) for most in ERRORS]
            cells = [f"{row[0]:.0f} calls, {row[1]:.1f} s" if row else "never" for row in firsts]
            listed = "; ".join(f"{e:.0%}: {cell}" for e, cell in zip(ERRORS, cells, strict=True))
            print(f"{name}, against {title}: {listed}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews", type=Path)
    parser.add_argument("-c", "--checkpoint", default=DISTILBERT)
    parser.add_argument("--texts", type=int, default=4)
    parser.add_argument("--phrases", type=int, default=10)
    parser.add_argument("--keep", type=Path, help="where the tables are kept for the next run")
    options = parser.parse_args()
    if options.keep and options.keep.exists():
        found = dict(np.load(options.keep))
    else:
        found = read(han.load(options.checkpoint), options.reviews, options.texts, options.phrases)
    if options.keep:
        np.savez(options.keep, **found)
    report(list(found["tables"]), options.phrases, float(found["call_seconds"]))


if __name__ == "__main__":
    main()

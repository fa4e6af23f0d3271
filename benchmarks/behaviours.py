"""How often checkpoints are right on short texts of each kind, and when they say "cannot read".

python -m benchmarks.behaviours CHECKPOINT... [--data DATA] [--valid] [--record] [--failures]

A text is right if its side is the likelier; a negated complaint, if the negative side is under 50%;
one with no opinion, if neither side reaches 75%. One and two stars are the negative side, four and
five the positive.

A language model wrote and labelled the .jsonl files. Nothing was trained on them, and only the
valid split of meanings.jsonl is for tuning. No heading of its empty sections is in any training
template's output, and no line of recipes/written/ or turns.txt comes within a cosine of 0.55 of
a sentence here, by MiniLM. With --data, public sentences, titles and the corpus of the
checkpoint's name are scored too.
"""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

import han
from han.display import aligned
from han.models import checkpoint

HERE = Path(__file__).parent
UNSURE_BELOW = 0.75


def sides(result: han.Explanation) -> tuple[float, float]:
    """The probabilities of the negative and the positive side. Three stars are on neither."""
    shares = list(result.probabilities.values())
    half = len(shares) // 2
    return sum(shares[:half]), sum(shares[-half:])


def holds(result: han.Explanation, verdict: str) -> bool:
    if not result.readable:
        return verdict in ("unreadable", "unsure")
    negative, positive = sides(result)
    return {
        "negative": negative > positive,
        "positive": positive > negative,
        "not negative": negative < 0.5,
        "unsure": max(negative, positive) < UNSURE_BELOW,
        "unreadable": False,
    }[verdict]


def read_cases(path: Path) -> pd.DataFrame:
    return pd.DataFrame(map(json.loads, path.read_bytes().splitlines()))


def judged(model: han.Classifier, cases: pd.DataFrame) -> pd.DataFrame:
    return cases.assign(right=list(map(holds, model.explain_many(list(cases.text)), cases.verdict)))


def by_stars(path: Path, column: str) -> pd.DataFrame:
    table = pd.read_parquet(path).dropna(subset=column)
    table = table.assign(text=table[column], stars=table.label.astype(int)).query("stars != 3")
    return table.assign(verdict=["negative" if stars < 3 else "positive" for stars in table.stars])


def refused(model: han.Classifier, texts: Iterable[str]) -> float:
    """The share of the texts that the checkpoint says it cannot read."""
    lookups = [model.han.vocabulary.read(model.tokenizer.split(text)) for text in texts]
    return sum(not lookup.readable for lookup in lookups) / len(lookups)


def language_scores(model: han.Classifier) -> dict[str, float]:
    short = read_cases(HERE / "languages.jsonl")
    english = short.language == "English"
    return {
        "Refused: foreign reviews": refused(model, read_cases(HERE / "foreign.jsonl").text),
        "Refused: a few foreign words": refused(model, short.text[~english]),
        "Refused: dishes and slang": refused(model, short.text[english]),
    }


def public_scores(model: han.Classifier, data: Path) -> dict[str, float]:
    phrases = by_stars(data / "phrases/valid.parquet", "text")
    titles = by_stars(data / "clothing/valid.parquet", "title")
    short = [text for text in [*phrases.text, *titles.text] if len(text.split()) <= 10]
    scores = {
        "Film sentences": judged(model, phrases).right.mean(),
        "Clothing titles": judged(model, titles).groupby("verdict").right.mean().mean(),
        "Refused: short real texts": refused(model, short),
    }
    if (own := data / model.name.partition("-")[0] / "valid.parquet").exists():
        scores["Refused: its own corpus"] = refused(model, pd.read_parquet(own).text[:4000])
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoints", nargs="+")
    parser.add_argument("--data", type=Path, help="a folder with a folder for each corpus")
    parser.add_argument("--valid", action="store_true", help="only the texts that are for tuning")
    parser.add_argument("--record", action="store_true", help="write the kinds into each card")
    parser.add_argument("--failures", action="store_true", help="print the texts that fail")
    options = parser.parse_args()
    columns, meanings = {}, read_cases(HERE / "meanings.jsonl")
    texts = meanings[meanings.split == ("valid" if options.valid else "test")]
    texts = texts.assign(kind="Meaning: " + texts.kind)
    if not options.valid:
        texts = pd.concat([texts, read_cases(HERE / "behaviours.jsonl")])
    for model in map(han.load, options.checkpoints):
        cases = judged(model, texts)
        kinds = cases.groupby("kind", sort=False).right.mean().to_dict()
        columns[model.name] = kinds | {"All but meaning": cases.right[cases.split.isna()].mean()}
        columns[model.name] |= language_scores(model)
        if options.data:
            columns[model.name] |= public_scores(model, options.data)
        if options.failures:
            print(model.name, *cases.text[~cases.right], sep="\n  ")
        if options.record:
            stored = checkpoint.read(model.path)
            stored.card["behaviours"] = kinds
            checkpoint.save(stored, model.path)
    table = pd.DataFrame(columns).map("{:.1%}".format).reset_index(names="")
    print(*aligned([list(table.columns), *table.to_numpy().tolist()]), sep="\n")


if __name__ == "__main__":
    main()

"""Make a file for `han train --mix`: short texts, each with a probability for every label.

    python -m recipes.mix DATA TAUGHT.parquet OUT.parquet [--two-sided] [--reviews] [--gadgets]

Each seed fills the templates anew. Nothing here reads Yelp.
"""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd

from recipes.grammar import Grammar, written
from recipes.held_out import is_held_out

# What a short text with each label says about 1 to 5 stars.
STARS = {
    "0": np.array([0.19, 0.20, 0.22, 0.20, 0.19]),
    "1": np.array([0.76, 0.18, 0.04, 0.01, 0.01]),
    "2": np.array([0.44, 0.41, 0.11, 0.025, 0.015]),
    "let down": np.array([0.14, 0.33, 0.41, 0.09, 0.03]),  # the title of three stars
    "3": np.array([0.09, 0.24, 0.45, 0.16, 0.06]),
    "mild": np.array([0.02, 0.05, 0.27, 0.43, 0.23]),
    "4": np.array([0.015, 0.025, 0.09, 0.40, 0.47]),
    "5": np.array([0.01, 0.01, 0.03, 0.19, 0.76]),
}
TITLE_COPIES = {"1": 7, "2": 6, "3": 3, "4": 1, "5": 1}  # four titles in five are praise
MEDIA = r"(?i)\b(?:movie|film|dvd|book|novel|story|album|cd)s?\b"
TABLETS = r"(?i)kindle|tablet|ipad|nook|android|\bapps?\b"
Rows = Iterator[tuple[str, np.ndarray]]


def leaning(texts: Iterable[str], leans: Iterable[float]) -> Rows:
    """From -1, a plain complaint, through no opinion, to 1."""
    for text, lean in zip(texts, leans, strict=True):
        side = (STARS["4"] + STARS["5"] if lean > 0 else STARS["1"] + STARS["2"]) / 2
        yield text, STARS["0"] + abs(lean) * (side - STARS["0"])


def taught_rows(taught: pd.DataFrame) -> Rows:
    """The teacher has no neutral class, so only its strongest scores count for much."""
    odds = taught.logit * taught.logit.abs() / 20 + 0.5 * taught.side
    return leaning(taught.text, np.tanh(odds / 2))


def plain_views(taught: pd.DataFrame) -> dict[str, list[str]]:
    """Short sentences of one clause, on which the teacher and the review's stars agree."""
    simple = taught[
        (taught.text.str.len() < 60)
        & (taught.corpus != "phrases")
        & ~taught.text.str.contains(r"[,;:?(\"]|\b(?:but|though|however)\b", case=False)
        & (taught.logit * taught.side > 8)
    ]
    return {
        "view+": list(simple.text[simple.side > 0]),
        "view-": list(simple.text[simple.side < 0]),
    }


def written_rows(data: Path, real: dict[str, list[str]], chance: Random) -> Rows:
    """Filled templates, model-written texts, the Treebank's sentences and clothing titles."""
    rows = [*Grammar(real, chance).texts(), *[(text, label) for text, label, _ in written()] * 3]
    phrases = pd.read_parquet(data / "phrases/train.parquet")
    rows += [*zip(phrases.text, phrases.label.astype(str), strict=True)] * 2
    clothing = pd.read_parquet(data / "clothing/train.parquet").dropna(subset="title")
    for title, label in zip(clothing.title, clothing.label.astype(str), strict=True):
        rows += [(title, "let down" if label == "3" else label)] * TITLE_COPIES[label]
    return ((text, STARS[label]) for text, label in rows)


def whole_reviews(data: Path, two_sided: bool) -> Rows:
    """Reviews of clothes. Two sides get fewer, evened out, and those of films and books."""
    table = pd.read_parquet(data / "clothing/train.parquet")
    if two_sided:
        amazon = pd.read_parquet(data / "amazon/train.parquet")
        media = amazon.text.str.contains(MEDIA) & ~amazon.text.str.contains(TABLETS)
        table = pd.concat([table.groupby("label").head(1000), amazon[media]])
    yield from zip(table.text, np.eye(5)[table.label.astype(int) - 1], strict=True)


def gadget_reviews(data: Path) -> Rows:
    """Short ones, up to 3,500 of each star: restaurants teach nothing of batteries and chargers."""
    table = pd.read_parquet(data / "amazon/train.parquet")
    table = table[table.text.str.len() < 500].groupby("label").head(3500)
    yield from zip(table.text, np.eye(5)[table.label.astype(int) - 1], strict=True)


def retyped(text: str, chance: Random) -> str:
    """A closing mark must not give the label away."""
    bare = text.rstrip(".! ")
    if not bare[-1:].isalnum():
        return text
    return bare + chance.choices(["", ".", "!", "...", "!!"], [30, 58, 8, 2, 2])[0]


def for_labels(stars: np.ndarray, count: int) -> np.ndarray:
    """Probabilities of five stars, as they are or as those of two sides."""
    positive = stars @ [0, 0, 0.5, 1, 1]
    return stars if count == 5 else np.stack([1 - positive, positive], axis=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "taught", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--two-sided", action="store_true", help="negative and positive")
    parser.add_argument("--reviews", action="store_true", help="add another corpus's reviews")
    parser.add_argument("--gadgets", action="store_true", help="add some Amazon reviews")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    taught, chance = pd.read_parquet(options.taught), Random(options.seed)
    short = [*written_rows(options.data, plain_views(taught), chance), *taught_rows(taught)]
    rows = [(retyped(text, chance), stars) for text, stars in short if not is_held_out(text)]
    reviews = list(whole_reviews(options.data, options.two_sided)) if options.reviews else []
    reviews += gadget_reviews(options.data) if options.gadgets else []
    texts, stars = zip(*rows, *reviews, strict=True)
    labels = ["negative", "positive"] if options.two_sided else list("12345")
    table = pd.DataFrame(for_labels(np.array(stars), len(labels)), columns=labels)
    table.add_prefix("probability_").assign(text=texts).to_parquet(options.output)


if __name__ == "__main__":
    main()

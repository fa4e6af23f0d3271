"""Make short texts in which one adjective judges a dish that reviewers ordered.

    python -m recipes.yelp.dishes TRAIN.parquet OUT.parquet

Dishes with long names are mostly praised, so without these the name outweighs the adjective.
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from random import Random

import pandas as pd
from pyarrow import parquet

from recipes import held_out
from recipes.mix import STARS, Rows, retyped

ADJECTIVES = {
    "2": """bland burnt chewy cold dry flavorless greasy limp lukewarm mushy oily overcooked
        overpriced rubbery soggy stale tasteless tough undercooked watery""",
    "4": """crispy delicious excellent flaky flavorful fluffy fresh great heavenly juicy lovely
        perfect superb tasty tender wonderful yummy""",
}
_ORDERED = re.compile(r"\b(?:ordered|had|tried|got) the ((?:[a-z]+ ){1,3}?[a-z]+)(?:[.,]| and )")


def dishes(reviews: Iterable[str]) -> Rows:
    found = {dish for text in reviews for dish in _ORDERED.findall(text.lower())}
    held = "".join((held_out.ROOT / name).read_text("utf-8") for name in held_out.FILES).lower()
    chance = Random(0)
    for dish in sorted(found):
        if dish not in held:
            label = chance.choice(list(ADJECTIVES))
            text = f"{chance.choice(ADJECTIVES[label].split())} {dish}"
            yield retyped(text, chance), STARS[label]


def main(source: Path, output: Path) -> None:
    reviews = next(parquet.ParquetFile(source).iter_batches(300_000, columns=["text"]))["text"]
    rows = [(text, *stars) for text, stars in dishes(reviews.to_pylist())]
    columns = ["text", *(f"probability_{stars}" for stars in "12345")]
    pd.DataFrame(rows, columns=columns).to_parquet(output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

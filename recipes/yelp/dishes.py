"""Make short texts in which one adjective judges a dish that reviewers ordered.

    python -m recipes.yelp.dishes TRAIN.parquet OUT.parquet

Dishes with long names are mostly praised, so without these the name outweighs the adjective.
"""

import re
import sys
from pathlib import Path
from random import Random

import pandas as pd
from pyarrow import parquet

from recipes.grammar import HERE
from recipes.mix import HELD_OUT, STARS, retyped

ADJECTIVES = {
    "2": """bland burnt chewy cold dry flavorless greasy limp lukewarm mushy oily overcooked
        overpriced rubbery soggy stale tasteless tough undercooked watery""",
    "4": """crispy delicious excellent flaky flavorful fluffy fresh great heavenly juicy lovely
        perfect superb tasty tender wonderful yummy""",
}
_ORDERED = re.compile(r"\b(?:ordered|had|tried|got) the ((?:[a-z]+ ){1,3}?[a-z]+)(?:[.,]| and )")


def main(source: Path, output: Path) -> None:
    reviews = next(parquet.ParquetFile(source).iter_batches(300_000, columns=["text"]))["text"]
    found = {dish for text in reviews.to_pylist() for dish in _ORDERED.findall(text.lower())}
    held = "".join((HERE.parent / name).read_text("utf-8") for name in HELD_OUT).lower()
    chance, rows = Random(0), []
    for dish in sorted(found):
        if dish not in held:
            label = chance.choice(list(ADJECTIVES))
            text = f"{chance.choice(ADJECTIVES[label].split())} {dish}"
            rows.append((retyped(text, chance), *STARS[label]))
    columns = ["text", *(f"probability_{stars}" for stars in "12345")]
    pd.DataFrame(rows, columns=columns).to_parquet(output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""Write rest.parquet: the part of Yelp's train.parquet that `yelp-early` draws its reviews from.

python -m recipes.yelp_parts FOLDER
"""

import hashlib
import re
import sys
from pathlib import Path

import pandas as pd


def bucket(text: str) -> int:
    """0 to 99, whatever the case, spacing and punctuation."""
    digest = hashlib.sha1(re.sub(rb"[^a-z0-9]", b"", text.encode().lower())).digest()
    return int.from_bytes(digest[6:10], "big") % 100


def main(folder: Path) -> None:
    table = pd.read_parquet(folder / "train.parquet")
    rest = table[table.text.map(bucket) >= 89]
    rest.to_parquet(folder / "rest.parquet", index=False, row_group_size=50_000)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

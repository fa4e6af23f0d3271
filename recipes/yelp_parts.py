"""Cut Yelp's train.parquet into the files that the recipes train on.

python -m recipes.yelp_parts FOLDER

`first` has the hash buckets below 89, and `rest` the others.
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
    first = table.text.map(bucket) < 89
    for name, rows in {"first": first, "rest": ~first}.items():
        table[rows].to_parquet(folder / f"{name}.parquet", index=False, row_group_size=50_000)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

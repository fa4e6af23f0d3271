"""Write what cards.toml says of a checkpoint into its card.

python -m recipes.cards NAME FILE...
"""

import sys
import tomllib
from pathlib import Path
from typing import Any

from han.models import checkpoint


def described(name: str) -> dict[str, Any]:
    written = tomllib.loads(Path(__file__).with_name("cards.toml").read_text("utf-8"))
    card = written["card"][name]
    data = [written["data"][each] for each in card.pop("data")]
    return card | {
        key: " ".join(each[key] for each in data if key in each) for key in ("source", "terms")
    }


def main(name: str, *files: str) -> None:
    for path in map(Path, files):
        stored = checkpoint.read(path)
        stored.card.update(described(name))
        checkpoint.save(stored, path)


if __name__ == "__main__":
    main(*sys.argv[1:])

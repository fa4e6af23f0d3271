"""The last stage of `yelp`, `amazon` and `imdb`: learn what short texts mean, and forget no review.

    python -m recipes.meaning DATA NAME PARENT.safetensors OUT.safetensors

DATA/made has sentences.parquet and flan.jsonl. Only `yelp` reads anything of Yelp's.
"""

import re
import sys
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import torch
from pyarrow import parquet

from han.models import checkpoint
from han.models.checkpoint import Checkpoint
from han.train.machine import tune_process
from han.train.objective import word_information
from recipes import mix
from recipes.held_out import is_held_out
from recipes.quick import kernel
from recipes.quick.data import Labelled, encoded, joined, labelled
from recipes.quick.learn import Recipe, finished, learn, lineage, network_of
from recipes.yelp.dishes import dishes

RECIPE = Recipe(
    passes=1, rate=0.002, embedding_rate=0.012, dropout=0.05, word_dropout=0.06, focus=0.05
)
REVIEWS = {  # how many of each corpus a model reads again, towards its parent's verdicts
    "yelp": {"yelp": 160_000, "amazon": 6_000},
    "amazon": {"amazon": 136_000, "clothing": 8_000},
    "imdb": {"imdb": 46_000, "amazon": 10_000},
}
FILLS = 2  # how often the templates are filled anew
TAUGHT_COPIES = 6
_OFTEN_SARCASTIC = re.compile(
    r"(?:^|[.!?] +)((?:Thanks|Thank you|Gotta love|Nothing like|Nothing says|Way to|Good luck|"
    r"(?:Good|Great|Nice) (?:job|way|if)|(?:Great|Nice|Wow|Awesome|Yay|Perfect|Lovely|Oh),|"
    r"If you (?:like|love|enjoy)|I (?:just )?love (?:how|it when|being|paying)|So glad|What a)"
    r" [^.!?\n]{12,110}[.!])"
)


def read_reviews(path: Path, count: int) -> pd.DataFrame:
    """The first rows, and from the top again if there are too few."""
    batches = parquet.ParquetFile(path).iter_batches(count, columns=["text", "label"])
    table = next(batches).to_pandas()
    return table.iloc[np.arange(count) % len(table)]


def taught_rows(taught: pd.DataFrame) -> mix.Rows:
    """The teacher knows no neutral, and leans to praise on a bare fact. The stars break ties."""
    odds = taught.logit - 0.5 + taught.side
    return mix.leaning(taught.text, np.tanh(odds * odds.abs() / 14))


def real_slots(taught: pd.DataFrame) -> dict[str, list[str]]:
    """Sentences whose side the teacher and the stars agree on, to stand in the templates."""
    plain = ~taught.text.str.contains(r"[,;:?(\"]|\b(?:but|though|however)\b", case=False)
    sure = taught[plain & (taught.logit * taught.side > 3.5)]
    return {
        slot + sign: list(sure.text[sure.side * side > 0])
        for slot in ("view", "event")
        for sign, side in (("+", 1), ("-", -1))
    }


def sarcasm_rows(reviews: pd.DataFrame) -> mix.Rows:
    """Thanks and cheers mean what their review's stars say. Each side gets as many."""
    found = [
        [sentence for text in texts for sentence in _OFTEN_SARCASTIC.findall(text)]
        for texts in (reviews.text[reviews.label.astype(str) == stars] for stars in "15")
    ]
    for sour, sweet in zip(*found, strict=False):
        yield from mix.leaning([sour, sweet], [-0.85, 0.85])


def short_texts(data: Path, name: str, chance: Random) -> list[tuple[str, np.ndarray]]:
    verdicts = pd.read_json(data / "made/flan.jsonl", lines=True, dtype=False)
    taught = pd.read_parquet(data / "made/sentences.parquet").merge(verdicts)
    taught = taught if name == "yelp" else taught[taught.corpus != "yelp"]
    rows = [*taught_rows(taught)] * TAUGHT_COPIES
    rows += sarcasm_rows(pd.read_parquet(data / "amazon/train.parquet"))
    if name == "yelp":
        reviews = read_reviews(data / "yelp/train.parquet", 1_000_000)
        rows += [*sarcasm_rows(reviews), *dishes(reviews.text[:100_000])]
    for _ in range(FILLS):
        rows += mix.written_rows(data, real_slots(taught), chance)
    return [(mix.retyped(text, chance), stars) for text, stars in rows if not is_held_out(text)]


def remembered(parent: Checkpoint, data: Path, name: str) -> Labelled:
    """Whole reviews, and each word alone, with the parent's own verdicts."""
    tables = [read_reviews(data / c / "train.parquet", count) for c, count in REVIEWS[name].items()]
    documents = encoded(parent, [*pd.concat(tables).text, *parent.vocabulary[1:]])
    return documents, kernel.predict(network_of(parent), documents).softmax(dim=1)


def main(data: Path, name: str, source: Path, output: Path) -> None:
    tune_process()
    torch.manual_seed(0)
    parent = checkpoint.read(source)
    texts, stars = zip(*short_texts(data, name, Random(0)), strict=True)
    targets = mix.for_labels(np.array(stars), len(parent.labels))
    short = labelled(parent, pd.DataFrame(targets).add_prefix("probability_").assign(text=texts))
    rows = joined(remembered(parent, data, name), short)
    valid = labelled(parent, pd.read_parquet(data / name / "valid.parquet"))
    network, classes = network_of(parent), rows[1].multinomial(1)[:, 0].numpy()
    shape = parent.sizes.vocabulary, parent.sizes.classes
    card = {
        "command": f"python -m recipes.meaning . {name} third/{name}.safetensors OUT.safetensors",
        "parent": lineage(parent),
        "rows": parent.card["rows"] | {"mixed": len(texts)},
        "curve": learn(network, RECIPE, rows, valid, word_information(rows[0], classes, shape)),
    }
    checkpoint.save(finished(parent, network, RECIPE, card, valid), output)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]), Path(sys.argv[4]))

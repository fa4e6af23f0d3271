"""The last stage of `yelp`, `amazon` and `imdb`: learn what short texts mean, and forget no review.

    python -m recipes.meaning DATA NAME PARENT.safetensors OUT.safetensors

DATA/made has sentences.parquet, flan.jsonl and assistant.parquet.
Only `yelp` reads anything of Yelp's.
"""

import re
import sys
from dataclasses import replace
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
from recipes.flan import taught_odds
from recipes.grammar import written_pairs
from recipes.held_out import is_held_out
from recipes.quick import kernel
from recipes.quick.data import Labelled, encoded, joined, labelled
from recipes.quick.learn import Recipe, finished, learn, lineage, network_of
from recipes.yelp.dishes import dishes

RECIPE = Recipe(
    passes=1,
    rate=0.003,
    embedding_rate=0.08,
    dropout=0.1,
    word_dropout=0.06,
    focus=0.05,
    batch_size=1500,
)
RECIPES = {"yelp": replace(RECIPE, rate=0.002, embedding_rate=0.05, dropout=0, word_dropout=0.03)}
REVIEWS = {  # how many of each corpus a model reads again, and how often
    "yelp": {"yelp": (290_000, 1), "amazon": (5_000, 1)},
    "amazon": {"amazon": (68_000, 2), "clothing": (10_000, 1)},
    "imdb": {"imdb": (23_000, 2), "amazon": (8_000, 1)},
}
REVIEW_WEIGHT = 2.5  # against a short text's 1
STARS_SHARE = 0.15  # of a review's target; its parent has the rest
PARENT_SHARE = 0.2  # of the final weights, which wins back some of what was forgotten
FILLS = 2  # how often the templates are filled anew
TAUGHT_COPIES = 4
ASSISTED_COPIES = 4
PAIR_COPIES = 6
_COMMON = 8  # how often a word must occur in the short texts for its vector to change
_OFTEN_SARCASTIC = re.compile(
    r"(?:^|[.!?] +)((?:Thanks|Thank you|Gotta love|Nothing like|Nothing says|Way to|Good luck|"
    r"(?:Good|Great|Nice) (?:job|way|if)|(?:Great|Nice|Wow|Awesome|Yay|Perfect|Lovely|Oh),|"
    r"If you (?:like|love|enjoy)|I (?:just )?love (?:how|it when|being|paying)|So glad|What a)"
    r" [^.!?\n]{12,110}[.!])"
)


def read_reviews(path: Path, count: int) -> pd.DataFrame:
    batches = parquet.ParquetFile(path).iter_batches(count, columns=["text", "label"])
    return next(batches).to_pandas()


def taught_rows(taught: pd.DataFrame) -> mix.Rows:
    """A teacher must choose a side even for a bare fact, so small odds count for little."""
    odds = taught_odds(taught)
    return mix.leaning(taught.text, np.tanh(odds * odds.abs() / 11))


def pair_rows() -> mix.Rows:
    for _, complaint, praise in written_pairs():
        yield from zip((complaint, praise), (mix.STARS["2"], mix.STARS["4"]), strict=True)


def real_slots(taught: pd.DataFrame) -> dict[str, list[str]]:
    """Sentences whose side the teacher and the stars agree on, to stand in the templates."""
    plain = ~taught.text.str.contains(r"[,;:?(\"]|\b(?:but|though|however)\b", case=False)
    sure = taught[plain & (taught.logit * taught.side > 3.5)]
    return {
        slot + sign: list(sure.text[sure.side * side > 0])
        for slot in ("view", "event")
        for sign, side in (("+", 1), ("-", -1))
    }


def telling_words(parent: Checkpoint) -> dict[str, list[str]]:
    """The common words that the parent finds the most positive and negative on their own."""
    words = np.array([word for word in parent.vocabulary[300:12_000] if word.isalpha()])
    order = _odds(kernel.predict(network_of(parent), encoded(parent, words.tolist()))).argsort()
    return {"word-": words[order[:900]].tolist(), "word+": words[order[-900:]].tolist()}


def _odds(logits: torch.Tensor) -> torch.Tensor:
    half = logits.shape[1] // 2
    return logits[:, -half:].logsumexp(dim=1) - logits[:, :half].logsumexp(dim=1)


def sarcasm_rows(reviews: pd.DataFrame) -> mix.Rows:
    """Thanks and cheers mean what their review's stars say. Each side gets as many."""
    found = [
        [sentence for text in texts for sentence in _OFTEN_SARCASTIC.findall(text)]
        for texts in (reviews.text[reviews.label.astype(str) == stars] for stars in "15")
    ]
    for sour, sweet in zip(*found, strict=False):
        yield from mix.leaning([sour, sweet], [-0.85, 0.85])


def short_texts(data: Path, name: str, parent: Checkpoint, taught: pd.DataFrame) -> Labelled:
    chance = Random(0)
    rows = [*taught_rows(taught)] * TAUGHT_COPIES
    rows += [*pair_rows()] * PAIR_COPIES
    rows += sarcasm_rows(pd.read_parquet(data / "amazon/train.parquet"))
    if name == "yelp":
        reviews = read_reviews(data / "yelp/train.parquet", 700_000)
        rows += [*sarcasm_rows(reviews), *dishes(reviews.text[:100_000])]
    real = real_slots(taught) | telling_words(parent)
    for _ in range(FILLS):
        rows += mix.written_rows(data, real, chance)
    kept = ((mix.retyped(text, chance), stars) for text, stars in rows if not is_held_out(text))
    texts, stars = zip(*kept, strict=True)
    targets = pd.DataFrame(mix.for_labels(np.array(stars), len(parent.labels)))
    return labelled(parent, targets.add_prefix("probability_").assign(text=texts))


def assisted(parent: Checkpoint, sentences: pd.DataFrame) -> Labelled:
    """The parent's verdicts, moved to where the assistant, the students and the stars lean."""
    sentences = sentences[~sentences.text.map(is_held_out)]
    documents = encoded(parent, sentences.text)
    logits = kernel.predict(network_of(parent), documents)
    sureness = sentences.assistant.abs() / (sentences.assistant.abs() + 0.7)
    odds = sureness * sentences.assistant + 0.25 * sentences.students + 0.1 * sentences.side
    shift = torch.tensor(odds.to_numpy(np.float32)) - _odds(logits)
    sides = torch.tensor([-0.5, -0.35, 0, 0.35, 0.5] if logits.shape[1] == 5 else [-0.5, 0.5])
    return documents, (logits + shift[:, None] * sides).softmax(dim=1)


def remembered(parent: Checkpoint, data: Path, name: str) -> Labelled:
    """Whole reviews, and each word alone, towards the parent's own verdicts."""
    network, words = network_of(parent), encoded(parent, parent.vocabulary[1:])
    parts = [(words, kernel.predict(network, words).softmax(dim=1))]
    for corpus, (count, times) in REVIEWS[name].items():
        documents, stars = labelled(parent, read_reviews(data / corpus / "train.parquet", count))
        targets = kernel.predict(network, documents).softmax(dim=1)
        if corpus == name:
            targets = REVIEW_WEIGHT * targets.lerp(stars, STARS_SHARE)
        parts += [(documents, targets)] * times
    return joined(*parts)


def main(data: Path, name: str, source: Path, output: Path) -> None:
    tune_process()
    torch.manual_seed(0)
    parent, sentences = checkpoint.read(source), pd.read_parquet(data / "made/sentences.parquet")
    sentences = sentences if name == "yelp" else sentences[sentences.corpus != "yelp"]
    taught = sentences.merge(pd.read_json(data / "made/flan.jsonl", lines=True, dtype=False))
    short = short_texts(data, name, parent, taught)
    left = sentences[~sentences.text.isin(taught.text)]
    rest = assisted(parent, left.merge(pd.read_parquet(data / "made/assistant.parquet")))
    rows = joined(remembered(parent, data, name), short, *[rest] * ASSISTED_COPIES)
    valid = labelled(parent, pd.read_parquet(data / name / "valid.parquet"), corrected=True)

    network, shape = network_of(parent), (parent.sizes.vocabulary, parent.sizes.classes)
    information = word_information(rows[0], rows[1].multinomial(1)[:, 0].numpy(), shape)
    # Other words keep their vectors, and so most of the file stays as it was.
    counts = np.bincount(joined(short, rest)[0].ids, minlength=shape[0])
    changing = torch.from_numpy(counts >= _COMMON)
    recipe = RECIPES.get(name, RECIPE)
    card = {
        "command": f"python -m recipes.meaning . {name} third/{name}.safetensors OUT.safetensors",
        "parent": lineage(parent),
        "rows": parent.card["rows"] | {"mixed": len(short[0]) + len(rest[0])},
        "curve": learn(network, recipe, rows, valid, information, changing),
    }
    for weight, before in zip(network.parameters(), network_of(parent).parameters(), strict=True):
        weight.data.lerp_(before.data, PARENT_SHARE)
    checkpoint.save(finished(parent, network, recipe, card, valid), output)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]), Path(sys.argv[4]))

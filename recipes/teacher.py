"""Have DistilBERT, fine-tuned on SST-2, score the training corpora's own sentences.

    python -m recipes.teacher DATA OUT.parquet [CHECKPOINT...]

Each row has a `text`, its `corpus`, the `side` of the review that it stood in (-1 to 1), and the
teacher's `logit` for positive. Nothing here reads Yelp. Checkpoints that have learned from
DistilBERT can stand in for it, and are far quicker.
"""

import random
import re
import sys
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from tqdm import tqdm

from han.text import Tokenizer
from recipes.sentences import log_odds

TEACHER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
SENTENCES = {"imdb": 45_000, "amazon": 20_000, "clothing": 4_000}
_CLAUSE_BREAK = re.compile(r" (?:,|;|:|--|\.\.\.|but|and|that|with|though|yet|because|while) ")


def sentences(reviews: pd.DataFrame) -> Iterator[tuple[str, float]]:
    """The short first and last sentences of each review, where opinions gather."""
    tokenizer, sides = Tokenizer(), {"negative": -1, "positive": 1}
    for text, label in zip(reviews.text, reviews.label, strict=True):
        split = tokenizer.split(text)
        spans = list(pairwise([0, *split.ends]))
        for first, last in dict.fromkeys(spans[:2] + spans[-3:]):
            if 3 <= last - first <= 22:
                sentence = text[split.edges[2 * first] : split.edges[2 * last - 1]]
                yield sentence, sides.get(label) or (int(label) - 3) / 2


def clauses(phrases: pd.DataFrame) -> Iterator[tuple[str, float]]:
    for text, label in zip(phrases.text, phrases.label, strict=True):
        for clause in _CLAUSE_BREAK.split(text):
            if clause != text and len(clause.split()) > 1:
                yield clause, (int(label) - 3) / 2


@torch.inference_mode()
def distilbert_logits(texts: list[str]) -> list[float]:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    ids = AutoTokenizer.from_pretrained(TEACHER)(texts, truncation=True)["input_ids"]
    model = AutoModelForSequenceClassification.from_pretrained(TEACHER)
    per_row = torch.ao.quantization.per_channel_dynamic_qconfig  # 8 bits: three times as fast
    model = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear: per_row})
    scores, by_length = torch.zeros(len(texts)), sorted(range(len(ids)), key=lambda i: len(ids[i]))
    for _, group in groupby(tqdm(by_length, mininterval=30), lambda i: len(ids[i])):
        for rows in torch.tensor(list(group)).split(64):
            both = model(torch.tensor([ids[row] for row in rows])).logits
            scores[rows] = both[:, 1] - both[:, 0]
    return scores.tolist()


def main(data: Path, output: Path, teachers: list[str]) -> None:
    found = {
        "phrases": list(dict(clauses(pd.read_parquet(data / "phrases/train.parquet"))).items())
    }
    for corpus, count in SENTENCES.items():
        every = list(dict(sentences(pd.read_parquet(data / corpus / "train.parquet"))).items())
        found[corpus] = random.Random(0).sample(every, min(count, len(every)))
    rows = [(text, corpus, side) for corpus, pairs in found.items() for text, side in pairs]
    table = pd.DataFrame(rows, columns=["text", "corpus", "side"])
    texts = list(table.text)
    stretch = 3  # to DistilBERT's range of about -9 to 9
    logits = [stretch * log_odds(name, texts) for name in teachers] or [distilbert_logits(texts)]
    table.assign(logit=np.mean(logits, axis=0)).to_parquet(output)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])

"""Make word vectors in word2vec's text format, by having MiniLM embed each word alone.

    python -m recipes.vectors DATA OUT.txt

The words are those of the training files, MiniLM's own whole words, and every emoji, which is
embedded by its name. Nothing here reads Yelp.
"""

import sys
from collections import Counter
from pathlib import Path

import emoji
import numpy as np
import pandas as pd
import torch
from transformers import AutoModel, AutoTokenizer

from han.text import Tokenizer
from han.text.folding import fold
from han.train.tokenized import Tokenized

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SIZE = 200
LONGEST = 96  # pieces of a text that are read
EMOJI_RANK = 10_000
CORPORA = {"topics": 1, "phrases": 1, "clothing": 3, "imdb": 4, "amazon": 4}  # least count


def ranked_words(data: Path, more: list[str]) -> list[str]:
    """Each corpus has an equal say in the order."""
    shares: Counter[str] = Counter(dict.fromkeys(more, 0))
    for corpus, least in CORPORA.items():
        texts = pd.read_parquet(data / corpus / "train.parquet").text
        counts = Tokenized.of(((text, "") for text in texts), Tokenizer()).counts(2)
        total = counts.total()
        shares.update({word: n / total for word, n in counts.items() if n >= least})
    own = set(more)
    ranked = sorted(shares, key=lambda word: -shares[word] - 1e-6 * (word in own))
    return [word for word in ranked if len(word) <= 25 and " " not in word]


@torch.inference_mode()
def embed(texts: list[str]) -> np.ndarray:
    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)
    ids = tokenizer(texts, truncation=True, max_length=LONGEST)["input_ids"]
    lengths = torch.tensor(list(map(len, ids)))
    table = torch.zeros(len(texts), model.config.hidden_size)
    for length in lengths.unique():
        for rows in torch.where(lengths == length)[0].split(1024 // int(length)):
            table[rows] = model(torch.tensor([ids[row] for row in rows]))[0].mean(dim=1)
    return torch.nn.functional.normalize(table).numpy()


def main(data: Path, output: Path) -> None:
    pieces = AutoTokenizer.from_pretrained(MODEL).get_vocab()
    whole = sorted((word for word in pieces if word.isascii() and word.isalpha()), key=pieces.get)
    names = {
        fold(sign): about["en"].strip(":").replace("_", " ")
        for sign, about in emoji.EMOJI_DATA.items()
        if "\u200d" not in sign and "skin_tone" not in about["en"]
    }
    words = [word for word in ranked_words(data, whole) if word not in names]
    words[EMOJI_RANK:EMOJI_RANK] = names
    table = embed([names.get(word, word) for word in words])
    table -= table.mean(axis=0)
    table = table @ np.linalg.eigh(table.T @ table).eigenvectors[:, : -SIZE - 1 : -1]  # PCA
    with output.open("w", encoding="utf-8") as file:
        print(len(words), SIZE, file=file)
        for word, vector in zip(words, table.tolist(), strict=True):
            print(word, *(f"{value:.4f}" for value in vector), file=file)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

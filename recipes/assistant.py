"""The teacher's assistant: a small encoder learns from FLAN, and labels the sentences it left.

    python -m recipes.assistant DATA OUT.parquet COUNT

A GRU needs far more sentences than FLAN has time for. DATA/made has sentences.parquet and
flan.jsonl. Each row of OUT has a `text`, and the `assistant`'s log odds for positive. It learns
from nothing of Yelp's. It computes in bfloat16, which is slow on a processor that lacks it.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from han.train.machine import tune_process
from recipes.flan import taught_odds
from recipes.grammar import written_pairs
from recipes.held_out import is_held_out

ENCODER = "intfloat/e5-small-v2"
RATE = 1.2e-4
FROZEN_LAYERS = 3
_SURE = 4.0  # the log odds of a text that came with its label
_STARS = {1: -_SURE, 2: -2.5, 3: 0, 4: 2.5, 5: _SURE}


class Assistant(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModel.from_pretrained(ENCODER, add_pooling_layer=False)
        self.output = nn.Linear(self.encoder.config.hidden_size, 1)
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)

    def batches(self, texts: pd.Series, size: int) -> list[tuple[np.ndarray, Tensor]]:
        """The rows and tokens of texts of one length, so that none is padded."""
        ids = self.tokenizer(list(texts), truncation=True, max_length=36).input_ids
        return [
            (rows, torch.tensor([ids[row] for row in rows]))
            for alike in texts.groupby(np.array([*map(len, ids)])).indices.values()
            for rows in np.array_split(alike, 1 + len(alike) // size)
        ]

    def forward(self, ids: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(ids).last_hidden_state
        return _SURE * self.output(states.float().mean(dim=1))[:, 0]


def lessons(data: Path, taught: pd.DataFrame) -> pd.DataFrame:
    """FLAN's sentences, the model-written pairs, the Treebank, and titles evened out."""
    phrases = pd.read_parquet(data / "phrases/train.parquet")
    titles = pd.read_parquet(data / "clothing/train.parquet").dropna(subset="title")
    titles = titles[titles.label.astype(int) != 3].groupby("label").head(1000)
    rows = [*zip(taught.text, taught_odds(taught), strict=True)]
    for texts, stars in ((phrases.text, phrases.label), (titles.title, titles.label)):
        rows += zip(texts, stars.astype(int).map(_STARS), strict=True)
    for _, complaint, praise in written_pairs():
        rows += [(f"{complaint}.", -_SURE), (f"{praise}.", _SURE)]
    table = pd.DataFrame(rows, columns=["text", "odds"])
    return table[~table.text.map(is_held_out)].sample(frac=1, random_state=0)


def learn(table: pd.DataFrame) -> Assistant:
    torch.manual_seed(0)
    model = Assistant().eval()  # one pass needs no dropout
    batches, targets = model.batches(table.text, 64), torch.tensor(table.odds.array).sigmoid()
    adam = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], fused=True)
    for step, at in enumerate(tqdm(torch.randperm(len(batches)), mininterval=30)):
        rows, ids = batches[at]
        adam.param_groups[0]["lr"] = RATE * min((step + 1) / 40, 1 - step / len(batches))
        adam.zero_grad()
        functional.binary_cross_entropy_with_logits(model(ids), targets[rows].float()).backward()
        adam.step()
    model.encoder.bfloat16()
    return model


@torch.inference_mode()
def log_odds(model: Assistant, texts: pd.Series) -> np.ndarray:
    found = np.empty(len(texts), np.float32)
    for rows, ids in tqdm(model.batches(texts, 64), mininterval=30):
        found[rows] = model(ids)
    return found


def main(data: Path, output: Path, count: int) -> None:
    tune_process()
    sentences = pd.read_parquet(data / "made/sentences.parquet")
    taught = sentences.merge(pd.read_json(data / "made/flan.jsonl", lines=True, dtype=False))
    model = learn(lessons(data, taught[taught.corpus != "yelp"]))
    texts = sentences.text[:count].drop_duplicates()
    pd.DataFrame({"text": texts, "assistant": log_odds(model, texts)}).to_parquet(output)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))

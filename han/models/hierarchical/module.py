"""A checkpoint as a plain `torch.nn.Module` on rectangular tensors, for other tools to run on.

Shapes: B texts, T tokens, E embedding dimensions, C classes.
"""

import numpy as np
import torch
from torch import Tensor, nn

from han.errors import HanError
from han.network.documents import Documents
from han.network.network import Network

ABSENT = -1  # in place of a sentence's number: padding, or a word that is struck out


class TorchModule(nn.Module):
    """It holds its own copy of the weights. It has first derivatives, and no second ones."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        with torch.random.fork_rng(devices=[]):  # copying must not move the caller's seed
            self.network = Network(network.sizes, network.pooling)
        self.network.load_state_dict(network.state_dict())
        self.eval()

    @property
    def embedding(self) -> nn.Embedding:
        layer: nn.Embedding = self.network.embedding
        return layer

    def forward(self, ids: Tensor, sentences: Tensor) -> Tensor:
        """Token ids (B, T), and each token's sentence number (B, T) -> probabilities (B, C)."""
        return self.logits(self.embedding(ids), sentences).softmax(dim=1)

    def logits(self, vectors: Tensor, sentences: Tensor) -> Tensor:
        """From word vectors (B, T, E). A text with no tokens present has equal logits."""
        if sentences.ndim != 2 or sentences.shape != vectors.shape[:2]:
            raise HanError("ids and sentences both have the shape (texts, tokens).")
        present = sentences != ABSENT
        logits = vectors.new_zeros(len(vectors), self.network.sizes.classes)
        if not present.any():
            return logits
        texts, numbers = present.nonzero()[:, 0].cpu().numpy(), sentences[present].cpu().numpy()
        starts = np.diff(texts, prepend=-1) | np.diff(numbers, prepend=-1)  # not 0 where one starts
        lengths = np.diff(np.flatnonzero(starts), append=len(texts))
        counts = np.unique(texts[starts != 0], return_counts=True)[1]
        documents = Documents(np.arange(len(texts)), lengths, counts)
        rows = torch.arange(len(texts), device=vectors.device)
        logits[present.any(dim=1)] = self.network.read(vectors[present], rows, documents).logits
        return logits


def padded(documents: Documents) -> tuple[Tensor, Tensor]:
    """The module's inputs: ids and sentence numbers, both (B, T)."""
    present = np.arange(documents.word_counts.max()) < documents.word_counts[:, None]
    numbers = np.concatenate([np.arange(count) for count in documents.document_lengths])
    ids, sentences = np.zeros(present.shape, np.int64), np.full(present.shape, ABSENT, np.int64)
    ids[present], sentences[present] = documents.ids, np.repeat(numbers, documents.sentence_lengths)
    return torch.from_numpy(ids), torch.from_numpy(sentences)

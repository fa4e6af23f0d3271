"""The Hierarchical Attention Network of Yang et al. (2016)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from han.model.documents import Documents, Integers
from han.model.gru import Gates, RaggedGRU
from han.model.ragged import Ragged
from han.model.sizes import Sizes


class Reading(NamedTuple):
    logits: Tensor  # (documents, classes)
    sentence_weights: Tensor  # (sentences,) p_s
    word_weights: Tensor  # (words,) p_w


class Level(nn.Module):
    """Encode each sequence and pool it: words into a sentence, or sentences into a document."""

    def __init__(self, inputs: int, hidden: int, attention: int, pooling: str) -> None:
        super().__init__()
        self.pooling = pooling
        self.gru = RaggedGRU(inputs, hidden)
        if pooling == "attention":
            self.projection = nn.Linear(2 * hidden, attention)
            self.context = nn.Parameter(torch.randn(attention) / attention**0.5)

    def forward(self, gates: Gates, rows: Tensor, lengths: Integers) -> tuple[Tensor, Tensor]:
        """One vector for each sequence, and the weights that made it."""
        batch = Ragged(lengths, rows.device)
        h = self.gru(gates, rows, batch)  # (items, 2 * hidden)
        if self.pooling != "attention":
            return batch.pool(h, self.pooling), batch.softmax(h.new_zeros(len(h)))
        weights = batch.softmax(self.scores(h))  # (items,), sums to 1 in each sequence
        return batch.pool(h, "sum", weights), weights

    def scores(self, h: Tensor) -> Tensor:
        """tanh(W h + b) · context, plus a constant that the softmax ignores."""
        weight, bias = self.projection.weight, self.projection.bias
        u = torch.addmm(bias, h, weight.T, beta=2, alpha=2).sigmoid_()  # (tanh(W h + b) + 1) / 2
        return 2 * (u @ self.context)


class Network(nn.Module):
    def __init__(self, sizes: Sizes, pooling: str = "attention", dropout: float = 0.0) -> None:
        super().__init__()
        self.sizes, self.pooling, self.dropout = sizes, pooling, dropout
        self.embedding = nn.Embedding.from_pretrained(
            torch.zeros(sizes.vocabulary, sizes.embedding), freeze=False
        )
        self.word = Level(sizes.embedding, sizes.word_hidden, sizes.attention, pooling)
        self.sentence = Level(
            2 * sizes.word_hidden, sizes.sentence_hidden, sizes.attention, pooling
        )
        self.output = nn.Linear(2 * sizes.sentence_hidden, sizes.classes)

    def forward(self, documents: Documents) -> Reading:
        ids = torch.as_tensor(documents.ids, dtype=torch.int64, device=self.output.bias.device)
        distinct, rows = ids.unique(return_inverse=True)
        return self.read(self.embedding(distinct), rows, documents)

    def read(self, embedded: Tensor, rows: Tensor, documents: Documents) -> Reading:
        """Read documents whose word i is embedded as `embedded[rows[i]]`."""
        gates = self.word.gru.gates(self._drop(embedded))
        sentences, word_weights = self.word(gates, rows, documents.sentence_lengths)
        gates = self.sentence.gru.gates(self._drop(sentences))
        rows = torch.arange(len(sentences), device=rows.device)
        vectors, sentence_weights = self.sentence(gates, rows, documents.document_lengths)
        return Reading(self.output(self._drop(vectors)), sentence_weights, word_weights)

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout from one random byte a value, which is cheaper on a CPU than torch's own."""
        threshold = round(256 * self.dropout)
        if not (self.training and threshold):
            return values
        noise = torch.empty(values.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        kept = noise.view(torch.uint8)[: values.numel()].view(values.shape) >= threshold
        return values * kept.to(values).mul_(256 / (256 - threshold))

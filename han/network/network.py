"""The Hierarchical Attention Network of Yang et al. (2016), section 2.2.

One block is used twice: over the words of each sentence, then over the sentences of each document.

Shapes: D documents, S sentences and T words in the batch, end to end with no padding. N items in
B sequences are words in sentences or sentences in documents. H GRU units a direction, A attention
units, E embedding dimensions, C classes.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from han.network.documents import Documents, Integers, distinct_ids
from han.network.dropout import Dropout
from han.network.gru import RaggedGRU
from han.network.ragged import Ragged
from han.network.sizes import Sizes


class Attended(NamedTuple):
    """Everything that one level computed. Without attention, A is 0 and the scores are equal."""

    states: Tensor  # h (N, 2H)
    keys: Tensor  # u (N, A)
    scores: Tensor  # (N,)
    weights: Tensor  # a (N,)
    vectors: Tensor  # (B, 2H)


class Level(nn.Module):
    """Encode each sequence, and pool it into one vector."""

    def __init__(self, inputs: int, hidden: int, attention: int, pooling: str) -> None:
        super().__init__()
        self.pooling = pooling
        self.gru = RaggedGRU(inputs, hidden)
        if pooling == "attention":
            self.projection = nn.Linear(2 * hidden, attention)  # W and b
            self.context = nn.Parameter(torch.randn(attention) / attention**0.5)  # u_w or u_s

    def forward(self, x: Tensor, rows: Tensor, batch: Ragged, given: Tensor | None) -> Attended:
        """Item t is x[rows[t]]. `given` (N,) replaces the attention wherever it is not NaN."""
        h = self.gru(x, rows, batch)  # (N, 2H)   h_t = [forward GRU(x_t), backward GRU(x_t)]
        if self.pooling != "attention":  # the paper's baselines, HN-AVE and HN-MAX
            equal = h.new_zeros(len(h))
            return Attended(h, h[:, :0], equal, batch.softmax(equal), batch.pool(h, self.pooling))
        u = torch.tanh(self.projection(h))  # (N, A)   u_t = tanh(W h_t + b)
        scores = u @ self.context  # (N,)
        a = batch.softmax(scores)  # (N,)   a_t = exp(u_t · context) / its sum over the sequence
        if given is not None:
            a = torch.where(given.isnan(), a, given)
        return Attended(h, u, scores, a, batch.pool(h, "sum", a))  # (B, 2H)   sum of a_t h_t


class Reading(NamedTuple):
    words: Attended
    sentences: Attended
    logits: Tensor  # (D, C), whose softmax is the paper's p

    @property
    def word_weights(self) -> Tensor:
        return self.words.weights

    @property
    def sentence_weights(self) -> Tensor:
        return self.sentences.weights


class Edits(NamedTuple):
    """Attention weights to use in place of the network's own."""

    word_weights: Tensor | None = None  # (T,), NaN where the network's own stay
    sentence_weights: Tensor | None = None  # (S,), likewise


UNEDITED = Edits()


class Network(nn.Module):
    def __init__(self, sizes: Sizes, pooling: str = "attention", dropout: float = 0.0) -> None:
        super().__init__()
        self.sizes, self.pooling, self.dropout = sizes, pooling, Dropout(dropout)
        self.embedding = nn.Embedding.from_pretrained(  # W_e
            torch.zeros(sizes.vocabulary, sizes.embedding), freeze=False
        )
        self.word = Level(sizes.embedding, sizes.word_hidden, sizes.attention, pooling)
        self.sentence = Level(
            2 * sizes.word_hidden, sizes.sentence_hidden, sizes.attention, pooling
        )
        self.output = nn.Linear(2 * sizes.sentence_hidden, sizes.classes)  # W_c and b_c

    def forward(self, documents: Documents, edits: Edits = UNEDITED) -> Reading:
        device = self.output.bias.device
        distinct, rows = (torch.from_numpy(w).to(device) for w in distinct_ids(documents.ids))
        x = self.embedding(distinct)  # (distinct words, E)   x_t = W_e w_t
        return self.read(x, rows, documents, edits)

    def read(
        self, x: Tensor, rows: Tensor, documents: Documents, edits: Edits = UNEDITED
    ) -> Reading:
        """Read documents whose word t is embedded as x[rows[t]]."""
        words = self.read_words(x, rows, documents.sentence_lengths, edits.word_weights)
        s = words.vectors  # (S, 2H)
        rows, lengths = torch.arange(len(s), device=s.device), documents.document_lengths
        return Reading(words, *self.read_sentences(s, rows, lengths, edits.sentence_weights))

    def read_words(
        self, x: Tensor, rows: Tensor, lengths: Integers, given: Tensor | None = None
    ) -> Attended:
        """Sentences of these lengths, whose word t is x[rows[t]] -> their vectors s."""
        words: Attended = self.word(self.dropout(x), rows, Ragged(lengths, x.device), given)
        return words

    def read_sentences(
        self, s: Tensor, rows: Tensor, lengths: Integers, given: Tensor | None = None
    ) -> tuple[Attended, Tensor]:
        """Documents of these lengths, whose sentence i is s[rows[i]] -> vectors v, and logits."""
        sentences = self.sentence(self.dropout(s), rows, Ragged(lengths, s.device), given)
        v = sentences.vectors  # (D, 2H)
        return sentences, self.output(self.dropout(v))  # (D, C)   W_c v + b_c

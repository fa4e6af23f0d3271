"""The HAN that people write today: NLTK's tokenizers, then packed `nn.GRU`s on batches of 64.

It shares no code with han's network, so it is also the tests' independent reference.
"""

from collections.abc import Sequence

import torch
from nltk.tokenize import NLTKWordTokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from han.explain import Explanation
from han.models.checkpoint import Checkpoint
from han.text import Tokenizer

BATCH = 64
Document = list[list[int]]
Result = tuple[list[float], list[float], list[list[float]]]  # probabilities, p_s, p_w


class StockLevel(nn.Module):
    def __init__(self, inputs: int, hidden: int, attention: int) -> None:
        super().__init__()
        self.gru = nn.GRU(inputs, hidden, bidirectional=True, batch_first=True)
        self.projection = nn.Linear(2 * hidden, attention)
        self.context = nn.Parameter(torch.zeros(attention))

    def forward(self, padded: Tensor, lengths: Tensor, embed: nn.Module) -> tuple[Tensor, Tensor]:
        packed = pack_padded_sequence(padded, lengths, batch_first=True, enforce_sorted=False)
        states, _ = self.gru(packed._replace(data=embed(packed.data)))
        scores = torch.tanh(self.projection(states.data)) @ self.context
        padded_scores, _ = pad_packed_sequence(states._replace(data=scores), True, -torch.inf)
        weights = padded_scores.softmax(dim=1)
        h, _ = pad_packed_sequence(states, batch_first=True)
        return torch.bmm(weights[:, None], h)[:, 0], weights


class StockHAN(nn.Module):
    def __init__(self, stored: Checkpoint) -> None:
        super().__init__()
        sizes = stored.sizes
        self.embedding = nn.Embedding(sizes.vocabulary, sizes.embedding, sparse=True)
        self.word = StockLevel(sizes.embedding, sizes.word_hidden, sizes.attention)
        self.sentence = StockLevel(2 * sizes.word_hidden, sizes.sentence_hidden, sizes.attention)
        self.output = nn.Linear(2 * sizes.sentence_hidden, sizes.classes)
        self.load_state_dict({name: torch.tensor(value) for name, value in stored.tensors.items()})
        self.rows = {word: row for row, word in enumerate(stored.vocabulary)}
        self.punkt, self.words = Tokenizer(stored.tokenizer).punkt.tokenizer, NLTKWordTokenizer()

    def forward(self, documents: Sequence[Document]) -> tuple[Tensor, Tensor, Tensor]:
        """Logits, then padded sentence weights and word weights."""
        sentences = [torch.tensor(sentence) for document in documents for sentence in document]
        lengths = torch.tensor([len(sentence) for sentence in sentences])
        vectors, word_weights = self.word(pad_sequence(sentences, True), lengths, self.embedding)
        counts = [len(document) for document in documents]
        padded = pad_sequence(vectors.split(counts), batch_first=True)
        pooled, sentence_weights = self.sentence(padded, torch.tensor(counts), nn.Identity())
        return self.output(pooled), sentence_weights, word_weights

    def encode(self, text: str) -> Document:
        sentences = (self.words.tokenize(sentence) for sentence in self.punkt.tokenize(text))
        return [[self.rows.get(word.lower(), 0) for word in words] for words in sentences if words]

    @torch.inference_mode()
    def read(self, documents: Sequence[Document]) -> list[Result]:
        results = []
        for first in range(0, len(documents), BATCH):
            batch = documents[first : first + BATCH]
            logits, sentence_weights, word_weights = self(batch)
            rows = iter(word_weights.numpy())
            for document, p, p_s in zip(batch, logits.softmax(1), sentence_weights, strict=True):
                p_w = [next(rows)[: len(sentence)].tolist() for sentence in document]
                results.append((p.tolist(), p_s[: len(document)].tolist(), p_w))
        return results

    def explain_many(self, texts: Sequence[str]) -> list[Result]:
        return self.read([self.encode(text) for text in texts])


def largest_difference(stock: StockHAN, explanations: Sequence[Explanation]) -> float:
    """Over all probabilities and weights, with the stock model given the same word ids."""
    ids = [[[word.id for word in each.words] for each in one.sentences] for one in explanations]
    worst = 0.0
    for ours, (p, p_s, p_w) in zip(explanations, stock.read(ids), strict=True):
        theirs = [*p, *p_s, *(weight for row in p_w for weight in row)]
        mine = [*ours.probabilities.values(), *(each.weight for each in ours.sentences)]
        mine += [word.weight for word, _ in ours.words()]
        worst = max(worst, *(abs(a - b) for a, b in zip(mine, theirs, strict=True)))
    return worst

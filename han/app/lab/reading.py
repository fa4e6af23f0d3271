"""What the attention lab shows of one review, as plain data that a browser can draw."""

from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any

import numpy as np

from han.app.lab.edits import Edits, weights_of
from han.app.lab.snapshots import TrainingRun, read_with_each
from han.display import counted, one_line, percent, visible
from han.errors import HanError
from han.explain import Explanation, wording
from han.explain.classifier import Classifier
from han.explain.drawing import draw, heading
from han.models.arrays import Floats
from han.models.checkpoint import card
from han.models.hierarchical.trace import LevelTrace
from han.progress import Progress
from han.render import html

MOST_WORDS = 5_000
WORDS_AT_ONCE, SENTENCES_AT_ONCE = 60, 30
WORDS_IN_A_FRAME = 400

Data = dict[str, Any]


@dataclass(frozen=True)
class Reading:
    """A review, as one checkpoint reads it."""

    model: Classifier
    result: Explanation
    verbatim: bool = False

    def __post_init__(self) -> None:
        if not self.result.kept.any():
            raise HanError("Every word is struck out. Restore some, or change the review.")
        if (count := self.result.word_count) > MOST_WORDS:
            raise HanError(
                f"The lab takes up to {MOST_WORDS:,} words, punctuation included, "
                f"and this review has {count:,}. Try a part of it."
            )

    @cached_property
    def struck(self) -> list[tuple[int, int]]:
        return [(start, end) for start, end in self.result.spans[~self.result.kept].tolist()]

    @property
    def how(self) -> Data:
        return {"without": self.struck, "verbatim": self.verbatim}

    @cached_property
    def identity(self) -> str:
        """Names the checkpoint, the text and its strikes, the same on every server."""
        return sha256(ascii((self.model.hash, self.result.text, self.struck)).encode()).hexdigest()

    @cached_property
    def sentences(self) -> list[Data]:
        """What the model read, and its own attention."""
        found = []
        for sentence in self.result.sentences:
            words, ends = sentence.words, [word.end for word in sentence.words]
            spaced = [end < word.start for end, word in zip(ends, words[1:], strict=False)]
            found.append(
                {
                    "words": [visible(word.text) for word in words],
                    "spaced": [False, *spaced],
                    "unknown": [at for at, word in enumerate(words) if not word.known],
                    "meant": {at: word.read_as for at, word in enumerate(words) if word.read_as},
                    "weights": [word.weight for word in words],
                    "weight": sentence.weight,
                }
            )
        return found

    def steps(self, sentence: int, word: int) -> Data:
        """The trace, around one word of one sentence. Sums are over the whole review."""
        trace = self.model.trace(self.result.text, **self.how)
        sentence = min(max(sentence, 0), len(trace.words) - 1)
        words = _window(word, len(trace.words[sentence].weights), WORDS_AT_ONCE)
        sentences = _window(sentence, len(trace.words), SENTENCES_AT_ONCE)
        return {
            "chosen": sentence,
            "sentences": self.sentences,
            "levels": [_level(trace.words[sentence], words), _level(trace.sentences, sentences)],
            "labels": [wording.label_name(self.result, label) for label in self.model.labels],
            "contributions": _rounded(trace.contributions[sentences]),
            "others": _rounded(np.delete(trace.contributions, sentences, axis=0).sum(axis=0)),
            "bias": _rounded(trace.bias),
            "logits": _rounded(trace.logits),
            "probabilities": _rounded(trace.probabilities),
            "percents": [percent(p) for p in trace.probabilities.tolist()],
            "checkpoint": one_line(self.model.name),
            "readable": self.result.readable,
        }

    def edited(self, edits: Edits) -> Explanation:
        self.model.han.require_attention()
        own = [sentence["weights"] for sentence in self.sentences]
        asked = dict.fromkeys(range(len(own)), edits.all_words) | edits.words
        words = {
            at: weights
            for at, edit in asked.items()
            if at in range(len(own)) and (weights := weights_of(edit, own[at], at))
        }
        sentences = weights_of(edits.sentences, [each["weight"] for each in self.sentences])
        return self.model.explain(
            self.result.text, sentence_weights=sentences, word_weights=words, **self.how
        )

    def outcome(self, after: Explanation) -> Data:
        state = "holds" if after.label == self.result.label else "flips"
        return {
            "before": verdict(self.result),
            "after": verdict(after),
            "sentences": self.sentences,
            "weights": [sentence.weight for sentence in after.sentences],
            "word_weights": [[word.weight for word in each.words] for each in after.sentences],
            "state": "unread" if not after.readable else state if after.edited else "own",
            "change": wording.change(self.result, after),
        }

    def survival_line(self) -> str | None:
        """What the card says of how often the verdict survives other attention."""

        def measured() -> str:
            held = self.model.card["explanations"]["survival"]
            return (
                f"On {counted(held['count'], 'review')}, the verdict of {self.model.name} survived "
                f"uniform attention {held['uniform']:.0%} of the time, and shuffled attention "
                f"{held['shuffled']:.0%}."
            )

        return card.optional(measured)

    def frames(self, run: TrainingRun, progress: Progress) -> list[Data]:
        """Every snapshot's heatmap at once, so that sliding needs no round trip."""
        return [
            verdict(result)
            | {"seen": seen, "accuracy": accuracy, "top_share": top_share}
            | {"heatmap": _heatmap(result, range(result.word_count)[:WORDS_IN_A_FRAME])}
            | {"words": result.word_count, "drawn": WORDS_IN_A_FRAME}
            for seen, accuracy, top_share, result in read_with_each(
                run, lambda model: model.explain(self.result.text, **self.how), progress
            )
        ]


def verdict(result: Explanation) -> Data:
    found = heading(result)
    return {"verdict": found.verdict, "bars": html.bars(found)}


def _heatmap(result: Explanation, words: range) -> str:
    return html.heatmap(replace(draw([result], words, dim=True), unread=""))


def _window(item: int, count: int, size: int) -> slice:
    first = min(max(item, 0), count - 1) // size * size
    return slice(first, first + size)


def _level(level: LevelTrace, items: slice) -> Data:
    each = ("inputs", "states", "keys", "scores", "weights")
    return {name: _rounded(getattr(level, name)[items]) for name in each} | {
        "context": _rounded(level.context),
        "vector": _rounded(level.vector),
        "first": items.start,
        "size": items.stop - items.start,
        "count": len(level.weights),
    }


def _rounded(values: Floats) -> Any:
    return values.astype(np.float64).round(5).tolist()

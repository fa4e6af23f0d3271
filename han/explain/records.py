"""The parts of an explanation. Each is also its own JSON, which msgspec checks by these types.

Offsets count code points.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

Count = Annotated[int, Meta(ge=0)]
Finite = Annotated[float, Meta(ge=-1e300, le=1e300)]
Rated = Annotated[float, Meta(ge=-1e6, le=1e6)]  # a rating, or a change in one
Share = Annotated[float, Meta(ge=0, le=1.001)]
Span = tuple[Count, Count]
Target = Literal["rating"] | None  # None: the probability of a label

ATTENTION, LEAVE_ONE_OUT, BREAKDOWN, RANDOM = "attention", "leave-one-out", "breakdown", "random"
GIVEN = "given"  # the method of another model's attributions, from `from_weights`


class Word(Struct, frozen=True, omit_defaults=True):
    start: Count
    end: Count
    text: str
    weight: Share  # p_w, summing to 1 in its sentence
    id: int | None  # its embedding row, where the model's vocabulary is known
    struck: bool = False
    read_as: str | None = None  # the word that a misspelling was taken for
    known: bool | None = None  # always set, from `id`

    def __post_init__(self) -> None:
        structs.force_setattr(self, "known", self.id != 0)


Words = Annotated[tuple[Word, ...], Meta(min_length=1)]


class Sentence(Struct, frozen=True):
    start: Count
    end: Count
    text: str
    weight: Share  # p_s, summing to 1 in the document
    words: Words

    @property
    def struck(self) -> bool:
        return all(word.struck for word in self.words)


class Skipped(Struct, frozen=True):
    """A part of what was pasted that is not the review."""

    start: Count
    end: Count
    reason: Literal["page", "reply", "markup", "unticked", "translation"]


class Score(Struct, frozen=True):
    """What a site printed beside the review."""

    value: Finite
    out_of: Finite


class LeftOut(Struct, frozen=True):
    """Tokens that stand for no text, such as [CLS]."""

    tokens: tuple[str, ...]
    share: Share  # of all the tokens' weight


class Effects(Struct, frozen=True):
    """How much each sentence and word that was read adds to P(label), or to the rating."""

    label: str  # for the rating: the best label, or the verdict where labels have no order
    sentences: tuple[Finite, ...]
    words: tuple[tuple[Finite, ...], ...]
    method: str = LEAVE_ONE_OUT
    samples: int | None = None
    seed: int | None = None
    sentence_errors: tuple[Finite, ...] | None = None  # standard errors, where values are sampled
    word_errors: tuple[tuple[Finite, ...], ...] | None = None
    units: str | None = None  # of given attributions
    target: Target = None
    baseline: Finite | None = None  # the value to which the words' values add


class DeletionCurves(Struct, frozen=True):
    """P(label) as more and more of each ranking's top words are removed."""

    label: str
    removed: Annotated[tuple[Count, ...], Meta(min_length=1)]  # how many words, from 0 upwards
    probabilities: Annotated[dict[str, tuple[Share, ...]], Meta(min_length=1)]  # by method
    target: Target = None  # for the rating, they are the probabilities of the label's side


class Flip(Struct, frozen=True):
    """Words whose removal changes the verdict. Fewer may do."""

    without: tuple[Span, ...]  # the spans that were struck already, and then `spans`
    label: str  # the verdict without them
    probability: float
    spans: tuple[Span, ...]  # the words that were found, in the text's order


class Phrase(Struct, frozen=True):
    start: Count
    end: Count
    text: str
    value: Rated


class Breakdown(Struct, frozen=True):
    """The rating of no text, plus each phrase's Shapley value, is the rating of this text."""

    baseline: Rated
    total: Rated
    phrases: tuple[Phrase, ...]  # in the text's order
    label: str | None = None  # where labels have no order, the rating is this one's probability
    samples: int | None = None  # None where the values are exact
    seed: int | None = None


class Findings(Struct, frozen=True, kw_only=True, eq=False):
    """The fields that an explanation and its JSON hold alike."""

    text: str
    probabilities: dict[str, Share]
    label_names: dict[str, str]
    # What each label counts for in the rating, where labels have an order. Higher is better.
    label_values: dict[str, Rated] | None = None
    multi_label: bool = False  # each label has a probability of its own
    readable: bool = True  # False for another language, or no words
    edited: bool = False  # whether the caller's weights replaced the network's attention
    before: dict[str, Share] | None = None  # the probabilities with nothing struck or edited

    skipped: tuple[Skipped, ...] = ()
    printed_score: Score | None = None
    reviews: tuple[Span, ...] = ()  # only where the text holds several
    cut_at: Count | None = None  # where the model's window ends, in a text that is longer
    left_out: LeftOut | None = None

    has_sentence_weights: bool = True  # False where attention has one level
    attention_method: str | None = None  # how a transformer's layers became one weight a word
    effects: Effects | None = None
    curves: DeletionCurves | None = None
    breakdown: Breakdown | None = None

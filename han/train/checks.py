"""Warnings about a run that will finish, but whose model or score could mislead."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from han import labels
from han.display import counted
from han.evaluation.audit import SMALL_CLASS
from han.models.checkpoint import Checkpoint
from han.train.tokenized import Tokenized

_MOST_REPEATED = 0.02  # real corpora have a few duplicates


def data_warnings(train: Tokenized, valid: Tokenized, own_valid: bool) -> Iterator[str]:
    """`own_valid` says that the validation rows come from --valid, not from the training file."""
    typed = train.labels if own_valid else train.labels + valid.labels
    sizes: Counter[str] = Counter()
    for label, rows in Counter(typed).items():
        sizes[labels.key(label)] += rows
    if small := [name for name in labels.distinct(typed) if sizes[labels.key(name)] < SMALL_CLASS]:
        yield (
            f"Too few rows to learn or to score {labels.listing(small)}: under {SMALL_CLASS}"
            f"{' each' * (len(small) > 1)}. Add rows, or merge small labels."
        )
    repeated = int(np.isin(valid.fingerprints, train.fingerprints).sum())
    if repeated > _MOST_REPEATED * len(valid.labels):
        yield (
            f"The training rows hold {repeated:,} of the {counted(len(valid.labels), 'text')} used "
            "for validation, so the accuracy is too high. Validate on other rows, or remove the "
            "duplicates."
        )
    if (unsplit := (train.documents.document_lengths == 1).mean()) > 0.5:
        yield (
            f"{unsplit:.0%} of the texts came out as one sentence, so sentence attention has "
            "little to choose from. If they are longer, check that they kept their punctuation."
        )


def forgetting_warning(names: Sequence[str], taught: set[int], parent: Checkpoint) -> list[str]:
    """`taught` has the classes that some training row belongs to."""
    lacking = [name for at, name in enumerate(names) if at not in taught and name in parent.labels]
    if not lacking:
        return []
    return [
        f"The file lacks {len(lacking)} of the parent's {len(parent.labels)} labels: "
        f"{labels.listing(lacking)}. The model will forget them, and an accuracy measured without "
        "them won't show it. Add rows of every label, or train without --from."
    ]


def label_changes(names: Sequence[str], parent: Checkpoint) -> str:
    kept = [name for name in names if name in parent.labels]
    added = [name for name in names if name not in parent.labels]
    if not kept:
        before = labels.listing(list(parent.labels))
        return f"The parent's labels, {before}, are replaced by {labels.listing(added)}."
    more = f" Labels added: {labels.listing(added)}." if added else ""
    return f"Labels kept from the parent: {labels.listing(kept)}.{more}"

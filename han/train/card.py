"""The card of a new checkpoint, as far as it is known before training."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from han import encoder
from han.evaluation import seen
from han.models.checkpoint import Checkpoint
from han.train.data import TrainingData
from han.train.job import Job

_LINEAGE = ("command", "source", "rows", "reviews_seen", "curve", "parent", seen.CARD_KEY)


def new_card(
    job: Job, data: TrainingData, parent: Checkpoint | None, sources: Sequence[Checkpoint]
) -> dict[str, Any]:
    """A model is bound by the terms of every checkpoint that it learned from."""
    terms = dict.fromkeys([job.terms, *(str(source.card.get("terms", "")) for source in sources)])
    rows = {"train": data.own_rows, "valid": len(data.valid[1])}
    card = {
        "about": job.about,
        "command": job.command(),
        "source": job.source or job.file.name,
        "terms": " ".join(t for t in terms if t and (t == job.terms or t not in job.terms)),
        "rows": rows | ({"mixed": len(data.mixed)} if job.mix else {}),
        "recipe": asdict(data.recipe),
        "seed": data.recipe.seed,
        seen.CARD_KEY: seen.sketch(data.fingerprints),
    }
    if parent:
        card["parent"] = {key: parent.card[key] for key in _LINEAGE if key in parent.card}
        card |= {key: parent.card[key] for key in ["encoder"] if key in parent.card}
    if data.encoder:
        card["encoder"] = {
            "name": encoder.NAME,
            "revision": encoder.REVISION,
            "licence": encoder.LICENCE,
        }
    if data.warnings:
        card["warnings"] = [f"Warning: {each}" for each in data.warnings]
    return card

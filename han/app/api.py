"""The public route: POST /api/explain. docs/serving.md describes it."""

from typing import Any

from msgspec import Struct

from han import labels
from han.app import cards, models
from han.app.routing import Context, Cost, RequestError, endpoint
from han.text import MAX_CHARACTERS, check_text

MAX_BYTES = 12 * MAX_CHARACTERS + 100_000  # JSON may spend 12 bytes on a character


class Question(Struct, forbid_unknown_fields=True):
    text: str
    checkpoint: str | None = None


def _explain(question: Question, context: Context) -> dict[str, Any]:
    check_text(question.text)
    name = cards.opening(context.listed) if question.checkpoint is None else question.checkpoint
    if name is None or name not in context.listed:
        known = labels.listing(list(context.listed)) or "none"
        raise RequestError(
            404, f"There is no checkpoint {labels.listing([name or ''])}. Listed are: {known}."
        )
    return models.load(name, context.listed).explain(question.text).to_dict()


explain = endpoint(Question, _explain, lambda question: Cost(len(question.text)), MAX_BYTES)

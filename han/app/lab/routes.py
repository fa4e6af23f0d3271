"""What the lab's script asks of the server."""

from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct, field
from starlette.responses import Response

from han.app import cache, models
from han.app.api import MAX_BYTES
from han.app.lab.edits import Edits
from han.app.routing import Context, Cost, endpoint
from han.app.view import Spans
from han.errors import EmptyTextError, HanError
from han.explain import wording
from han.models.checkpoint import card

if TYPE_CHECKING:
    from han.app.lab.reading import Reading


class Question(Struct):
    text: str
    struck: Spans
    checkpoint: str
    part: Literal["follow", "change", "learn"]
    sentence: int = 0
    word: int = 0
    edits: Edits = field(default_factory=Edits)
    stage: int = 0  # at 1, the snapshots are run


def _reading(question: Question, context: Context) -> "Reading":
    model = models.load(question.checkpoint, context.listed)

    from han.app.lab.reading import Reading  # it needs torch, which is loaded by now

    return Reading(model, models.explain(model, question.text, question.struck))


def _answer(question: Question, context: Context) -> dict[str, Any]:
    try:
        reading = _reading(question, context)
    except EmptyTextError:
        return {"notices": [], "next_stage": None}
    found = {
        "identity": reading.identity,
        "readable": reading.result.readable,
        "notices": [("warning", line) for line in wording.cautions(reading.result)],
        "next_stage": None,
    }
    if question.part == "follow":
        return found | {"follow": reading.steps(question.sentence, question.word)}
    if question.part == "change":
        evidence = {
            "survival": reading.survival_line(),
            "table": card.explanation_table(reading.model.card),
        }
        return found | {"change": reading.outcome(reading.edited(question.edits)) | evidence}
    if not question.stage:
        return found | {"next_stage": 1}
    return found | {"learn": _learning(reading, context), "notices": []}


def _learning(reading: "Reading", context: Context) -> dict[str, Any]:
    from han.app.lab import snapshots

    own = snapshots.run_of(reading.model.path)
    if not (run := own or snapshots.run_of(snapshots.BUNDLED)):
        raise HanError("There are no snapshots. Make some with `han train --snapshots`.")
    key = reading.identity, [(file, file.stat().st_mtime_ns) for file in run.snapshots.values()]
    frames = cache.remembered(key, lambda: reading.frames(run, context.progress))
    return {"frames": frames, "run": run.name, "bundled": not own}


def _figure(question: Question, context: Context) -> Response:
    edited = _reading(question, context).edited(question.edits)
    return Response(edited.to_svg(), media_type="image/svg+xml")


def _cost(question: Question) -> Cost:
    return Cost(len(question.text), slow=question.stage > 0)


ROUTES = {
    "lab": endpoint(Question, _answer, _cost, MAX_BYTES),
    "lab-figure": endpoint(Question, _figure, _cost, MAX_BYTES),
}

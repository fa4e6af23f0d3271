"""What the lab's script asks of the server."""

from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct, field
from starlette.responses import Response

from han.app import cache, models, pasted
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
    verbatim: bool = False
    sentence: int = 0
    word: int = 0
    edits: Edits = field(default_factory=Edits)
    stage: str = ""  # the snapshots are run in a second request


def _reading(question: Question, context: Context) -> "Reading":
    model = models.load(question.checkpoint, context.listed)
    if not model.is_han:
        raise HanError(
            f"The lab shows the inside of han's own network, and {model.name} is another kind of "
            "model. Choose a checkpoint in the sidebar."
        )

    from han.app.lab.reading import Reading  # it needs torch, which is loaded by now

    result = models.explain(model, question.text, question.struck, question.verbatim)
    return Reading(model, result, question.verbatim)


def _answer(question: Question, context: Context) -> dict[str, Any]:
    try:
        reading = _reading(question, context)
    except EmptyTextError:
        return {"notices": [], "next": []}
    result = reading.result
    found = {
        "identity": reading.identity,
        "readable": result.readable,
        "notices": [("warning", line) for line in pasted.others(result, wording.cautions(result))],
        "pasted": pasted.describe(result),
        "next": [],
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
        return found | {"next": [{"lane": "", "stage": "snapshots"}]}
    return found | {"learn": _learning(reading, context), "notices": []}


def _learning(reading: "Reading", context: Context) -> dict[str, Any]:
    from han.app.lab import snapshots

    own = snapshots.run_of(reading.model.path)
    if not (run := own or snapshots.run_of(snapshots.BUNDLED)):
        raise HanError("There are no snapshots. Make some with `han train --snapshots`.")
    files = [(file, file.stat().st_mtime_ns) for file in run.snapshots.values()]
    key = reading.identity, reading.verbatim, files
    frames = cache.remembered(key, lambda: reading.frames(run, context.progress))
    return {"frames": frames, "run": run.name, "bundled": not own}


def _figure(question: Question, context: Context) -> Response:
    edited = _reading(question, context).edited(question.edits)
    return Response(edited.to_svg(), media_type="image/svg+xml")


def _cost(question: Question) -> Cost:
    return Cost(len(question.text), (question.checkpoint, question.stage), not question.stage)


ROUTES = {
    "lab": endpoint(Question, _answer, _cost, MAX_BYTES),
    "lab-figure": endpoint(Question, _figure, _cost, MAX_BYTES),
}

"""What the main page's script asks of the server. Each request holds the whole view."""

from typing import Any
from urllib.parse import quote

from msgspec import Struct
from starlette.responses import Response

from han.app import models
from han.app.explain import saved
from han.app.explain.answer import answer
from han.app.explain.picture import compose
from han.app.explain.stages import OWN, TITLES, Stages
from han.app.routing import Context, Cost, endpoint
from han.app.view import View
from han.display import counted
from han.errors import HanError
from han.explain import compare
from han.explain.exports import FORMATS, export
from han.explain.options import Options
from han.explain.records import BREAKDOWN
from han.render import fonts

_MAX_BYTES = 3 * saved.MAX_BYTES // 2  # a saved figure in base64, and its text


class Question(Struct):
    view: View
    lane: str = OWN
    stage: str = ""
    failed: dict[str, str] = {}
    format: str = ""  # of a download

    def __post_init__(self) -> None:
        if self.stage not in ("", *TITLES) or self.format not in ("", *FORMATS):
            raise ValueError("This page is out of date, so reload it")


def _picture(question: Question, context: Context) -> dict[str, Any]:
    view, failed = question.view, question.failed
    # Other lanes go on while this one works, so a second look finds what they have done since.
    for _ in range(2 if question.stage and len(view.checkpoints) > 1 else 1):
        stages = Stages(context.progress, question.lane, question.stage)
        picture = compose(view, context.listed, stages, failed)
        failed = picture.failed
    return answer(view, picture, stages)


def _download(question: Question, context: Context) -> Response:
    view, kind = question.view, question.format or "svg"
    picture = compose(view, context.listed, Stages(context.progress), {})
    if not picture.columns:
        causes = [*picture.errors, *picture.failed.values()]
        raise HanError(" ".join(["There is no figure to download.", *causes]))
    columns = picture.columns
    if "breakdown" in view.omit:
        columns = [each.replace(breakdown=None) for each in columns]
    options = picture.options | Options(width=view.width)
    options |= Options(notes=False) if "notes" in view.omit else {}
    several = len(columns) > 1
    missing = fonts.missing_glyphs(view.text, kind.upper()) if kind in ("png", "pdf") else ""
    headers = {
        "han-name": f"han-{'comparison' if several else 'heatmap'}{FORMATS[kind].suffix}",
        "han-remark": quote(" ".join([*picture.failed.values(), missing]).strip()),
    }
    content = export(compare(columns) if several else columns[0], kind, options)
    return Response(content, 200, headers, FORMATS[kind].mime)


def _open(file: tuple[str, str], _context: Context) -> dict[str, Any]:
    return saved.as_view(saved.opened(*file))


def _flip(question: Question, context: Context) -> dict[str, Any]:
    """Of the view's first model."""
    view = question.view
    model = models.load(next(iter(view.checkpoints), ""), context.listed)
    how: dict[str, Any] = {"without": view.struck, "verbatim": view.verbatim}
    with models.watched(model.name):
        flip = model.flip(view.text, target="rating", progress=context.progress, **how)
    done = "to the other side" if model.rating else "to another verdict"
    if not flip:
        remark = f"The search found no words whose removal takes {model.name} {done}."
        return {"struck": None, "remark": f"{remark} Some may exist."}
    remark = f"Striking out {counted(len(flip.spans), 'word')} took {model.name} {done}."
    return {"struck": flip.without, "remark": remark + " Fewer might do." * (len(flip.spans) > 1)}


def _size(view: View) -> int:
    return max(len(view.text), len(view.saved[1]) // 50 if view.saved else 0)


def _picture_cost(question: Question) -> Cost:
    size, lane = _size(question.view), (question.lane, question.stage)
    if not question.stage:  # a model that is still loading holds up only those who chose it
        return Cost(size, question.view.checkpoints, is_quick=True)
    if lane == (OWN, BREAKDOWN):  # brief, and asked for by all: threads would only fight over it
        return Cost(size, lane, at_once=1)
    return Cost(size, lane)


def _whole_cost(question: Question) -> Cost:
    return Cost(_size(question.view), (question.view.checkpoints, bool(question.format)))


def _open_cost(file: tuple[str, str]) -> Cost:
    return Cost(len(file[1]) // 50, is_quick=True)


ROUTES = {
    "picture": endpoint(Question, _picture, _picture_cost, _MAX_BYTES),
    "download": endpoint(Question, _download, _whole_cost, _MAX_BYTES),
    "flip": endpoint(Question, _flip, _whole_cost, _MAX_BYTES),
    "open": endpoint(tuple[str, str], _open, _open_cost, _MAX_BYTES),
}

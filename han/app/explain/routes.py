"""What the main page's script asks of the server. Each request holds the whole view."""

import math
from typing import Any
from urllib.parse import quote

from msgspec import Struct
from starlette.responses import Response

from han.app import models
from han.app.explain import saved
from han.app.explain.answer import answer
from han.app.explain.picture import SlowWork, compose
from han.app.routing import Context, Cost, endpoint
from han.app.view import View
from han.display import counted
from han.errors import HanError
from han.explain import compare
from han.explain.exports import FORMATS, export, png_refusal
from han.explain.options import Options
from han.render import fonts

_MAX_BYTES = 3 * saved.MAX_BYTES // 2  # a saved figure in base64, and its text


class Question(Struct):
    view: View
    stage: int = 0  # see `SlowWork`
    format: str = ""  # of a download


def _picture(question: Question, context: Context) -> dict[str, Any]:
    slow = SlowWork(question.stage, context.progress)
    picture = compose(question.view, context, slow)
    return answer(question.view, picture) | {"next_stage": slow.next_stage}


def _download(question: Question, context: Context) -> Response:
    view, kind = question.view, question.format
    if kind not in FORMATS:
        raise HanError("This page is out of date. Reload it.")
    picture = compose(view, context, SlowWork(math.inf, context.progress))
    if not picture.columns:
        raise HanError("There is no figure to download.")
    options = picture.options | Options(width=view.width)
    if kind == "png" and (refusal := png_refusal(picture.columns, options)):
        raise HanError(refusal)
    several = len(picture.columns) > 1
    missing = fonts.missing_glyphs(view.text, kind.upper()) if kind in ("png", "pdf") else ""
    headers = {
        "han-name": f"han-{'comparison' if several else 'heatmap'}{FORMATS[kind].suffix}",
        "han-remark": quote(missing),
    }
    content = export(compare(picture.columns) if several else picture.columns[0], kind, options)
    return Response(content, 200, headers, FORMATS[kind].mime)


def _open(file: tuple[str, str], _context: Context) -> dict[str, Any]:
    return saved.as_view(saved.opened(*file))


def _flip(question: Question, context: Context) -> dict[str, Any]:
    view = question.view
    model = models.load(next(iter(view.checkpoints), ""), context.listed)
    flip = model.flip(view.text, without=view.struck, progress=context.progress)
    if not flip:
        remark = "The search found no words whose removal changes the verdict. Some may exist."
        return {"struck": None, "remark": remark}
    remark = f"Striking out {counted(len(flip.spans), 'word')} changed the verdict."
    return {"struck": flip.without, "remark": remark + " Fewer might do." * (len(flip.spans) > 1)}


def _size(view: View) -> int:
    return max(len(view.text), len(view.saved[1]) // 50 if view.saved else 0)


def _picture_cost(question: Question) -> Cost:
    return Cost(_size(question.view), slow=question.stage > 0)


def _slow(question: Question) -> Cost:
    return Cost(_size(question.view), slow=True)


ROUTES = {
    "picture": endpoint(Question, _picture, _picture_cost, _MAX_BYTES),
    "download": endpoint(Question, _download, _slow, _MAX_BYTES),
    "flip": endpoint(Question, _flip, _slow, _MAX_BYTES),
    "open": endpoint(tuple[str, str], _open, lambda file: Cost(len(file[1]) // 50), _MAX_BYTES),
}

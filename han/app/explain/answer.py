"""A picture as explain.js draws it: verdicts, the heatmap, and the choices that go with them."""

from dataclasses import replace
from typing import Any

from han.app import components, pasted, plain
from han.app.explain.picture import Picture
from han.app.explain.stages import OWN, TITLES, Stages
from han.app.view import View
from han.display import one_line
from han.explain import Explanation, wording
from han.explain.drawing import draw
from han.explain.options import NARROWEST, WIDEST
from han.explain.records import BREAKDOWN
from han.render import html
from han.render.figure import Heading

_SHORT_LABEL = 12  # characters; two such labels and their shares fit on a line


def answer(view: View, picture: Picture, stages: Stages) -> dict[str, Any]:
    """`Answer` in explain.js."""
    errors = dict.fromkeys([*picture.errors, *picture.failed.values()])
    notices = [("error", line) for line in errors]
    notices += [("warning", line) for line in picture.warnings]
    if view.saved:
        off = "Striking out, links and other checkpoints need a model, so they are off."
        notices.append(("note", f"This is {view.saved[0]}. {off}"))
    fits = view.width is None or NARROWEST <= view.width <= WIDEST
    names = [one_line(each.checkpoint) for each in picture.readings]
    return {
        "notices": [(kind, one_line(line)) for kind, line in notices],
        "dropped": {name: one_line(line) for name, line in picture.dropped.items()},
        "width": "" if fits else f"The width is from {NARROWEST} to {WIDEST}, not {view.width}.",
        "unread": picture.unread,
        "offer": picture.offer,
        "drawable": {"checkpoints": names if view.saved else [], "methods": picture.methods},
        "drawn": _drawn(view, picture, stages) if picture.columns else None,
        "failed": picture.failed,
        "next": [
            {"lane": lane, "stage": stage, "title": TITLES[stage]}
            | {"is_quick": (lane, stage) == (OWN, BREAKDOWN)}
            for lane, stage in stages.missing.items()
        ],
    }


def _drawn(view: View, picture: Picture, stages: Stages) -> dict[str, Any]:
    readings, first = picture.readings, picture.readings[0]
    pages = components.word_pages(first, picture.options)
    page = pages[view.page if view.page in range(len(pages)) else 0]
    figure = draw(picture.columns, page if len(pages) > 1 else None, dim=True, **picture.options)
    headings = list(map(_with_window, readings, figure.headings))
    changes = list(map(_change, picture.wholes, readings, headings))
    labels = {label: name for each in readings for label, name in each.label_names.items()}
    cautions = figure.cautions if view.saved else pasted.others(first, figure.cautions)
    is_weighing = bool({"reading", BREAKDOWN} & {*stages.missing.values()})
    return {
        "verdicts": list(map(_verdict, headings, changes)),
        "odds": list(map(_odds, headings, changes)),
        "unheard": [at for at, each in enumerate(readings) if each.pending],
        "heatmap": html.heatmap(replace(figure, unread="", cautions=cautions)),
        "waiting": [
            at
            for at, each in enumerate(picture.columns)
            if each.pending or (is_weighing and not (each.has_attention or each.breakdown))
        ],
        "breakdown": html.breakdown(figure),
        "is_weighing": is_weighing,
        "remarks": list(map(one_line, dict.fromkeys(picture.remarks))),
        "curves": html.curves(figure),
        "caption": figure.caption,
        "pasted": pasted.describe(first, can_change=not view.saved),
        "columns": figure.columns,
        "wordy": any(len(name) > _SHORT_LABEL for name in labels.values()),
        "flippable": [each.checkpoint for each in readings if each.has_verdict or each.pending],
        "sentences": len(first.sentence_ends),
        "labels": [(label, one_line(name)) for label, name in labels.items()],
        "pages": list(enumerate(map(components.page_title, pages))),
        "paging": components.paging_note(first, pages),
    }


def _with_window(result: Explanation, heading: Heading) -> Heading:
    """The figure's own word on a text that was cut comes only at the end of that long text."""
    if result.cut_at is None:
        return heading
    read = len(result.words_in(0, result.cut_at))
    return heading._replace(notes=(f"Read only the first {read:,} words", *heading.notes))


def _change(whole: Explanation, result: Explanation, heading: Heading) -> str:
    """A saved figure has no reading from before its strikes, only its heading's account of them."""
    return heading.changes if result.struck == whole.struck else wording.change(whole, result)


def _odds(heading: Heading, change: str) -> str:
    lines = filter(None, [heading.checkpoint, change, *heading.notes])
    name, about = plain.html(heading.checkpoint), "&#10;".join(map(plain.html, lines))
    return f'<div data-model="{name}" data-name="{about}">{html.bars(heading)}</div>'


def _verdict(heading: Heading, change: str) -> str:
    if heading.label:
        name, sureness = plain.html(heading.label), plain.html(heading.sureness)
        headline = f'<bdi>{name}</bdi><span>, </span><span class="sure">{sureness} sure</span>'
    else:
        headline = f'<span class="none">{plain.html(heading.verdict)}</span>'
    model = plain.html(heading.checkpoint)
    return (
        f'<div class="verdict" data-model="{model}"><small>{model}</small><div>{headline}</div>'
        f'<p class="detail">{plain.html(" · ".join(heading.notes))}</p>'
        f'<p class="change">{plain.html(change)}</p></div>'
    )

"""A picture as explain.js draws it: verdicts, the heatmap, and the choices that go with them."""

from typing import Any

from han.app import components, plain
from han.app.explain import saved
from han.app.explain.picture import Picture, label_for_effects
from han.app.view import View
from han.display import one_line
from han.explain import Explanation, wording
from han.explain.drawing import draw
from han.explain.options import NARROWEST, WIDEST
from han.render import html
from han.render.figure import Heading

_SHORT_LABEL = 12  # characters; two such labels and their shares fit on a line


def answer(view: View, picture: Picture) -> dict[str, Any]:
    """`Answer` in explain.js."""
    notices = [("error", line) for line in picture.errors]
    notices += [("warning", line) for line in picture.warnings]
    held = None
    if view.saved:
        names = [one_line(each.checkpoint) for each in picture.readings]
        held = {"checkpoints": names, "methods": saved.methods_in(saved.opened(*view.saved))}
        off = "Striking out, links and other checkpoints need a model, so they are off."
        notices.append(("note", f"This is {view.saved[0]}. {off}"))
    fits = view.width is None or NARROWEST <= view.width <= WIDEST
    return {
        "notices": [(kind, one_line(line)) for kind, line in notices],
        "dropped": {name: one_line(line) for name, line in picture.dropped.items()},
        "width": "" if fits else f"The width is from {NARROWEST} to {WIDEST}, not {view.width}.",
        "unread": picture.unread,
        "offer": picture.offer,
        "saved": held,
        "drawn": _drawn(view, picture) if picture.columns else None,
    }


def _drawn(view: View, picture: Picture) -> dict[str, Any]:
    readings, first = picture.readings, picture.readings[0]
    pages = components.word_pages(first, picture.options)
    page = pages[view.page if view.page in range(len(pages)) else 0]
    figure = draw(picture.columns, page if len(pages) > 1 else None, **picture.options)
    headings = [
        _as_it_will_be(view, picture, *each) for each in zip(readings, figure.headings, strict=True)
    ]
    changes = list(map(_change, picture.wholes, readings, headings))
    labels = {label: name for each in readings for label, name in each.label_names.items()}
    return {
        "verdicts": "".join(map(_verdict, headings, changes)),
        "odds": "".join(map(_odds, headings, changes)),
        "heatmap": html.heatmap(figure),
        "curves": html.curves(figure),
        "waiting": [at for at, column in enumerate(picture.columns) if column.pending],
        "checkpoints": len(readings),
        "columns": figure.columns,
        "wordy": any(len(name) > _SHORT_LABEL for name in labels.values()),
        "can_flip": len(readings) == 1 and first.has_verdict and not view.saved,
        "sentences": len(first.sentence_ends),
        "labels": [(label, one_line(name)) for label, name in labels.items()],
        "pages": list(enumerate(map(components.page_title, pages))),
        "paging": components.paging_note(first, pages),
    }


def _as_it_will_be(view: View, picture: Picture, result: Explanation, heading: Heading) -> Heading:
    """Names the label of effects that are still to come, or the page would jump when they do."""
    own = [column for column in picture.columns if column.checkpoint == result.checkpoint]
    if any(column.effects for column in own) or not any(column.pending for column in own):
        return heading
    name = wording.label_name(result, label_for_effects(view, result))
    return heading._replace(notes=(*heading.notes, f"Effect on {name}"))


def _change(whole: Explanation, result: Explanation, heading: Heading) -> str:
    """A saved figure has no reading from before its strikes, only its heading's account of them."""
    return heading.changes if result.struck == whole.struck else wording.change(whole, result)


def _odds(heading: Heading, change: str) -> str:
    lines = filter(None, [heading.checkpoint, change, *heading.notes])
    return f'<div data-name="{"&#10;".join(map(plain.html, lines))}">{html.bars(heading)}</div>'


def _verdict(heading: Heading, change: str) -> str:
    if heading.label:
        name, sureness = plain.html(heading.label), plain.html(heading.sureness)
        headline = f'<bdi>{name}</bdi><span>, </span><span class="sure">{sureness} sure</span>'
    else:
        headline = f'<span class="none">{plain.html(heading.verdict)}</span>'
    return (
        f'<div class="verdict"><small>{plain.html(heading.checkpoint)}</small><div>{headline}</div>'
        f'<p class="change">{plain.html(change)}</p>'
        f'<p class="detail">{plain.html(" · ".join(heading.notes))}</p></div>'
    )

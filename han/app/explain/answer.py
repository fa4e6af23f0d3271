"""A picture as the desk draws it: verdicts, the heatmap, and the choices that go with them."""

from collections.abc import Sequence
from typing import Any

from han.app import components, plain
from han.app.view.fields import View
from han.app.view.picture import Picture, pages
from han.display import one_line
from han.explanation import Explanation, wording
from han.explanation.drawing import draw
from han.render import html
from han.render.figure import Heading

_SHORT_LABEL = 12  # characters; two such labels and their shares fit on a line


def notices(view: View, picture: Picture, of_the_visit: Sequence[str]) -> list[tuple[str, str]]:
    """(kind, text)"""
    found = [("error", line) for line in picture.errors]
    found += [("warning", line) for line in (*of_the_visit, *picture.warnings)]
    if view.saved:
        off = "Striking out, links" if "effect" in view.shadings else "Striking out, effects, links"
        line = f"{off} and other checkpoints are off: they need a model, and a file holds none."
        found.append(("note", f"This is {view.saved.name}, as it was saved. {line}"))
    return [(kind, one_line(line)) for kind, line in found]


def drawn(view: View, picture: Picture) -> dict[str, Any]:
    results, first = picture.results, picture.results[0]
    runs = pages(first, picture.options)
    page = view.page if view.page in range(len(runs)) else 0
    figure = draw(results, runs[page] if len(runs) > 1 else None, **picture.options)
    labels = {label: name for result in results for label, name in result.label_names.items()}
    return {
        "verdicts": "".join(map(_verdict, picture.wholes, results, figure.headings)),
        "odds": "".join(
            f'<div data-name="{plain.html(heading.checkpoint)}">{html.bars(heading)}</div>'
            for heading in figure.headings
        ),
        "heatmap": html.heatmap(figure),
        "columns": len(results),
        "wordy": any(
            len(name) > _SHORT_LABEL for each in results for name in each.label_names.values()
        ),
        "sentences": len(first.sentence_ends),
        "labels": [(label, one_line(name)) for label, name in labels.items()],
        "effects": picture.options["shading"] == "effect" and not view.saved,
        "pages": list(enumerate(map(components.page_title, runs))),
        "paging": components.paging_note(first, runs),
    }


def _verdict(whole: Explanation, result: Explanation, heading: Heading) -> str:
    if result.has_verdict:
        name, sureness = map(plain.html, (wording.label_name(result), wording.sureness(result)))
        headline = f'<bdi>{name}</bdi><span>, </span><span class="sure">{sureness} sure</span>'
    else:
        headline = f'<span class="none">{plain.html(heading.verdict)}</span>'
    earlier = wording.earlier_verdict(result)  # all that a saved figure knows of its past
    change = wording.change(whole, result) if result.struck != whole.struck else earlier
    detail = heading.detail.removeprefix(earlier).removeprefix(" · ")
    return (
        f'<div class="verdict"><small>{plain.html(heading.checkpoint)}</small><div>{headline}</div>'
        f'<p class="change">{plain.html(change)}</p>'
        f'<p class="detail">{plain.html(detail)}</p></div>'
    )

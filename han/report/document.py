"""A report as HTML: one file to send on, and the parts of it that the page shows."""

from collections.abc import Sequence
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from han.checkpoint.card import accuracy_in_words
from han.display import counted, visible
from han.evaluation import metrics
from han.explanation import Explanation
from han.explanation.shading import shade
from han.report.contents import Report
from han.themes.findings import Findings

TEMPLATES = Path(__file__).with_name("templates")
STYLE = TEMPLATES / "report.css"
ROWS_LISTED = 300


def document(report: Report) -> str:
    """With no script and nothing to fetch."""
    page = _templates().get_template("document.html")
    return page.render(_context(report), style=Markup(STYLE.read_text("utf-8")))


def part(name: str, report: Report, **values: Any) -> str:
    """One macro of parts.html. It needs STYLE."""
    macros = _templates().get_template("parts.html").make_module(_context(report))
    return str(getattr(macros, name)(**values))


def _context(report: Report) -> dict[str, Any]:
    def numbers(rows: Sequence[int], most: int = ROWS_LISTED) -> str:
        more = f" and {len(rows) - most:,} more" * (len(rows) > most)
        return ", ".join(str(report.numbers[row]) for row in rows[:most]) + more

    findings = report.findings
    names = list(findings.model.label_names.values())
    compared = " or ".join(compress(names, findings.compared_labels))
    shared = {"report": report, "findings": findings, "names": names, "compared": compared}
    return shared | {"numbers": numbers, "colours": _colours(findings)}


def _colours(findings: Findings) -> list[str]:
    """For each label: from the bad side's colour to the good side's, or else round the wheel."""
    if not findings.sides:
        hues = (250 + 137.5 * at for at in range(len(findings.model.labels)))
        return [f"oklch(68% 0.12 {hue % 360:.0f})" for hue in hues]
    return [
        f"color-mix(in srgb, var(--{'bad' if value < 0 else 'good'}) {abs(value):.0%}, var(--even))"
        for value in findings.sides.values
    ]


def _shaded(quote: Explanation) -> list[tuple[str, str, float]]:
    """Each word, after the text before it, with the strength of its shade."""
    starts, strengths = [0, *quote.edges[1::2]], shade([quote], "paper", "document").words[0]
    gaps = (quote.text[start:end] for start, end in zip(starts, quote.edges[::2], strict=False))
    return list(zip(gaps, quote.word_texts, strengths.tolist(), strict=True))


def _share(share: float) -> str:
    if 0 < share < 0.0005:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.99 < share < 1 else f"{share:.0%}"


def _safe(value: object) -> object:
    return visible(value) if type(value) is str else value


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        finalize=_safe,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "accuracy": accuracy_in_words,
        "baseline": metrics.baseline_in_words,
        "counted": counted,
        "number": "{:,}".format,
        "shaded": _shaded,
        "share": _share,
        "width": "{:.2%}".format,
    }
    return templates

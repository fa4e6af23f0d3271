"""A report as HTML: one file to send on, and the parts of it that the page shows."""

import calendar
from collections.abc import Sequence
from functools import cache, partial
from itertools import compress
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from han.display import counted, signed, visible
from han.evaluation import metrics
from han.explain import Explanation
from han.explain.columns import columns_of
from han.explain.shading import shade
from han.models.checkpoint.card import accuracy_in_words
from han.report import slices, wording
from han.report.contents import Report
from han.report.themes.findings import Findings

TEMPLATES = Path(__file__).with_name("templates")
STYLE = TEMPLATES / "report.css"


def document(report: Report) -> str:
    """With no script and nothing to fetch."""
    page = _templates().get_template("document.html")
    return page.render(_context(report), style=Markup(STYLE.read_text("utf-8")))


def part(name: str, report: Report, **values: Any) -> str:
    """One macro of page.html. It needs STYLE."""
    macros = _templates().get_template("page.html").make_module(_context(report))
    return str(getattr(macros, name)(**values))


def _context(report: Report) -> dict[str, Any]:
    findings = report.findings
    names = list(report.model.label_names.values())
    return {
        "report": report,
        "findings": findings,
        "trend": report.trend,
        "names": names,
        "compared": " or ".join(compress(names, findings.compared_labels)),
        "colours": _colours(findings),
        "numbers": partial(wording.numbers, report),
        "periods": _periods(report),
        "peculiar": partial(slices.most_peculiar, report.slicings, report.columns),
        "wording": wording,
    }


def _periods(report: Report) -> list[str]:
    """The names of what is compared."""
    if report.columns.earlier:
        return [report.columns.earlier, report.columns.corpus.path.name]
    if trend := report.trend:
        return [_period(trend.months[: trend.since]), _period(trend.months[trend.since :])]
    return []


def _colours(findings: Findings) -> list[str]:
    """For each label: from the bad side's colour to the good side's, or else round the wheel."""
    if not (sides := findings.clauses.sides):
        hues = (250 + 137.5 * at for at in range(len(findings.verdict_counts)))
        return [f"oklch(68% 0.12 {hue % 360:.0f})" for hue in hues]
    return [
        f"color-mix(in srgb, var(--{'bad' if value < 0 else 'good'}) {abs(value):.0%}, var(--even))"
        for value in sides.values
    ]


def _shaded(quote: Explanation) -> list[tuple[str, str, float]]:
    """Each word, after the text before it, with the strength of its shade."""
    starts = [0, *quote.edges[1::2]]
    strengths = shade(columns_of([quote], "paper"))[0].strengths.words
    gaps = (quote.text[start:end] for start, end in zip(starts, quote.edges[::2], strict=False))
    return list(zip(gaps, quote.word_texts, strengths.tolist(), strict=True))


def _share(share: float) -> str:
    if 0 < share < 0.0005:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.99 < share < 1 else f"{share:.0%}"


def _month(month: str) -> str:
    year, number = month.split("-")
    return f"{calendar.month_abbr[int(number)]} {year}"


def _period(months: Sequence[str]) -> str:
    first, last = _month(months[0]), _month(months[-1])
    if first == last:
        return last
    return f"{first[:3]}–{last}" if months[0][:4] == months[-1][:4] else f"{first} – {last}"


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
        "month": _month,
        "number": "{:,}".format,
        "period": _period,
        "points": lambda share: signed(100 * share, 1).replace("-", "−"),
        "shaded": _shaded,
        "share": _share,
        "stars": "{:.1f}".format,
        "width": "{:.2%}".format,
    }
    templates.globals["zip"] = zip
    return templates

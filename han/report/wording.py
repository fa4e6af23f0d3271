"""The sentences that the terminal, the page and the HTML file share."""

from collections.abc import Sequence

from han.display import counted, signed
from han.explain.records import Integers
from han.report.contents import Report
from han.report.themes.analysis import COMPLAINTS
from han.report.themes.findings import Findings
from han.report.themes.space import Method
from han.report.themes.theme import Theme

_BY_WORDS = "Clauses were grouped by their words, which misses other wordings, because"
_METHODS = {
    Method.ENCODER: "Clauses were grouped by meaning, with a general sentence encoder.",
    Method.NOT_ENGLISH: f"{_BY_WORDS} the general encoder reads only English.",
    Method.NO_ENCODER: f"{_BY_WORDS} the general encoder is off or could not be downloaded.",
}


def method_in_words(findings: Findings) -> str:
    return _METHODS[findings.analysis.space.method]


def coverage_in_words(findings: Findings) -> str:
    listed = len(findings.listed(COMPLAINTS))
    if not (listed and findings.coverage):
        return ""
    return (
        f"Of all complaints, {findings.coverage:.0%} are in the {counted(listed, 'theme')} listed."
        + " The rest are rarer, or fit no theme." * (findings.coverage < 1)
    )


def cost_in_words(report: Report, theme: Theme, brief: bool = False) -> str:
    """In stars, or else in points of the probability of the model's good side."""
    (mean, interval), rating = report.costs[theme], report.findings.model.rating
    stars = report.columns.ratings is not None or (rating and rating.values.max() > 1)
    figures = (signed(x, 1) if stars else signed(100 * x, 0) for x in (mean, *interval))
    each, low, high = (figure.replace("-", "−") for figure in figures)
    if brief:
        return f"{each}{'★' if stars else ' points'}"
    return f"{each} {'stars' if stars else 'points'} ({low} to {high})"


def angry_in_words(report: Report, rows: int = 0) -> str:
    """With so many of their row numbers."""
    if not len(left := report.unexplained):
        return ""
    which = "that are judged bad" if report.columns.ratings is None else "with low stars"
    return (
        f"Of the {counted(report.angry.sum(), 'review')} {which}, {len(left):,} "
        f"{'is' if len(left) == 1 else 'are'} in no listed complaint"
        + (
            f": {'row' if len(left) == 1 else 'rows'} {numbers(report, left, rows)}."
            if rows
            else "."
        )
    )


def numbers(report: Report, rows: Sequence[int] | Integers, most: int = 300) -> str:
    """As the file numbers them."""
    more = f" and {len(rows) - most:,} more" * (len(rows) > most)
    return ", ".join(str(report.columns.numbers[row]) for row in rows[:most]) + more

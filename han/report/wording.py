"""The report for a terminal, and the sentences that the page and the HTML file share with it."""

from collections.abc import Sequence

from han.display import aligned, counted, signed
from han.report.contents import Report
from han.report.themes.space import Method
from han.report.themes.theme import Theme

_BY_WORDS = "Clauses were grouped by their words, which misses other wordings, because"
_METHODS = {
    Method.ENCODER: "Clauses were grouped by meaning, with a general sentence encoder.",
    Method.NOT_ENGLISH: f"{_BY_WORDS} the general encoder reads only English.",
    Method.NO_ENCODER: f"{_BY_WORDS} the general encoder is off or could not be downloaded.",
}


def lines(report: Report) -> list[str]:
    found = []
    for _, title, themes in report.findings.rankings:
        found += [f"{title}:", *(aligned([_cells(report, each) for each in themes]) or ["  none"])]
    if report.unlisted:
        found.append(f"{unlisted(report)} Rows: {numbers(report, report.unlisted, 20)}.")
    return [*found, *how_found(report)]


def _cells(report: Report, theme: Theme) -> list[str]:
    share, stars, moved = theme.count / report.findings.read, "", ""
    if theme in report.costs:
        stars = f"{cost(report, theme)} each"
    elif rating := report.rating(theme):
        stars = "{with:.1f} stars, {without:.1f} without".format_map(rating)
    if (change := report.changes.get(theme)) and (change.direction or report.columns.earlier):
        way = ("within chance,", "rose", "fell")[change.direction]
        moved = f"{way} from {change.before:.1%} to {change.after:.1%}"
    return [f"  {theme.name}", f"{theme.count:>7,}", f"{share:>6.1%}", stars, moved]


def cost(report: Report, theme: Theme, brief: bool = False) -> str:
    """In stars, or else in points of the probability of the model's good side."""
    (mean, interval), rating = report.costs[theme], report.model.rating
    stars = report.columns.stars is not None or (rating and rating.values.max() > 1)
    figures = (signed(x, 1) if stars else signed(100 * x, 0) for x in (mean, *interval))
    each, low, high = (figure.replace("-", "−") for figure in figures)
    unit = " points" if not stars else "★" if brief else " stars"
    return each + unit + ("" if brief else f" ({low} to {high})")


def unlisted(report: Report) -> str:
    angry = counted(report.angry.sum(), "review")
    which = "judged bad" if report.columns.stars is None else "with low stars"
    return f"In no listed complaint: {len(report.unlisted):,} of the {angry} {which}."


def how_found(report: Report) -> list[str]:
    share, method = report.findings.coverage, _METHODS[report.findings.analysis.space.method]
    return [f"The listed themes hold {share:.0%} of all complaints.", method] if share else [method]


def numbers(report: Report, rows: Sequence[int], most: int = 300) -> str:
    """As the file numbers them."""
    more = f" and {len(rows) - most:,} more" * (len(rows) > most)
    return ", ".join(str(report.columns.numbers[row]) for row in rows[:most]) + more

"""A report as the object that `han report --json` prints, and as lines of text."""

from itertools import compress
from typing import Any

from han.display import aligned
from han.report.contents import Report
from han.report.slices import Slice, Slicing
from han.report.themes.analysis import COMPLAINTS, PRAISE
from han.report.themes.space import Method
from han.report.themes.theme import Theme
from han.report.wording import angry_in_words, cost_in_words, coverage_in_words, method_in_words


def to_dict(report: Report) -> dict[str, Any]:
    findings, labels, trend = report.findings, report.findings.model.labels, report.trend
    earlier = report.columns.earlier
    return {
        "checkpoint": findings.model.name,
        "method": "encoder" if findings.analysis.space.method is Method.ENCODER else "words",
        "only": [each._asdict() for each in report.request.only],
        "count": findings.count,
        "skipped": findings.count - findings.read - findings.unreadable,
        "non_answers": findings.non_answers,
        "unreadable": findings.unreadable,
        "verdicts": dict(zip(labels, findings.verdict_counts, strict=True)),
        "scores": report.scores,
        "complaints": [_theme(report, each) for each in findings.listed(COMPLAINTS)],
        "praise": [_theme(report, each) for each in findings.listed(PRAISE)],
        "defined": [_theme(report, each) for each in findings.defined],
        "by_label": {
            label: [_theme(report, each) for each in themes]
            for label, _, themes in findings.rankings
            if not findings.clauses.sides
        },
        "coverage": findings.coverage,
        "cost_from": "breakdowns" if report.columns.ratings is None else "stars",
        "angry": {"count": int(report.angry.sum()), "unlisted": report.unexplained.tolist()},
        "since_file": earlier and earlier.corpus.path.name,
        "months": trend
        and {
            "column": trend.column,
            "values": trend.months,
            "counts": trend.counts(findings.judged).tolist(),
            "since": trend.months[trend.since],
        },
        "share_of": list(compress(labels, findings.compared_labels)),
        "slices": [_slicing(each, labels) for each in report.slicings],
        "duplicates": {
            "count": findings.duplicates,
            "most_repeated": [each._asdict() for each in report.duplicates],
        },
    }


def _theme(report: Report, theme: Theme) -> dict[str, Any]:
    rating, trend = report.ratings.get(theme), report.trend
    cost, change = report.costs.get(theme), report.changes.get(theme)
    return {
        "name": theme.name,
        "count": theme.count,
        "share": theme.count / report.findings.read,
        "rows": theme.rows.tolist(),
        "quotes": [quote.text for quote in theme.quotes],
        "weakest": [quote.text for quote in theme.weakest],
        "words": theme.words,
        "said": theme.said,
        "mentions": theme.mentions,
        "rating": rating and {"with": rating[0], "without": rating[1]},
        "cost": cost and cost._asdict(),
        "months": trend and trend.counts(theme.rows).tolist(),
        "change": change and change._asdict(),
    }


def _slicing(slicing: Slicing, labels: tuple[str, ...]) -> dict[str, Any]:
    def part(each: Slice) -> dict[str, Any]:
        themes = {
            kind: [{"name": t.theme.name, "count": t.reviews, "unusual": t.unusual} for t in found]
            for kind, found in each.themes.items()
        }
        verdicts = dict(zip(labels, each.verdicts, strict=True))
        return vars(each) | {"verdicts": verdicts, "themes": themes}

    about = {"column": slicing.column, "by_month": slicing.by_month, "note": slicing.note}
    return about | {"slices": list(map(part, slicing.slices))}


def lines(report: Report) -> list[str]:
    """The themes in brief, for a terminal."""
    findings, found = report.findings, []
    for _, title, themes in findings.lists:
        found += [f"{title}:", *(aligned([_cells(report, each) for each in themes]) or ["  none"])]
    remarks = coverage_in_words(findings), angry_in_words(report, 20), method_in_words(findings)
    return [*found, *filter(None, remarks)]


def _cells(report: Report, theme: Theme) -> list[str]:
    share, stars, moved = theme.count / report.findings.read, "", ""
    if theme in report.costs:
        stars = f"{cost_in_words(report, theme)} each"
    elif rating := report.ratings.get(theme):
        stars = f"{rating[0]:.1f} stars, {rating[1]:.1f} without"
    if (change := report.changes.get(theme)) and (change.direction or report.columns.earlier):
        way = ("within chance:", "rose", "fell")[change.direction]
        moved = f"{way} from {change.before:.1%} to {change.after:.1%}"
    return [f"  {theme.name}", f"{theme.count:>7,}", f"{share:>6.1%}", stars, moved]

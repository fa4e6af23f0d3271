"""A report as the object that `han report --json` prints."""

from itertools import compress
from typing import Any

from han.report.contents import Report
from han.report.slices import Slice, Slicing
from han.report.themes.analysis import COMPLAINTS, PRAISE
from han.report.themes.definitions import TRACKED
from han.report.themes.grammar import terms
from han.report.themes.space import Method
from han.report.themes.theme import Theme


def to_dict(report: Report) -> dict[str, Any]:
    findings, clauses, trend = report.findings, report.findings.clauses, report.trend
    labels, count = report.model.labels, int(findings.selected.sum())
    unreadable = int((findings.selected & ~clauses.predictions.readable).sum())
    themes = {x.among: [_theme(report, each) for each in x.themes] for x in findings.rankings}
    return {
        "checkpoint": report.model.name,
        "method": "encoder" if findings.analysis.space.method is Method.ENCODER else "words",
        "only": [each._asdict() for each in report.request.only],
        "since_file": report.columns.earlier or None,
        "count": count,
        "skipped": count - findings.read - unreadable,
        "non_answers": int(findings.selected[clauses.non_answers].sum()),
        "unreadable": unreadable,
        "verdicts": dict(zip(labels, findings.verdict_counts, strict=True)),
        "scores": report.scores,
        "defined": themes.pop(TRACKED, []),
        "complaints": themes[COMPLAINTS] if clauses.sides else [],
        "praise": themes[PRAISE] if clauses.sides else [],
        "by_label": {} if clauses.sides else themes,
        "coverage": findings.coverage,
        "cost_from": "breakdowns" if report.columns.stars is None else "stars",
        "angry": {"count": int(report.angry.sum()), "unlisted": report.unlisted},
        "months": trend
        and {
            "column": trend.column,
            "values": trend.months,
            "counts": trend.counts(findings.judged).tolist(),
            "since": trend.months[trend.since],
        },
        "share_of": list(compress(labels, findings.compared_labels)),
        "slices": [_slicing(each, labels) for each in report.slicings],
        "duplicates": {"count": findings.duplicates, "most_repeated": report.most_repeated},
    }


def _theme(report: Report, theme: Theme) -> dict[str, Any]:
    trend, cost, change = report.trend, report.costs.get(theme), report.changes.get(theme)
    return {
        "name": theme.name,
        "count": theme.count,
        "share": theme.count / report.findings.read,
        "rows": theme.rows.tolist(),
        "quotes": [quote.text for quote in theme.quotes],
        "weakest": [quote.text for quote in theme.weakest],
        "words": theme.words,
        "said": [word for word in theme.words if word not in terms(theme.name)][:4],
        "mentions": theme.mentions,
        "rating": report.rating(theme),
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

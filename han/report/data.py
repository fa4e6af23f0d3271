"""A report as the object that `han report --json` prints, and as lines of text."""

from dataclasses import asdict
from itertools import compress
from typing import Any

from han.display import aligned
from han.report.contents import Report
from han.report.slices import Slice
from han.themes.findings import COMPLAINTS, PRAISE, Theme


def to_dict(report: Report) -> dict[str, Any]:
    findings, labels = report.findings, report.findings.model.labels

    def theme(each: Theme) -> dict[str, Any]:
        return {
            "name": each.name,
            "count": each.count,
            "share": each.count / findings.read,
            "rows": each.rows.tolist(),
            "quotes": [report.quotes[passage].text for passage in each.passages],
            "words": each.words,
            "said": each.said,
            "mentions": each.mentions,
        }

    def part(each: Slice) -> dict[str, Any]:
        themes = {
            section: [{"name": name, "count": n, "unusual": odd} for name, n, odd in leading]
            for section, leading in each.themes.items()
        }
        verdicts = dict(zip(labels, each.verdicts, strict=True))
        return asdict(each) | {"verdicts": verdicts, "themes": themes}

    def listed(section: str) -> list[dict[str, Any]]:
        return list(map(theme, findings.sections.get(section, [])))

    return {
        "checkpoint": findings.model.name,
        "count": len(findings.verdicts),
        "skipped": findings.problems.skipped.count,
        "unreadable": findings.problems.unreadable,
        "verdicts": dict(zip(labels, findings.verdict_counts, strict=True)),
        "scores": report.scores,
        "complaints": listed(COMPLAINTS),
        "praise": listed(PRAISE),
        "by_label": {label: list(map(theme, found)) for label, found in findings.by_label.items()},
        "share_of": list(compress(labels, findings.compared_labels)),
        "slices": [
            vars(each) | {"slices": list(map(part, each.slices))} for each in report.slicings
        ],
        "duplicates": {
            "count": findings.duplicates,
            "most_repeated": [each._asdict() for each in report.duplicates],
        },
    }


def lines(report: Report) -> list[str]:
    """The themes in brief, for a terminal."""
    found = []
    for _, title, themes in report.findings.titled:
        shares = (f"{theme.count / report.findings.read:.1%}" for theme in themes)
        rows = [
            [f"  {theme.name}", f"{theme.count:>7,}", f"{share:>6}", ", ".join(theme.said)]
            for theme, share in zip(themes, shares, strict=True)
        ]
        found += [f"{title}:", *(aligned(rows) or ["  none"])]
    return found

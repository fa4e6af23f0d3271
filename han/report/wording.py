"""The sentences that the terminal, the page and the HTML file share."""

from han.display import counted
from han.report.themes.analysis import COMPLAINTS
from han.report.themes.findings import Findings
from han.report.themes.space import Method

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

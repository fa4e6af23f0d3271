"""The report, on the file page."""

from han.app.file.report.decisions import take_themes
from han.app.file.report.section import show

__all__ = ["show", "take_themes"]

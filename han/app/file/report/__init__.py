"""The report, on the file page."""

from han.app.file.report.section import show

__all__ = ["show"]

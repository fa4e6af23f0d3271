"""What a visitor has decided about an upload's themes. It lasts as long as the upload does."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from han.app.file.upload import Upload
from han.report.themes import definitions
from han.report.themes.choices import Choices
from han.report.themes.definitions import TRACKED, Definition
from han.report.themes.findings import Findings
from han.report.themes.theme import Theme


class Decisions:
    def __init__(self) -> None:
        self._history = [Choices()]
        self.opened: tuple[str, str] | None = None  # a section's key, and a theme's name

    @property
    def choices(self) -> Choices:
        return self._history[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    def undo(self) -> None:
        del self._history[max(1, len(self._history) - 1) :]

    def add(self, *themes: Definition) -> None:
        joined = definitions.joined(self.choices.definitions, themes)
        self._history.append(replace(self.choices, definitions=joined))

    def rename(self, theme: Theme, findings: Findings, name: str | None) -> None:
        """To another theme's name merges the two, and to None hides it."""
        key = _key(theme, findings)
        self._history.append(replace(self.choices, definitions=findings.renamed(theme, name)))
        self.opened = (key[0], name) if name else None

    def toggle(self, findings: Findings, section: int, place: int) -> None:
        key = _key(findings.lists[section].themes[place], findings)
        self.opened = None if key == self.opened else key

    def opened_theme(self, findings: Findings) -> Theme | None:
        return next((each for each in findings.themes if _key(each, findings) == self.opened), None)


def _key(theme: Theme, findings: Findings) -> tuple[str, str]:
    return TRACKED if theme in findings.defined else theme.section.key, theme.name


_OF_UPLOADS = WeakKeyDictionary[Upload, Decisions]()


def decisions_on(upload: Upload) -> Decisions:
    return _OF_UPLOADS.setdefault(upload, Decisions())

"""What a reader assumed or could not settle, with the option that changes it."""

from dataclasses import dataclass

from han.errors import HanError


@dataclass(frozen=True)
class Note:
    text: str
    advice: str = ""  # an unfinished sentence, such as "Choose one"
    flag: str = ""  # the command's option that follows the advice

    def worded(self, where: str) -> str:
        """`where` ends the advice: a flag for the command, and a control for the page."""
        return f"{self.text} {self.advice} {where}." if self.advice else self.text

    def __str__(self) -> str:
        return self.worded(f"with {self.flag}")


class OptionError(HanError):
    """The file can't be read until an option is given or changed."""

    def __init__(self, note: Note) -> None:
        super().__init__(note)
        self.note = note


class ColumnError(OptionError):
    """The text or the label column must be chosen."""


class SavedThemesError(HanError):
    """The file holds a report's saved themes, not reviews."""

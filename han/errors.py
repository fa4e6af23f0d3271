"""The exceptions that han raises on purpose. Code that must tell them apart goes by their type."""


class HanError(Exception):
    """A refusal. The message names the cause and the way out."""


class EmptyTextError(HanError):
    """A text with no words."""


class TextTooLongError(HanError):
    """A text past the limit on characters."""


class TooMuchWorkError(HanError):
    """A text that can be read, but is past the limit of the method that was asked for."""


class ModelError(HanError):
    """A model that fails to answer, through no fault of the text."""

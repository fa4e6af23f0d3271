"""The one exception that han raises on purpose."""


class HanError(Exception):
    """A refusal. The message names the cause and the way out."""

"""Struck words, as spans of the text. They need no tokenizer, so they hold for every checkpoint."""

from collections.abc import Iterable

from han.errors import HanError

Spans = tuple[tuple[int, int], ...]


def toggled(text: str, struck: Spans, span: tuple[int, int]) -> Spans:
    """Strike out the span, or restore it if all of it is struck."""
    start, end = span
    if not any(first <= start and end <= last for first, last in struck):
        return joined(text, [*struck, span])
    before = [(first, min(last, start)) for first, last in struck if first < start]
    after = [(max(first, end), last) for first, last in struck if end < last]
    return joined(text, before + after)


def joined(text: str, spans: Iterable[tuple[int, int]]) -> Spans:
    """In order, trimmed, and made one wherever nothing visible lies between two."""
    found: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if not 0 <= start <= end <= len(text):
            raise HanError(f"The span {start}-{end} is not inside the text, 0 to {len(text)}.")
        part = text[start:end]
        if _blank(part):
            continue
        start, end = end - len(part.lstrip()), start + len(part.rstrip())
        if found and _blank(text[found[-1][1] : start]):
            start, reach = found.pop()
            end = max(end, reach)
        found.append((start, end))
    return tuple(found)


def _blank(text: str) -> bool:
    return all(character == " " or not character.isprintable() for character in text)

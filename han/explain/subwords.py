"""Another model's tokens -> words in a text."""

from numbers import Integral
from typing import Any

import numpy as np
import regex

from han.errors import HanError
from han.models.arrays import Integers

_INSIDE_A_WORD = regex.compile(r"(?<=\w)(?=['’]?\w)|(?<=\w['’])(?=\w)")


def made_up_text(tokens: list[str]) -> tuple[str, list[int]]:
    """Tokens with a space between them, except in scripts that are written without."""
    parts, edges = list[str](), [0]
    for token in tokens:
        joined = not parts or _touch(parts[-1][-1], token[0])
        parts.append(token if joined else f" {token}")
        end = edges[-1] + len(parts[-1])
        edges += [end - len(token), end]
    return "".join(parts), edges[1:]


def words_of(text: str, offsets: list[list[Any]]) -> tuple[list[int], Integers]:
    """Each word's start and end in turn, and each token's word: -1 where it covers no text."""
    edges, owners, latest = list[int](), np.full(len(offsets), -1), 0
    for at, span in enumerate(offsets):
        start, end = _trimmed(text, span, at)
        if start == end:
            continue
        if start < latest:
            raise HanError(f"Token {at} starts before the one before it. Give one text's offsets.")
        if edges and (start < edges[-1] or (start == edges[-1] and _inside_a_word(text, start))):
            edges[-1] = max(edges[-1], end)
        else:
            edges += start, end
        owners[at], latest = len(edges) // 2 - 1, start
    if not edges:
        raise HanError("No token's offsets cover any of the text.")
    return edges, owners


def _trimmed(text: str, span: list[Any], at: int) -> tuple[int, int]:
    """Some tokenizers count the space before a word as part of it."""
    whole = len(span) == 2 and all(isinstance(edge, Integral) for edge in span)
    if not (whole and 0 <= span[0] <= span[1] <= len(text)):
        raise HanError(
            f"Token {at} has the offsets {span!r:.40}. They must be a start and an end, "
            f"counted in characters of the text: 0 to {len(text)}."
        )
    covered = text[span[0] : span[1]].lstrip()
    start = int(span[1]) - len(covered)
    return start, start + len(covered.rstrip())


def _inside_a_word(text: str, at: int) -> bool:
    return bool(_INSIDE_A_WORD.match(text, at)) and not _touch(text[at - 1], text[at])


def _touch(before: str, after: str) -> bool:
    """Whether two words would stand with no space between these characters."""
    from han.text.unspaced import needs_no_space  # `import han` does not load the tokenizer

    return needs_no_space(before) or needs_no_space(after)

"""Finding a phrase in a text, word for word and in any case, and taking it out."""

from functools import cache

from han.errors import EmptyTextError, TextTooLongError
from han.text import Split, Tokenizer

_tokenizer = cache(Tokenizer)


def words_of(text: str) -> Split:
    """The text's words in lower case. A blank or overlong text has none."""
    try:
        split = _tokenizer().split(text)
    except (EmptyTextError, TextTooLongError):
        return Split([], [], [])
    return split._replace(words=[word.casefold() for word in split.words])


def spans(text: str, phrase: str) -> list[tuple[int, int]]:
    """Where the phrase stands, as `explain(text, without=…)` takes it."""
    wanted, (words, edges, *_) = words_of(phrase).words, words_of(text)
    found, free = [], 0
    for first in range(len(words) if wanted else 0):
        if first >= free and words[first : first + len(wanted)] == wanted:
            free = first + len(wanted)
            found.append((edges[2 * first], edges[2 * free - 1]))
    return found


def strike(text: str, phrase: str) -> str:
    return without(text, spans(text, phrase))


def without(text: str, parts: list[tuple[int, int]]) -> str:
    """The text less these spans, and with no gap that would still give them away."""
    for start, end in reversed(parts):
        before, after = text[:start].rstrip(), text[end:].lstrip()
        gaps = text[len(before) : start], text[end : len(text) - len(after)]
        gap = max(gaps, key=lambda each: (each.count("\n"), len(each)))
        before_mark = not gaps[1] and not after[:1].isalnum()
        text = before + (gap if before and after and not before_mark else "") + after
    return text

"""Joining the lines of a wrapped paragraph, at any width, and a word split at a line's end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from han.text.edited import Edit
from han.text.pasted.lexicon import is_ordinary, listed
from han.text.pasted.lines import LINE

_BREAK = re.compile(r"\r\n|[\r\n\u2028]")
_ITEM = re.compile(r"(?:\d{1,2}[.)]|[-*•+·–>])\s|[-*•+][A-Za-z]|[A-Za-z]+(?: [a-z]+)?: ")
_SPLIT_WORD = re.compile(r"([^\W\d_]{1,30})([-‐\u00ad])$")
_SLACK = 0.85  # in a font that is not fixed, full lines differ in length


def dangles(line: str) -> bool:
    """Whether a line ends in a word that cannot end a sentence."""
    *before, last = line[-30:].replace("’", "'").split()
    return bool(before) and (last == "I" or last in listed("dangling"))


def wraps(text: str) -> Iterator[Edit]:
    paragraph: list[tuple[int, str]] = []
    for line in LINE.finditer(text):
        if paragraph and len(_BREAK.findall(text, paragraph[-1][0], line.start())) != 1:
            yield from _join(paragraph)
            paragraph = []
        paragraph.append((line.start(), line[0].rstrip()))
    yield from _join(paragraph)


def _join(paragraph: list[tuple[int, str]]) -> Iterator[Edit]:
    if len(paragraph) < 2:
        return
    lines = [line for _, line in paragraph]
    width = max(map(len, lines))
    full = [
        len(line) + 1 + len(after.split(None, 1)[0]) > _SLACK * width and not _ITEM.match(after)
        for line, after in pairwise(lines)
    ]
    wrapped = _is_wrapped(lines, full)
    for at, ((start, line), (next_start, after)) in enumerate(pairwise(paragraph)):
        end = start + len(line)
        goes_on = after[0].islower() and not _ITEM.match(after)
        if (split := _SPLIT_WORD.search(line[-31:])) and (after[0].islower() or line.isupper()):
            whole = (split[1] + re.split(r"\W", after[:30])[0]).lower()
            if split[2] == "\u00ad" or is_ordinary(whole):
                yield Edit(end - 1, next_start, "")
            elif full[at] or split[0] != line:
                yield Edit(end, next_start, "")
        elif (goes_on and dangles(line)) or (wrapped and full[at] and _runs_on(line, after, at)):
            yield Edit(end, next_start, " ")


def _is_wrapped(lines: list[str], full: list[bool]) -> bool:
    """A list's lines can be of one length too, so some sentence must plainly cross a break."""
    crossings = [
        (line, after)
        for (line, after), is_full in zip(pairwise(lines), full, strict=True)
        if is_full and line[-1] not in ".!?:"
    ]
    lower = any(after[0].islower() for _, after in crossings)
    sentences = any(line[0].isupper() for line in lines) or re.search(r"[.!?] ", " ".join(lines))
    closed = any(line.rstrip("\"')”")[-1:] in (".", "!", "?") for line in lines[1:])
    long = sum(len(line.split()) for line, _ in crossings) >= 5 * len(crossings)
    return any(dangles(line) for line, _ in crossings) or (
        lower and (closed or bool(sentences and long))
    )


def _runs_on(line: str, after: str, at: int) -> bool:
    """A title may fill its line too. Then the next starts as a sentence does."""
    word = re.split(r"[^\w]", after[:30])[0]
    opens = word.istitle() and (is_ordinary(word.lower()) or word == "I")
    titled = at == 0 and not re.search(r"[.!?,]", line)
    return (
        not opens
        or dangles(line)
        or line[-1] == ","
        or (
            not titled
            and (
                word == "I"
                or not line.rsplit(None, 1)[-1].islower()
                or word.lower() not in listed("sentence", "glue")
            )
        )
    )

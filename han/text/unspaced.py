"""Chinese and Japanese: a character is a word, unless the text has spaces between its words."""

from bisect import bisect_left

import regex

from han.text.words import UNSPACED

_RUN = regex.compile(f"[{UNSPACED}][{UNSPACED}ー]*")
# Thai and its neighbours have no spaces either, but their letters are not words. The tokenizer
# keeps each run of them whole, so they matter only when words are joined into a text.
_NO_SPACE = regex.compile(rf"[{UNSPACED}\p{{lb=SA}}\p{{scx=Han}}\p{{scx=Kana}}\uff01-\uff60]")
_LONGEST_MEAN = 2.5  # characters; longer runs between spaces are clauses


def is_unspaced(word: str) -> bool:
    return not word.isascii() and bool(_RUN.fullmatch(word))


def needs_no_space(character: str) -> bool:
    """Whether a word that starts or ends with this character touches its neighbour."""
    return bool(_NO_SPACE.match(character))


def keep_words(
    text: str, words: list[str], edges: list[int], known: frozenset[str]
) -> tuple[list[str], list[int]]:
    """Join the characters of each word in a text that spaces its words.

    A word stays split only if the checkpoint knows each character but not the whole.
    """
    runs = list(_RUN.finditer(text))
    spaced = sum(text[run.end() : run.end() + 1] in (" ", "\u3000") for run in runs[:-1])
    characters = sum(len(run[0]) for run in runs)
    if 2 * spaced < max(len(runs) - 1, 1) or characters > _LONGEST_MEAN * len(runs):
        return words, edges
    inner = {
        at
        for run in runs
        if run[0] in known or not known.issuperset(run[0])
        for at in range(bisect_left(edges, run.start() + 1), bisect_left(edges, run.end()))
    }
    edges = [edge for at, edge in enumerate(edges) if at not in inner]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)], edges

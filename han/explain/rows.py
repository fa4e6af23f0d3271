"""A column's text as rows of shaded words, and several columns' rows aligned."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

import numpy as np

from han.display import one_line, visible
from han.explain import wording
from han.explain.explanation_data import ExplanationData
from han.explain.records import Span
from han.explain.shading import Shaded
from han.explain.tips import tips
from han.render.figure import Mark, ShadedSentence, ShadedWord

_BLANKS = str.maketrans("\t\n\r", "⇥↵↵")


def rows_of(shaded: Shaded, span: Span, dim: bool) -> Iterator[ShadedSentence]:
    """The sentences inside `span`. With `dim`, what was skipped stands among them."""
    result = shaded.column.result
    drawn, reach = result.words_in(*span), result.reach
    part = slice(drawn.start, drawn.stop)
    # Each piece of text with its sentence, or a place between two; then its part of a `ShadedWord`.
    pieces: list[tuple[float, str, Mark, bool, str]] = []
    owners, known = result.owners[part].tolist(), result.known[part].tolist()
    for box, owner, is_known in zip(_marks(shaded, True, part), owners, known, strict=True):
        unread = "window" * (box.start >= reach and not box.struck)
        pieces.append((owner, _shown(result.text[box.start : box.end]), box, is_known, unread))
    for start, end, reason in _asides(result, span, dim):
        if text := one_line(result.text[start:end]):
            pieces.append(
                (_place(result, start, end, reason), text, Mark(start, end), True, reason)
            )
    pieces.sort(key=lambda piece: piece[2].start)

    blocks = _marks(shaded, False, slice(None))
    for place, group in groupby(pieces, itemgetter(0)):
        words: list[ShadedWord] = []
        for _, text, box, is_known, unread in group:
            spaced = bool(words) and wording.apart(result, words[-1].mark.end, box.start)
            words.append(ShadedWord(text, box, is_known, unread, spaced))
        if isinstance(place, int):
            block = blocks[place]
        else:
            block = Mark(words[0].mark.start, words[-1].mark.end)
        yield ShadedSentence(block, words, shaded.column.barred)


def _marks(shaded: Shaded, is_word: bool, part: slice) -> list[Mark]:
    """The boxes of these words, or else the blocks of these sentences."""
    column, result = shaded.column, shaded.column.result
    if is_word:
        weights, struck, (starts, ends) = result.word_weights, ~result.kept, result.spans.T
    else:
        weights, struck = result.sentence_weights, result.lengths == 0
        starts, ends = np.transpose([result.sentence_span(at) for at in range(len(weights))])
    values, nothing = shaded.strengths[is_word], np.full(len(weights), None)
    below, above = column.meaning.hues if column.meaning else [("sentence", "word")[is_word]] * 2
    hues, strengths = np.where(values >= 0, above, below), np.abs(values).clip(max=1)
    effects = result.flat_effects[is_word] if result.effects else nothing
    errors = result.flat_errors[is_word] if result.flat_errors else nothing
    facts = tips(column, is_word, part)
    for at in np.flatnonzero(struck[part]):
        facts[at] = ("Struck out",)
    fields = (starts, ends, weights, hues, strengths, struck, effects, errors)
    return list(map(Mark, *(field[part].tolist() for field in fields), facts))


def _shown(token: str) -> str:
    """Another model's token may be a line break, a space, or nothing that can be seen."""
    return token if token.isalpha() else visible(token).translate(_BLANKS).strip() or "␣"


def _asides(result: ExplanationData, span: Span, dim: bool) -> list[tuple[int, int, str]]:
    """What is drawn of the text outside the words: skipped parts, with their reason, and whatever
    another model's tokens do not cover."""
    skipped = [(part.start, part.end, str(part.reason)) for part in result.skipped]
    asides = skipped.copy() if dim else []
    if not result.checkpoint_hash:
        rest = list(result.text)
        for start, end, *_ in (*result.spans.tolist(), *skipped):
            rest[start:end] = " " * (end - start)
        asides += [(*found.span(), "") for found in re.finditer(r"\S+", "".join(rest))]
    return [each for each in asides if span[0] <= each[0] < span[1]]


def _place(result: ExplanationData, start: int, end: int, reason: str) -> float:
    """A tag or a stray word joins the sentence that it touches. Other parts get their own row."""
    after = result.words_in(start, end).start
    before = result.owners.item(after - 1) if after else -1
    following = result.owners.item(after) if after < result.word_count else -1
    if before == following:
        return before
    if reason in ("", "markup"):
        trails = before >= 0 and result.text[start - 1].strip()
        return before if following < 0 or trails else following
    return before + 0.5


def cut_like(rows: list[ShadedSentence], guide: ExplanationData) -> Iterator[ShadedSentence]:
    """A flat list of tokens has no sentences, so it takes those of another column."""
    starts = guide.spans[guide.firsts[1:-1], 0].tolist()
    for row in rows:
        for _, group in groupby(row.words, lambda word: bisect_right(starts, word.mark.start)):
            first, *rest = words = list(group)
            mark = row.mark._replace(start=first.mark.start, end=words[-1].mark.end)
            yield ShadedSentence(mark, [first._replace(spaced=False), *rest], barred=False)


def align(columns: list[list[ShadedSentence]]) -> list[list[list[ShadedSentence]]]:
    """Group sentences into bands, starting a new one wherever every column has a break."""
    placed = [(row, column) for column, rows in enumerate(columns) for row in rows]
    bands: list[list[list[ShadedSentence]]] = []
    reach = 0
    for row, column in sorted(placed, key=lambda pair: pair[0].mark.start):
        if row.mark.start >= reach:
            bands.append([[] for _ in columns])
        bands[-1][column].append(row)
        reach = max(reach, row.mark.end)
    return bands

"""A column's text as rows of shaded words, and several columns' rows aligned."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from han.display import one_line, visible
from han.explain import wording
from han.explain.explanation_data import ExplanationData
from han.explain.records import Span
from han.explain.shading import Shaded
from han.render.figure import Mark, ShadedSentence, ShadedWord

_BLANKS = str.maketrans("\t\n\r", "⇥↵↵")


def rows_of(shaded: Shaded, span: Span, dim: bool) -> Iterator[ShadedSentence]:
    """The sentences inside `span`. With `dim`, what was skipped stands among them."""
    column, result = shaded.column, shaded.column.result

    def mark(is_word: bool, at: int, edges: Sequence[int], struck: bool) -> Mark:
        weight = (result.word_weights if is_word else result.sentence_weights).item(at)
        value = shaded.strengths[is_word].item(at)
        effect = result.flat_effects[is_word].item(at) if result.effects else None
        error = result.flat_errors[is_word].item(at) if result.flat_errors else None
        hue = column.meaning.hues[value >= 0] if column.meaning else ("sentence", "word")[is_word]
        facts = ("Struck out",) if struck else wording.tip(column, is_word, at)
        return Mark(
            edges[0], edges[1], weight, hue, min(1, abs(value)), struck, facts, effect, error
        )

    placed: list[tuple[float, ShadedWord]] = []  # each with its sentence, or a place between two
    for at in result.words_in(*span):
        box = mark(True, at, result.edges[2 * at : 2 * at + 2], at in result.struck)
        # Another model's token may be a line break, a space, or nothing that can be seen.
        text = visible(result.word_text(at)).translate(_BLANKS).strip() or "␣"
        unread = "window" * (box.start >= result.reach and not box.struck)
        placed.append((result.owners.item(at), ShadedWord(text, box, result.is_known(at), unread)))
    for start, end, reason in _asides(result, span, dim):
        if text := one_line(result.text[start:end]):
            word = ShadedWord(text, Mark(start, end), unread=reason)
            placed.append((_place(result, start, end, reason), word))
    placed.sort(key=lambda pair: pair[1].mark.start)

    for place, group in groupby(placed, lambda pair: pair[0]):
        words: list[ShadedWord] = []
        for _, word in group:
            end = words[-1].mark.end if words else word.mark.start
            words.append(word._replace(spaced=wording.apart(result, end, word.mark.start)))
        if isinstance(place, int):
            block = mark(False, place, result.sentence_span(place), not result.lengths[place])
        else:
            block = Mark(words[0].mark.start, words[-1].mark.end)
        yield ShadedSentence(block, words, column.barred)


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

"""The lines under a figure: how far its columns agree, and what a reader should know of them."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

from han.display import one_line
from han.explain import wording
from han.explain.agreement import Agreement, agreement, signs_compare
from han.explain.columns import Column, by_method
from han.explain.explanation_data import ExplanationData
from han.explain.methods import METHODS
from han.explain.records import ATTENTION, GIVEN

_VERBS = {0.8: "agree closely", 0.5: "mostly agree", 0.2: "partly agree", -0.2: "hardly agree"}


def notes(columns: Sequence[Column]) -> list[str]:
    read = [column for column in columns if column.result.has_verdict]
    if read and by_method([column.result for column in columns]):
        done = [each.result for each in read if each.result.effects]
        settings = {METHODS[each.method].title: wording.sampling(each) for each in done}
        lines = [*_methods_agree(read), *map(_whose_effects, done)]
        lines.append(" ".join(f"{name}: {line}" for name, line in settings.items() if line))
    else:
        lines = [*_checkpoints_agree(read), *(line for each in read for line in _of_one(each))]
    return list(dict.fromkeys(filter(None, lines)))


def _checkpoints_agree(columns: Sequence[Column]) -> Iterator[str]:
    for pair in combinations(columns, 2):
        methods = {column.result.method for column in pair}
        if GIVEN not in methods and pair[0].signed:
            continue  # each is set against its own attention instead
        found = agreement(*pair)
        first, second = one_line(found.first), one_line(found.second)
        if found.rank_correlation is None:
            yield f"{first} and {second} can't be compared here: one of them ranks no words."
            continue
        line = f"{first} and {second} {_how_far(found)}"
        if found.first_favours and found.second_favours:
            line += (
                f" They differ most on {wording.quoted(found.first_favours)} (more from {first})"
                f" and {wording.quoted(found.second_favours)} (more from {second})."
            )
        yield line + " Signs are left out of this." * (
            GIVEN in methods and not signs_compare(*pair)
        )


def _of_one(column: Column) -> Iterator[str]:
    result, name = column.result, one_line(column.name)
    if column.signed:
        yield _whose_effects(result)
    if column.signed and column.ranks_words and result.has_attention:
        found = agreement(Column(result, ATTENTION, signed=False), column)
        yield f"For {name}, attention and effect {_how_far(found)}"
    if column.signed and result.method != GIVEN:
        title = METHODS[result.method].title
        yield f"{title}. {wording.about(result.method)} {wording.sampling(result)}".rstrip()
    if result.multi_label:
        yield f"{name} gives each label a probability of its own, so they need not sum to 100%."
    if result.left_out:
        yield (
            f"Special or blank tokens of {name} are left out: "
            f"{one_line(' '.join(result.left_out.tokens))}. "
            f"They held {result.left_out.share:.0%} of its weight."
        )
    if not result.checkpoint_hash and (rest := result.text[result.edges[-1] :].strip()):
        yield f"The tokens of {name} end before {wording.quoted(rest)}."


def _whose_effects(result: ExplanationData) -> str:
    """Said where the effects are on another label than the verdict."""
    if not result.effects or result.effects.label in wording.chosen(result) or result.multi_label:
        return ""
    return (
        f"The effects are on {wording.label_name(result, result.effects.label)}, "
        f"but the verdict of {one_line(result.checkpoint)} is {wording.label_name(result)}."
    )


def _methods_agree(columns: Sequence[Column]) -> Iterator[str]:
    """Pairs that agree about as much share a line, the closest first."""
    columns = [column for column in columns if column.ranks_words]
    pairs = [agreement(*pair) for pair in combinations(columns, 2)]
    if len(pairs) == 1:
        line = f"{_names(pairs[0])} {_how_far(pairs[0])}"
        yield line[0].upper() + line[1:]
    else:
        ranked = [each for each in pairs if each.rank_correlation is not None]
        ranked.sort(key=_correlation, reverse=True)
        for verb, group in groupby(ranked, _verb):
            listed = ", ".join(f"{_names(each)} ({_correlation(each):.2f})" for each in group)
            yield f"{verb.capitalize()}: {listed}."
    if any(each.rank_correlation is not None for each in pairs):
        key = ["The numbers are rank correlations over the words."] * (len(pairs) > 1)
        if not all(column.signed for column in columns):
            key.append("Attention has no sign, so it is compared with the size of each effect.")
        yield " ".join(key)


def _names(pair: Agreement) -> str:
    return f"{pair.first} and {pair.second}".replace("shapley", "Shapley")


def _correlation(pair: Agreement) -> float:
    return round(pair.rank_correlation or 0, 2) + 0.0  # the sum turns -0.0 into 0.0


def _verb(pair: Agreement) -> str:
    return next((verb for floor, verb in _VERBS.items() if _correlation(pair) >= floor), "disagree")


def _how_far(pair: Agreement) -> str:
    if pair.rank_correlation is None:
        return "can't be compared on so few words."
    shared = f"they share {len(pair.shared)} of their top {pair.top} words"
    if pair.top == 1:
        shared = f"their top word {'is the same' if pair.shared else 'differs'}"
    return f"{_verb(pair)}: rank correlation {_correlation(pair):.2f}, and {shared}."

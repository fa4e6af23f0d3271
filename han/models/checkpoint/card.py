"""A checkpoint's card in words. Anyone can write a card, so any field may be missing or odd."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

Card = dict[str, Any]
T = TypeVar("T")
_RANKINGS = ("attention", "effects", "random")


def optional(read: Callable[[], T]) -> T | None:
    """The result of `read`, or None if the fields that it reads are missing or malformed."""
    try:
        return read()
    except (KeyError, IndexError, TypeError, ValueError, AttributeError):
        return None


def accuracy_in_words(summary: dict[str, Any]) -> str:
    low, high = summary["interval"]
    return f"{summary['accuracy']:.1%} (95% interval {100 * low:.1f} to {high:.1%})"


def headline_accuracy(card: Card) -> str:
    return (
        optional(lambda: f"{card['test']['accuracy']:.1%} (test)")
        or optional(lambda: f"{card['validation']['accuracy']:.1%} (validation)")
        or "not measured"
    )


def summary(card: Card) -> str:
    """What the checkpoint is for, and how often it is right."""
    return f"{card.get('about') or ''} Accuracy: {headline_accuracy(card)}.".strip()


def facts(card: Card) -> list[tuple[str, str]]:
    """(heading, text) for each thing that the card records."""

    def scores(split: str) -> str:
        return f"{accuracy_in_words(card[split])} on {card[split]['count']:,} reviews"

    readers: dict[str, Callable[[], str]] = {
        "Test accuracy": lambda: scores("test"),
        "Validation accuracy": lambda: scores("validation"),
        "Calibration error": lambda: f"{card['test']['calibration_error']:.3f}",
        "Data": lambda: str(card["source"]),
        "Training": lambda: (
            f"{card['reviews_seen']:,} reviews seen, from {card['rows']['train']:,} rows"
        ),
        "Fine-tuned from": lambda: f"a model that saw {card['parent']['reviews_seen']:,} reviews",
        "Word vectors started from": lambda: "{name} ({licence})".format_map(card["encoder"]),
        "Terms": lambda: str(card["terms"]),
    }
    return [(heading, text) for heading, read in readers.items() if (text := optional(read))]


def accuracies(card: Card) -> list[tuple[str, float]]:
    """The checkpoint's accuracy, then its baselines' on the same reviews."""
    split = "test" if "test" in card else "validation"
    readers: list[Callable[[], tuple[str, float]]] = [
        lambda: (f"This model, on {split}", _share(card[split]["accuracy"])),
        lambda: (str(card["baseline"]["name"]), _share(card["baseline"]["accuracy"])),
        lambda: ("TF-IDF", _share(card[split]["tfidf_baseline"])),
        lambda: ("Always the commonest label", _share(card[split]["majority_baseline"])),
    ]
    return [*filter(None, map(optional, readers))] if optional(readers[0]) else []


def behaviours(card: Card) -> list[tuple[str, float]]:
    """The accuracy on each kind of short text, lowest first."""
    pairs = optional(lambda: [(kind, _share(right)) for kind, right in card["behaviours"].items()])
    return sorted(pairs or [], key=lambda pair: pair[1])


def _share(value: Any) -> float:
    if not 0 <= value <= 1:
        raise ValueError(value)
    return float(value)


def examples(card: Card) -> dict[str, str]:
    """Title -> text."""
    pairs = optional(lambda: list(card["examples"].items())) or []
    return {title: text for title, text in pairs if isinstance(text, str) and text.strip()}


def lineage(card: Card) -> list[Card]:
    """The cards of the models that a checkpoint was tuned from, oldest first, and then its own."""
    return [*lineage(card["parent"]), card] if isinstance(card.get("parent"), dict) else [card]


def commands(card: Card) -> list[str]:
    return [str(each["command"]) for each in lineage(card) if each.get("command")]


def citation(name: str, digest: str, card: Card) -> str:
    """How to cite a checkpoint and its data. Its hash tells it from others of the same name."""
    own, *parents = (str(each.get("source") or "") for each in reversed(lineage(card)))
    inherited = [each for each in parents[:1] if " " in each]  # a bare file name credits no one
    data = " ".join(f"{each.rstrip('.')}." for each in dict.fromkeys([own, *inherited]) if each)
    return (
        f'The han project. han, checkpoint "{name}", SHA-256 {digest[:12]}. A Hierarchical '
        f"Attention Network (Yang et al., NAACL 2016). Data: {data or 'not recorded.'}"
    )


def explanation_table(card: Card) -> list[list[str]]:
    """How the methods scored, header first; empty where they were not measured."""
    table = optional(lambda: method_table(card["explanations"], lambda x: f"{x['mean']:.3f}"))
    return table or _table_of_top_tenth(card)


def method_table(tested: dict[str, Any], cell: Callable[[dict[str, Any]], str]) -> list[list[str]]:
    """A row for each method. `cell` words a mean and its interval."""
    measures = ("comprehensiveness", "sufficiency")
    columns = {name.capitalize(): tested["faithfulness"][name] for name in measures}
    if "plausibility" in tested:
        columns["AUC"] = tested["plausibility"]["auc_by_method"]
    return [["Method", *columns]] + [
        [method.capitalize(), *(cell(column[method]) for column in columns.values())]
        for method in sorted(columns["Sufficiency"], key=lambda name: (name == "random", name))
    ]


def _table_of_top_tenth(card: Card) -> list[list[str]]:
    """For a card that holds only `fall`, `kept` and `auc`."""

    def row(title: str, test: str, measure: str) -> list[str]:
        scores = card["explanations"][test][measure]
        return [title, *(f"{scores[ranking]:.3f}" for ranking in _RANKINGS)]

    measures = (
        ("Fall without the top 10% of words", "faithfulness", "fall"),
        ("Probability left with only them", "faithfulness", "kept"),
        ("Match with people's marks (ROC AUC)", "plausibility", "auc"),
    )
    rows = [found for measure in measures if (found := optional(partial(row, *measure)))]
    return [["", *map(str.capitalize, _RANKINGS)], *rows] if rows else []

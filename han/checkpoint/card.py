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
        "Terms": lambda: str(card["terms"]),
    }
    return [(heading, text) for heading, read in readers.items() if (text := optional(read))]


def accuracies(card: Card) -> list[tuple[str, float]]:
    """The checkpoint's accuracy, then its baselines' on the same reviews."""
    split = "test" if "test" in card else "validation"
    readers: list[Callable[[], tuple[str, float]]] = [
        lambda: (f"This model, on {split}", _share(card[split]["accuracy"])),
        lambda: (str(card["baseline"]["name"]), _share(card["baseline"]["accuracy"])),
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


def explanation_table(card: Card) -> list[list[str]]:
    """Attention, effects and chance side by side, header first; empty where not measured."""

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

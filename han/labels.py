"""Labels as people write them: 4.0, "4 stars", 4/5 and ★★★★☆ are one, as are Good and good."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from han.errors import HanError

LabelMap = tuple[tuple[str, str], ...]  # each of a file's labels, and what it becomes

_NUMBER = re.compile(r"(-?\d+)(?:[.,](\d{0,2}?)0*)?")
_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_UNIT = r"(?:[ _-]?(?:stars?|bubbles?|[★⭐]))?"
_RATING = re.compile(
    rf"(?i)(?:(?:rated|rating:?) )?(-?\d+(?:[.,]\d+)?|{'|'.join(_WORDS)}){_UNIT}"
    rf"(?:(?: ?/ ?| (?:out )?of )(?:5(?:[.,]0)?|five){_UNIT})?(?: rating|(?<=s)\.)?"
)
_DRAWN = re.compile(r"([★⭐🌟*]{1,5})(1⁄2)?[☆✩]{0,4}")  # NFKC writes ½ so


def tidy(label: str) -> str:
    """A label less its stray spaces and its way of writing a number."""
    label = " ".join(unicodedata.normalize("NFKC", label).replace("\u2212", "-").split())
    label = label.removeprefix("__label__")  # fastText's
    if re.fullmatch(r"-?\d(\.\d+)?[eE][-+]0\d", label):  # as NumPy saves it
        label = f"{float(label):f}"
    rating = _RATING.fullmatch(label.replace("\ufe0f", ""))
    value = _WORDS.get(rating[1].lower(), rating[1]) if rating else label
    if drawn := _DRAWN.fullmatch(re.sub("[ \ufe0f]", "", label)):
        value = f"{len(drawn[1])}.{5 if drawn[2] else 0}"
    if number := _NUMBER.fullmatch(value):
        return f"{number[1]}.{number[2]}" if number[2] else number[1]
    return label


def key(label: str) -> str:
    """Equal for two spellings of one label."""
    return tidy(label).casefold()


def missing(cell: str) -> bool:
    """Whether it is how a program writes a missing value. "NA" and "none" may be one."""
    return bool(re.fullmatch(r"nan|null|star_rating_unspecified|#?n/a|#[a-z/0]+[!?]|-", key(cell)))


def mapper(label_map: LabelMap) -> Callable[[str], str]:
    """From a file's cell to its label, which is "" for a missing value that is not mapped."""
    mapped = {key(theirs): ours for theirs, ours in label_map}
    return lru_cache(1000)(lambda cell: tidy(mapped.get(key(cell), "" if missing(cell) else cell)))


def read_map(typed: str) -> LabelMap:
    """The pairs of "0=negative,1=positive". Nothing after a "=" takes that label away."""
    pairs: dict[str, str] = {}
    for part in filter(str.strip, typed.split(",")):
        theirs, equals, ours = map(tidy, part.rpartition("="))
        if not (theirs and equals) or pairs.setdefault(key(theirs), ours) != ours:
            raise HanError(
                f'"{part.strip()}" does not fit in a label map. Give each of the file\'s labels '
                "once, with what it becomes: 0=negative,1=positive."
            )
    return tuple(pairs.items())


def distinct(labels: Iterable[str]) -> list[str]:
    """The classes in order, numbers by value. One typed in several cases is lower-cased."""
    spellings: dict[str, str] = {}
    for label in map(tidy, set(labels)):
        if spellings.setdefault(key(label), label) != label:
            spellings[key(label)] = key(label)
    return sorted(spellings.values(), key=_order)


def _order(label: str) -> tuple[float, str]:
    return float(label) if _NUMBER.fullmatch(label) else float("inf"), key(label)


class UnknownLabelsError(HanError):
    """A file has labels that a checkpoint lacks. `cause` says so without naming a flag."""

    def __init__(self, lacking: Sequence[str], known: Sequence[str], checkpoint: str) -> None:
        self.cause = (
            f"The file has labels that {checkpoint} lacks: {listing(lacking)}. "
            f"It knows {listing(known)}."
        )
        advice = "Map them with --label-map, or choose another checkpoint or label column."
        super().__init__(f"{self.cause} {advice}")


def classes_of(labels: Sequence[str], known: Iterable[str], checkpoint: str) -> list[int]:
    """The class of each label, or an error that names the labels the checkpoint lacks."""
    classes = list(known)
    by_key = {key(label): index for index, label in enumerate(classes)}
    found = {label: by_key.get(key(label), -1) for label in set(labels)}
    if lacking := distinct(label for label, index in found.items() if index < 0):
        raise UnknownLabelsError(lacking, classes, checkpoint)
    return [found[label] for label in labels]


def display_names(labels: Sequence[str], column: str) -> dict[str, str]:
    """Read 4 as "4 stars" where the labels are 1 to 5, or their column speaks of stars."""
    numbers = all(map(_NUMBER.fullmatch, labels))
    if list(labels) == list("12345") or (numbers and "star" in column.lower()):
        return {label: f"{label} star{'' if label == '1' else 's'}" for label in labels}
    return {label: label for label in labels}


def listing(names: Sequence[str], most: int = 12) -> str:
    """Quoted names for a message."""
    shown = [f'"{name if len(name) <= 40 else name[:39] + "…"}"' for name in names[:most]]
    return ", ".join(shown) + (f" and {len(names) - most:,} more" if len(names) > most else "")

"""How a figure is drawn."""

from typing import TypedDict

from han.display import counted
from han.errors import HanError

SHADINGS = ("paper", "word", "effect", "difference")
SCALES = ("document", "absolute")
NARROWEST, WIDEST = 160, 4000


class Options(TypedDict, total=False):
    shading: str  # one of SHADINGS
    scale: str  # one of SCALES
    width: int | None  # in CSS pixels, 96 to the inch
    sentences: range | slice | tuple[int, int] | None  # counted from 0, the end left out
    true_label: str | None
    title: str | None  # by default, a comparison of models names them
    notes: bool  # False leaves them out of the picture, for `caption()` to give


def check(options: Options) -> None:
    if unknown := sorted(options.keys() - Options.__optional_keys__):
        known = ", ".join(sorted(Options.__optional_keys__))
        raise HanError(f'There is no option "{unknown[0]}". The options are {known}.')
    for name, choices in (("shading", SHADINGS), ("scale", SCALES)):
        if (value := options.get(name, choices[0])) not in choices:
            raise HanError(f'There is no {name} "{value}". Choose from {", ".join(choices)}.')
    if not (isinstance(options.get("title"), str | None) and options.get("notes", True) in (0, 1)):
        raise HanError("`title` is a text, and `notes` is True or False.")
    width = options.get("width")
    if width is not None and not (isinstance(width, int | float) and NARROWEST <= width <= WIDEST):
        raise HanError(f"The width is in pixels, from {NARROWEST} to {WIDEST}, not {width!r}.")


def chosen_sentences(count: int, sentences: object) -> range:
    every = range(count)
    match sentences:
        case None:
            return every
        case range(step=1) | slice(step=None | 1):
            chosen = every[sentences.start : sentences.stop]
        case (int(first), int(last)):
            chosen = every[first:last]
        case _:
            raise HanError(f"`sentences` is a range such as range(0, 3), not {sentences!r}.")
    if not chosen:
        raise HanError(f"That range holds none of the text's {counted(count, 'sentence')}.")
    return chosen

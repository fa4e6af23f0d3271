"""The light theme's colours. `assets/heatmap.css` has the same, and the dark theme's."""

RGB = tuple[int, int, int]

INK: RGB = (17, 24, 33)
MUTED: RGB = (88, 99, 114)
DIM: RGB = (138, 147, 160)  # text that was not read
BAR: RGB = (185, 194, 206)
RULE: RGB = (226, 230, 236)
WASH: RGB = (240, 242, 246)
PAPER: RGB = (255, 255, 255)

# Every common colour blindness can tell the two of a pair apart. Each has one meaning.
BY_RATING = "minus", "plus"  # worse and better
BY_LABEL = "away", "towards"  # for what is neither better nor worse
HUES: dict[str, RGB] = {
    "sentence": (255, 0, 0),
    "word": (8, 145, 209),
    "plus": (147, 124, 226),
    "minus": (242, 148, 40),
    "towards": (127, 188, 65),
    "away": (222, 119, 174),
}


def tint(hue: str, strength: float) -> RGB:
    """From white at 0 to the full hue at 1."""
    red, green, blue = (round(255 + (value - 255) * strength) for value in HUES.get(hue, PAPER))
    return red, green, blue


def hexadecimal(colour: RGB) -> str:
    return bytes(colour).hex().upper()

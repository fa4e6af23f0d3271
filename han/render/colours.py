"""The light theme's colours. `assets/heatmap.css` has the same, and the dark theme's."""

RGB = tuple[int, int, int]

INK: RGB = (17, 24, 33)
MUTED: RGB = (88, 99, 114)
BAR: RGB = (185, 194, 206)
RULE: RGB = (226, 230, 236)
PAPER: RGB = (255, 255, 255)

# The signed pair is violet and orange, which every common colour blindness can tell apart.
HUES: dict[str, RGB] = {
    "sentence": (255, 0, 0),
    "word": (8, 145, 209),
    "plus": (147, 124, 226),
    "minus": (242, 148, 40),
}

# Each reads on a light and on a dark page. Markers tell them apart in grey print.
CURVES: dict[str, RGB] = {
    "attention": (8, 145, 209),
    "leave-one-out": (224, 123, 0),
    "gradients": (0, 158, 115),
    "shapley": (190, 80, 190),
    "random": (135, 145, 159),
}


def tint(hue: str, strength: float) -> RGB:
    """From white at 0 to the full hue at 1."""
    red, green, blue = (round(255 + (value - 255) * strength) for value in HUES[hue])
    return red, green, blue


def hexadecimal(colour: RGB) -> str:
    return bytes(colour).hex().upper()

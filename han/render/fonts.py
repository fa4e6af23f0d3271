"""Which font draws a character: the bundled one where it can, or else one of the system's.

The bundled font is Liberation Sans, which has the widths of Arial and Helvetica.
"""

import json
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import regex
import uharfbuzz as hb

from han.display import visible
from han.locations import ASSETS

_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\s]")
_EMOJI = regex.compile(r"(?!.\ufe0e)(\p{Emoji_Presentation}|.[\ufe0f\u20e3\p{Emoji_Modifier}])")
_EAST_ASIAN = regex.compile(r"[\p{Han}\p{Hira}\p{Kana}\p{Hang}\p{Bopo}\u3000-\u33ff\uff00-\uffef]")
_EUROPEAN = regex.compile(r"[\p{Latin}\p{Greek}\p{Cyrillic}]")
_LANGUAGES = {"ja": r"[\p{Hira}\p{Kana}]", "ko": r"\p{Hang}", "zh-Hans": r"\p{Han}"}

# Families to ask for: a free one, then those of Windows and macOS.
_EMOJI_FAMILIES = ("Noto Color Emoji", "Segoe UI Emoji", "Apple Color Emoji")
_EAST_ASIAN_FAMILIES = {
    "ja": ("Noto Sans CJK JP", "Yu Gothic", "Hiragino Sans"),
    "ko": ("Noto Sans CJK KR", "Malgun Gothic", "Apple SD Gothic Neo"),
    "zh-Hans": ("Noto Sans CJK SC", "Microsoft YaHei", "Hiragino Sans GB"),
}
_SYMBOL_FAMILIES = ("DejaVu Sans", "Segoe UI Symbol", "Apple Symbols")


class Font(NamedTuple):
    family: str
    glyphs: hb.Font
    path: Path

    def has(self, grapheme: str) -> bool:
        return all(self.glyphs.get_nominal_glyph(ord(each)) for each in seen(grapheme))


def graphemes(text: str) -> list[str]:
    return list(text) if text.isascii() else list(regex.findall(r"\X", text))


def seen(text: str) -> str:
    """Composed, and less the characters that leave no ink."""
    return str(_UNSEEN.sub("", unicodedata.normalize("NFC", text)))


def language(text: str) -> str:
    """Japanese, Korean and Chinese draw the same characters differently. Others give ""."""
    if text.isascii():
        return ""
    return next((code for code, letter in _LANGUAGES.items() if regex.search(letter, text)), "")


def script(text: str) -> str:
    """Its tag, such as "arab"."""
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    return (buffer.script or "dflt").lower()


def is_emoji(grapheme: str) -> bool:
    return bool(_EMOJI.match(grapheme))


def families(grapheme: str, language: str = "") -> tuple[str, ...]:
    """The fonts known to be made for it, whether or not this machine has them."""
    if is_emoji(grapheme):
        return _EMOJI_FAMILIES
    if _EAST_ASIAN.match(grapheme):
        return _EAST_ASIAN_FAMILIES[language or "zh-Hans"]
    if _EUROPEAN.match(grapheme):
        return "Noto Sans", "Arial"
    tag = "arab" if "\u0600" <= grapheme[0] <= "\u06ff" else script(grapheme)  # and its marks
    if tag == "dflt":
        return _SYMBOL_FAMILIES
    return (_noto()[tag], "Arial") if tag in _noto() else ()


@cache
def _noto() -> dict[str, str]:
    """Noto's family for each script that Debian's fonts-noto-core covers."""
    return dict(json.loads(Path(__file__).with_name("noto.json").read_bytes()))


@cache
def bundled(bold: bool = False) -> Font:
    return next(_opened(ASSETS / "fonts" / f"LiberationSans-{'Bold' if bold else 'Regular'}.ttf"))


@lru_cache(maxsize=16384)
def font_for(grapheme: str, bold: bool = False, language: str = "") -> Font | None:
    if bundled(bold).has(grapheme) and not is_emoji(grapheme):
        return bundled(bold)
    wanted = families(grapheme, language)

    def distance(font: Font) -> tuple[float | str, ...]:
        style = font.glyphs.get_style_value
        return (
            wanted.index(font.family) if font.family in wanted else len(wanted),
            "Sans" not in font.family or "Mono" in font.family,
            style(hb.StyleTag.ITALIC),
            abs(style(hb.StyleTag.WIDTH) - 100),
            abs(style(hb.StyleTag.WEIGHT) - (700 if bold else 400)),
            font.family,
        )

    first = ord(grapheme[0])
    some = (font for font in installed() if font.glyphs.get_nominal_glyph(first))
    return min((font for font in some if font.has(grapheme)), key=distance, default=None)


@cache
def installed() -> list[Font]:
    from find_system_fonts_filename import FontConfigNotFound, get_system_fonts_filename

    try:
        paths = sorted(get_system_fonts_filename())
    except FontConfigNotFound:  # a bare container
        return []
    # A font with this noncharacter has a placeholder for everything.
    return [font for path in paths for font in _opened(path) if not font.has("\U0010ffff")]


def _opened(path: object) -> Iterator[Font]:
    try:
        blob = hb.Blob.from_file_path(str(path))
    except hb.HarfBuzzError:  # listed by the system, but gone or unreadable
        return
    for index in range(hb.Face(blob).count):
        face = hb.Face(blob, index)
        family = face.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or ""
        yield Font(family, hb.Font(face), Path(str(path)))


def missing_glyphs(text: str, kind: str) -> str:
    """A warning that names the characters no font has and the fonts to install, or ""."""
    distinct = dict.fromkeys(graphemes(visible(text)))
    missing = [each for each in distinct if not font_for(each)]
    if not missing:
        return ""
    wanted = dict.fromkeys(
        (*families(each, language(text)), "a font for them")[0] for each in missing
    )
    shown = " ".join(missing[:12]) + (" …" if len(missing) > 12 else "")
    return (
        f"The {kind} lacks glyphs for {shown}, so it draws boxes. Install {' and '.join(wanted)} "
        "where han runs, and start it again. SVG and HTML keep these characters."
    )

"""Words, numbers, addresses, scores, emoji and marks, as spans of a text."""

import re
from functools import cache
from itertools import accumulate
from typing import Any

import regex

EMOTICON = r"(?:[:;=]['’]?-?(?:\)+|\(+)|[:;]-?[DPp/|](?![A-Za-z0-9/])|</?3+(?![0-9])|\^_*\^|-_+-)"
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"  # written without spaces: a character is a word
FULL_STARS, EMPTY_STARS = "★⭐🌟", "☆✩"
SCORE = r"[0-9]{1,4}(?:[.,][0-9]{1,2})? ?/ ?(?:100|10|5)(?:\.0)?"

_ENDINGS = "com|org|net|edu|gov|io|info|biz|co\\.uk|html?|php|jpe?g|png|gif|pdf|txt|exe"
_PATH = r"[!#-&*-;=?-Z_a-z~]{0,2000}[A-Za-z0-9/]"
# Every repeat is bounded, so that a failed attempt costs a constant and not the rest of the text.
ADDRESS = (
    rf"(?i:(?:https?://|www\.){_PATH}"
    rf"|(?:[a-z0-9_-]{{1,40}}+[.@]){{1,5}}(?:{_ENDINGS})(?![a-z0-9])(?:/{_PATH})?)"
)
_STAR = rf"[{FULL_STARS}{EMPTY_STARS}]\ufe0f?"
_SINCE_VERSION_2 = (
    SCORE + r"(?![0-9A-Za-z/]|[.,:][0-9])",
    rf"{_STAR}(?: ?{_STAR}){{0,9}}",
    r"\.(?: \.){2,9}",
)


def _pattern(version: int, part: str, hidden: str, symbol: str) -> str:
    """One capturing group around a word, given the character classes of an alphabet."""
    run = f"{part}++(?:{hidden}++{part}++)*+"
    kinds = (
        # Nearly every word and mark is one of these, so they are settled first.
        r"[A-Za-z]++(?:(?= )|(?:'[a-z]++)?(?=[ ,!?)\n]|\.[ \n]|\.$))",
        r",(?= )|\.(?= [^.]|\n|$)",
        ADDRESS,
        *(_SINCE_VERSION_2 if version > 1 else ()),
        rf"(?i:ph\.d|[A-Za-z](?:\.[A-Za-z]){{1,6}})(?!{part})",  # p.m, U.S.A
        rf"[$£€]?[0-9]++(?:[.,:/][0-9]++)++{part}*+|[$£€][0-9]{part}*+",
        rf"{run}(?:['’‘ʼ`´‐‑-]{run})*+",
        EMOTICON,
        r"[!?！？]++|[.…]++|\*++|-++|\$++|_++|=++|~++|\+++|#++",
        r"&(?:amp|quot|apos|lt|gt|#[0-9]{2,5});",
        symbol,
    )
    return f"(?! )({'|'.join(kinds)})"


@cache
def _word(version: int, ascii_only: bool) -> Any:
    if ascii_only:  # the same words, from the faster engine
        return re.compile(_pattern(version, "[A-Za-z0-9]", r"\u200b", "[!-~]"))
    pattern = _pattern(
        version,
        part=rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]",
        hidden=r"[\u00ad\u200b-\u200f\u2060\ufeff]",
        symbol=r"\p{Regional_Indicator}{2}|[^\s\p{Z}\p{Cc}\p{Cf}\p{Cs}]"
        r"(?:[\p{M}\p{Emoji_Modifier}\U000E0020-\U000E007F]|\u200d\p{Extended_Pictographic})*+",
    )
    return regex.compile(pattern, regex.VERSION1)


def find_words(text: str, version: int) -> tuple[list[str], list[int]]:
    """The words, and their edges: word i is text[edges[2 * i]:edges[2 * i + 1]]."""
    parts = _word(version, text.isascii()).split(text)  # gap, word, gap, ...
    parts.pop()
    return parts[1::2], list(accumulate(map(len, parts)))

"""Words as spans of the text as typed, and the folded form under which each is looked up.

Checkpoints freeze all of this. A change of behaviour needs a new tokenizer version.
"""

import html
import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate

import regex

LINE_BREAK_TAG = re.compile(r"<br ?/?>", re.IGNORECASE)
EMOTICON = r"(?:[:;=]['’]?-?(?:\)+|\(+)|[:;]-?[DPp/|](?![A-Za-z0-9/])|</?3+(?![0-9])|\^_*\^|-_+-)"
_ENDINGS = "com|org|net|edu|gov|io|info|biz|co\\.uk|html?|php|jpe?g|png|gif|pdf|txt|exe"
_PATH = r"[!#-&*-;=?-Z_a-z~]{0,2000}[A-Za-z0-9/]"
# Every repeat is bounded, so that a failed attempt costs a constant and not the rest of the text.
_ADDRESS = (
    rf"(?i:(?:https?://|www\.){_PATH}"
    rf"|(?:[a-z0-9_-]{{1,40}}+[.@]){{1,5}}(?:{_ENDINGS})(?![a-z0-9])(?:/{_PATH})?)"
)


def _pattern(letter: str, part: str, hidden: str, symbol: str) -> str:
    """One capturing group around a word, given the character classes of an alphabet."""
    run = f"{part}++(?:{hidden}++{part}++)*+"
    kinds = (
        r"[A-Za-z]++(?=[ ,!]|\. )",  # nine words in ten: settle them first
        _ADDRESS,
        rf"(?i:ph\.d|{letter}(?:\.{letter}){{1,6}})(?!{part})",  # p.m, U.S.A
        rf"[$£€]?[0-9]++(?:[.,:/][0-9]++)++{part}*+|[$£€][0-9]{part}*+",
        rf"{run}(?:['’‘ʼ`´‐‑-]{run})*+",
        EMOTICON,
        r"[!?！？]++|[.…]++|\*++|-++|\$++|_++|=++|~++|\+++|#++",
        r"&(?:amp|quot|apos|lt|gt|#[0-9]{2,5});",
        symbol,
    )
    return f"(?! )({'|'.join(kinds)})"


_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"  # written without spaces: a character is a word
_ANY_WORD = regex.compile(
    _pattern(
        letter="[A-Za-z]",
        part=rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]",
        hidden=r"[\u00ad\u200b-\u200f\u2060\ufeff]",
        symbol=r"\p{Regional_Indicator}{2}|[^\s\p{Z}\p{Cc}\p{Cf}\p{Cs}]"
        r"(?:[\p{M}\p{Emoji_Modifier}\U000E0020-\U000E007F]|\u200d\p{Extended_Pictographic})*+",
    ),
    regex.VERSION1,
)
# The same words as _ANY_WORD on ASCII text, from the faster engine.
_ASCII_WORD = re.compile(_pattern("[A-Za-z]", "[A-Za-z0-9]", r"\u200b", "[!-~]"))


def without_tags(text: str) -> str:
    """Turn each <br> into a line break, padded so that no offset moves."""
    return LINE_BREAK_TAG.sub(lambda tag: "\n".ljust(len(tag[0])), text) if "<" in text else text


def find_words(text: str) -> tuple[list[str], list[int]]:
    """The words, and their edges: word i is text[edges[2 * i]:edges[2 * i + 1]]."""
    parts = (_ASCII_WORD if text.isascii() else _ANY_WORD).split(text)  # gap, word, gap, ...
    return parts[1::2], list(accumulate(map(len, parts[:-1])))


_LONGEST_KEY = 100
_PLAIN = str.maketrans(
    dict.fromkeys("’‘ʼ`´‚", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑–−", "-")
    | {"—": "--", "。": ".", "£": "$", "€": "$"}
)
_UNSEEN = regex.compile(r"[\p{Cf}\ufe0e\ufe0f\p{Emoji_Modifier}]|(?<=[a-z])\p{M}+")
_DRAWN_OUT = re.compile(r"([^\d*])\1{3,}|(\*)\2{5,}")
_TRIPLED = re.compile(r"(\D)\1\1")
_IS_ADDRESS = re.compile(_ADDRESS)
_IS_AMOUNT = re.compile(r"\$[\d.,]+|(?!100$)(?:[.,:]?\d){3,}")


def fold(word: str) -> str:
    """The vocabulary's spelling: no case, accents, curly quotes or long runs of one letter."""
    if len(word) > 3 and _IS_ADDRESS.fullmatch(word):
        return "<address>"
    key = html.unescape(word) if word[0] == "&" else word
    key = _shorten_runs(key.lower())[:_LONGEST_KEY]
    if not key.isascii():
        key = _UNSEEN.sub("", unicodedata.normalize("NFKD", key.translate(_PLAIN)).casefold())
        key = _shorten_runs(unicodedata.normalize("NFC", key)) or word
    key = key.replace("`", "'")
    if "?" in key and "!" in key:
        return "?!"
    return re.sub(r"\d", "0", key) if _IS_AMOUNT.fullmatch(key) else key


def _shorten_runs(key: str) -> str:
    return _DRAWN_OUT.sub(lambda run: run[0][: 3 if run[1] else 5], key)  # ***** is a rating


def spellings(key: str) -> Iterator[str]:
    """A folded word, then plainer forms to try: "a-m-a-z-i-n-g", "greaaat", "chef's"."""
    yield key
    joined = key.replace("-", "")
    yield joined
    yield _TRIPLED.sub(r"\1\1", joined)
    yield _TRIPLED.sub(r"\1", joined)
    yield joined.removesuffix("'s")

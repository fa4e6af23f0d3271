"""The form under which a word is looked up, and the plainer forms to try after it."""

import html
import re
import unicodedata
from collections.abc import Iterator

import regex

from han.text.words import ADDRESS, EMPTY_STARS, FULL_STARS, SCORE

_LONGEST_KEY = 100
_PLAIN = str.maketrans(
    dict.fromkeys("’‘ʼ`´‚", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑–−", "-")
    | {"—": "--", "。": ".", "£": "$", "€": "$"}
)
_UNSEEN = r"[\p{Cf}\ufe0e\ufe0f\p{Emoji_Modifier}]"
_ACCENT = regex.compile(r"(?<=[a-z])\p{M}+")
_DROPPED = {1: regex.compile(f"{_UNSEEN}|{_ACCENT.pattern}"), 2: regex.compile(_UNSEEN)}
_DRAWN_OUT = re.compile(r"([^\d*])\1{3,}|(\*)\2{5,}")
_TRIPLED = re.compile(r"(\D)\1\1")
_IS_ADDRESS = re.compile(ADDRESS)
_IS_SCORE = re.compile(SCORE)
_IS_AMOUNT = re.compile(r"\$[\d.,]+|(?!100$)(?:[.,:]?\d){3,}")

# Left out where the bare form is a word with another meaning: "ill", "well", "were", "shed".
_CONTRACTED = """ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't
    mustn't needn't shouldn't wasn't weren't won't wouldn't could've might've must've should've
    would've i'm i've you'd you'll you're you've he's she's it'd it'll it's we've they'd they'll
    they're they've that'll that's there's here's let's what's where's who's"""
CONTRACTIONS = {word.replace("'", ""): word for word in _CONTRACTED.split()}


def fold(word: str, version: int = 2) -> str:
    """No case, curly quotes or long runs of one letter; in version 1, no accents either."""
    if len(word) > 3 and _IS_ADDRESS.fullmatch(word):
        return "<address>"
    if version > 1 and (key := _rating(word) or ("..." if word.startswith(". .") else "")):
        return key
    key = html.unescape(word) if word[0] == "&" else word
    key = _shorten_runs(key.lower())[:_LONGEST_KEY]
    if not key.isascii():
        key = unicodedata.normalize("NFKD", key.translate(_PLAIN)).casefold()
        key = _shorten_runs(unicodedata.normalize("NFC", _DROPPED[version].sub("", key))) or word
    key = key.replace("`", "'")
    if "?" in key and "!" in key:
        return "?!"
    return re.sub(r"\d", "0", key) if _IS_AMOUNT.fullmatch(key) else key


def _rating(word: str) -> str:
    """Every score is one of eleven words, 0/10 to 10/10, and every row of stars one of six."""
    if "/" in word and _IS_SCORE.fullmatch(word):
        given, most = map(float, word.replace(",", ".").split("/"))
        return f"{min(10, int(10 * given / most + 0.5))}/10"
    if word[0] not in FULL_STARS + EMPTY_STARS:
        return ""
    full, empty = (sum(map(word.count, stars)) for stars in (FULL_STARS, EMPTY_STARS))
    if full + empty == 1:
        return "★"  # as in "5★"
    stars = min(5, round(5 * full / max(full + empty, 5)))
    return "★" * stars + "☆" * (5 - stars)


def _shorten_runs(key: str) -> str:
    return _DRAWN_OUT.sub(lambda run: run[0][: 3 if run[1] else 5], key)  # ***** is a rating


def unaccented(key: str) -> str:
    if key.isascii():
        return key
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", key)))


def spellings(key: str, version: int = 2) -> Iterator[str]:
    """The forms to try for a folded word, in order: "a-m-a-z-i-n-g", "greaaat", "chef's"."""
    if version > 1 and key in CONTRACTIONS:
        yield CONTRACTIONS[key]
    yield key
    if version > 1:
        yield (key := unaccented(key))
    joined = key.replace("-", "")
    yield joined
    yield _TRIPLED.sub(r"\1\1", joined)
    yield _TRIPLED.sub(r"\1", joined)
    yield joined.removesuffix("'s")
    if version > 1 and len(key) > 5 and not key.endswith("ss"):
        yield key.removesuffix("s")  # a rare plural reads as its singular
    if version > 1 and unicodedata.category(key[0]) == "So":
        yield key[0]  # a joined emoji reads as its first part

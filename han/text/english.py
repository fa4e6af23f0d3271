"""Whether a few words are English or another language, by how common each is in both.

A checkpoint's vocabulary cannot tell: "Die Pizza war kalt" has three English words of four.
"""

from collections.abc import Container, Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice

from han.locations import asset
from han.text.folding import unaccented

# Every figure here is a natural log: of a word's uses in a billion, or of a ratio of two of those.
_RAREST = 3  # rarer words count as this common
_MOST_FOREIGN = 3  # English borrows freely, so one word says no more than this against it
_MOST_ENGLISH = 6
_UNLISTED_KNOWN = -4  # a word that only the checkpoint knows, such as "soggy"
_UNLISTED_UNKNOWN = 1.5
_MARGIN = 4  # the lead that another language needs
_TOP_WORDS = 200  # of a vocabulary, which show its languages


@cache
def _table() -> dict[str, str]:
    lines = asset("languages.txt").splitlines()
    return dict(line.split() for line in lines if not line.startswith("#"))


def _frequencies(key: str) -> list[int]:
    """In English, then in each other language; or none. "J'aime" is listed as "aime"."""
    word = max(unaccented(key).replace("-", "'").split("'"), key=len)
    digits = _table().get(word) or (len(word) > 5 and _table().get(word[:-1])) or ""
    return [max(_RAREST, int(digit, 36)) for digit in digits]


def is_listed(key: str) -> bool:
    return unaccented(key) in _table()


def is_english(words: Sequence[str]) -> bool:
    """Whether a vocabulary is of English alone, going by its commonest words."""
    top = list(islice(filter(str.isalpha, words), _TOP_WORDS))
    listed = list(filter(None, map(_frequencies, top)))
    foreign = sum(max(others) > english + 3 for english, *others in listed)
    return len(listed) > 0.8 * len(top) and foreign <= 0.05 * len(top)


def looks_foreign(words: Iterable[str], known: Container[str]) -> bool:
    """Whether some other language fits these folded words clearly better than English."""
    unlisted, leads = 0.0, []
    for word in words:
        if found := _leads(word):
            leads.append(found)
        else:
            unlisted += _UNLISTED_KNOWN if word in known else _UNLISTED_UNKNOWN
    return unlisted + max(map(sum, zip(*leads, strict=True)), default=0) > _MARGIN


@lru_cache(maxsize=10_000)
def _leads(word: str) -> tuple[int, ...]:
    """How far a word speaks for each other language over English; nothing if it is not listed."""
    frequencies = _frequencies(word)
    return tuple(_lead(other - frequencies[0]) for other in frequencies[1:])


def _lead(difference: int) -> int:
    """A shared word ("service") says nothing, and one that is English alone counts double."""
    if difference >= -1:
        return min(max(difference, 0), _MOST_FOREIGN)
    return max(2 * (difference + 1), -_MOST_ENGLISH)

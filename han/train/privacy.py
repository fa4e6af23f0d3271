"""Which of a file's words a checkpoint may hold. Its vocabulary is plain text, and gets shared."""

from collections import Counter
from collections.abc import Container, Sequence

from han import labels
from han.display import counted
from han.text.english import is_listed
from han.text.folding import fold
from han.train.tokenized import Tokenized

FEWEST_TEXTS = 5  # for a word that no public list knows
_MOST_DIGITS = 4  # "1080p" is a word; more digits make a phone, card or case number


def shareable(
    counts: Counter[str], corpora: Sequence[Tokenized], version: int, public: Container[str]
) -> Counter[str]:
    """The counts, less what stood in addresses, long numbers, and rare words of the file's own."""
    pieces = (fold(word, version) for corpus in corpora for word in corpus.addressed)
    addressed = Counter(word for word in pieces if len(word) > 1 and word != "<address>")
    texts = sum((corpus.text_counts(version) for corpus in corpora), Counter[str]()) - addressed
    kept = counts - addressed
    for word in [word for word in kept if not _is_public(word, public)]:
        if texts[word] < FEWEST_TEXTS or sum(map(str.isdigit, word)) > _MOST_DIGITS:
            del kept[word]
    return kept


def contents(words: Sequence[str], public: Container[str]) -> str:
    """What to tell the user, given the words of theirs that the vocabulary has."""
    own = [word for word in words if not _is_public(word, public)]
    rare = f", {len(own):,} of them on no public list: {labels.listing(own[::-1])}" if own else ""
    return (
        f"The checkpoint holds your labels and, in plain text, {counted(len(words), 'word')} of "
        f"your texts{rare}. It holds none of the texts."
    )


def _is_public(word: str, public: Container[str]) -> bool:
    """Folding has made one word of all addresses, and zeros of a plain number's digits."""
    is_mark = not any(character.isalnum() and character != "0" for character in word)
    return is_mark or len(word) == 1 or word in public or word == "<address>" or is_listed(word)

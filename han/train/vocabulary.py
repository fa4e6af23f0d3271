"""Which words a new checkpoint knows, and in what order."""

from collections import Counter
from collections.abc import Sequence

from han.text.vocabulary import LONGEST_WORD, UNKNOWN_WORD, Vocabulary
from han.train.recipe import Recipe


def choose_vocabulary(
    counts: Counter[str],
    recipe: Recipe,
    version: int,
    inherited: Sequence[str] = (UNKNOWN_WORD,),
    pretrained: Sequence[str] = (),
) -> Vocabulary:
    """The inherited words, and up to `max_words` more from the corpus and the pretrained vectors.

    Each word takes its best rank in the three lists. Spelling correction and the language check
    both rely on common words coming first.
    """
    with_vector = set(pretrained)
    own = [
        word
        for word, total in counts.items()
        if total >= recipe.min_count or (total and word in with_vector)
    ]
    own.sort(key=lambda word: (-counts[word], word))
    ranks: dict[str, int] = {}
    for ranking in (own, pretrained, inherited):
        for rank, word in enumerate(ranking):
            ranks[word] = min(rank, ranks.get(word, rank))
    taken = set(inherited)
    new = [word for word in ranks if word not in taken and len(word) <= LONGEST_WORD]
    words = [*inherited, *sorted(new, key=ranks.__getitem__)[: recipe.max_words]]
    if version > 1:
        words[1:] = sorted(words[1:], key=ranks.__getitem__)
    return Vocabulary(words, version)

"""Make assets/languages.txt: how common words are in English and in six other languages.

python -m recipes.languages OUT.txt
"""

import math
import sys
from pathlib import Path

import numpy as np
import wordfreq

from han.text.folding import unaccented

COMMONEST = {"en": 15_000} | dict.fromkeys(("de", "fr", "es", "it", "pt", "nl"), 8_000)
HEADER = f"""\
# A word, then one digit for each of these languages: {" ".join(COMMONEST)}.
# A digit, in base 36, is the natural log of the word's uses in a billion words, or 0 for none.
#
# This file is under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/). It is a
# selection, rounded and without accents, from wordfreq 3 by Robyn Speer
# (https://doi.org/10.5281/zenodo.7199437). wordfreq draws on Google Books Ngrams, the Leeds
# Internet Corpus, Wikipedia, ParaCrawl, OpenSubtitles, Twitter, and the SUBTLEX lists of Marc
# Brysbaert and others, which are freely available data.
"""


def shares(language: str) -> dict[str, float]:
    """Accents are dropped, since people often type without them."""
    found: dict[str, float] = {}
    for word, share in wordfreq.get_frequency_dict(language).items():
        if word.isalpha() and (key := unaccented(word)).isascii():
            found[key] = found.get(key, 0) + share
    return found


def main(output: Path) -> None:
    tables = {language: shares(language) for language in COMMONEST}
    words = {word for name, table in tables.items() for word in list(table)[: COMMONEST[name]]}
    with output.open("w", encoding="utf-8") as file:
        file.write(HEADER)
        for word in sorted(words):
            logs = (round(math.log(1e9 * table.get(word, 1e-9))) for table in tables.values())
            print(word, "".join(np.base_repr(log, 36) for log in logs), file=file)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

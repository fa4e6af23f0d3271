"""Train the sentence splitter's parameters, on the first 5,000 reviews of IMDB and of Amazon.

    python -m recipes.punkt DATA OUT.json

assets/punkt.json is the result. Each checkpoint stores the parameters that it was trained with.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
from nltk.tokenize.punkt import PunktLanguageVars, PunktToken, PunktTrainer

from han.text.punkt import LISTED


def train_parameters(texts: Iterable[str], common_words: int = 2000) -> dict[str, Any]:
    """Train Punkt, and keep what it learned about the commonest words."""
    trainer = PunktTrainer()
    text = "\n\n".join(texts)
    trainer.train(text)
    learned = trainer.get_params()
    counts = Counter(PunktToken(token).type for token in PunktLanguageVars().word_tokenize(text))
    common = [word for word, _ in counts.most_common() if word and word.isalpha()][:common_words]
    # One careless "smith" would make Punkt end a sentence at "J. Smith", so names are left out.
    typed = Counter(re.findall(r"\w+", text))
    common = [word for word in common if word == "i" or typed[word] > counts[word] / 10]
    # Glued sentences ("it.the") look like abbreviations to Punkt, so only initialisms are kept.
    initialisms = {
        word
        for word in learned.abbrev_types
        if counts[word + "."] >= 5 and "." in word and all(map(_is_initial, word.split(".")))
    }
    return {
        "abbreviations": sorted(LISTED | initialisms),
        "collocations": sorted(pair for pair in learned.collocations if _is_initial(pair[0])),
        "starters": sorted(learned.sent_starters & set(common)),
        "orthography": {word: learned.ortho_context[word] for word in sorted(common)},
    }


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def main(data: Path, output: Path) -> None:
    tables = (pd.read_parquet(data / name / "train.parquet") for name in ("imdb", "amazon"))
    parameters = train_parameters(text for table in tables for text in table.text[:5000])
    output.write_text(json.dumps(parameters), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

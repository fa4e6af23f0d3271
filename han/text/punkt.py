"""NLTK's Punkt, with bundled parameters (recipes/punkt.py). Nothing is downloaded."""

import json
from functools import cached_property, lru_cache
from typing import Any

from han.locations import asset

# Punkt misses these in reviews. Words that often end a sentence ("sat", "in", "no") stay out.
_TITLES = "mr mrs ms dr prof rev sgt capt lt col mt vs e.g i.e cf"
_OTHERS = """a.m p.m a.k.a u.s u.s.a u.k l.a n.y d.c b.c p.s p.p.s ph.d approx appt apt ave blvd rd
    hwy st ste jr sr bros co corp inc ltd dept etc esp incl misc ft sq oz fl lb lbs pt qt tsp tbsp
    pc pcs hr hrs min mins yr yrs jan feb apr aug sep sept oct nov dec tue tues thu thur thurs fri
    vol"""
TITLES = frozenset(_TITLES.split())  # these never end a sentence
LISTED = TITLES | frozenset(_OTHERS.split())


class Punkt:
    """Decides whether the full stop between two words ends a sentence."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        self.abbreviations = frozenset(parameters["abbreviations"])
        self._collocations = {tuple(pair) for pair in parameters["collocations"]}
        self._starters = set(parameters["starters"])
        self._orthography = dict(parameters["orthography"])
        self._ask = lru_cache(maxsize=20_000)(self._ask_nltk)

    def ends_sentence(self, before: str, after: str) -> bool:
        # After a word that is neither an abbreviation nor an initial Punkt always says yes,
        # so most texts never wait for nltk to be imported.
        if before.lower() in self.abbreviations or (len(before) == 1 and before.isalpha()):
            return self._ask(before, after[:40])
        return True

    def _ask_nltk(self, before: str, after: str) -> bool:
        return bool(self.tokenizer.text_contains_sentbreak(f"{before}. {after}"))

    @cached_property
    def tokenizer(self) -> Any:
        """The stock `PunktSentenceTokenizer` with these parameters."""
        import nltk  # by its top, where any other thread that imports it will wait

        stock = nltk.tokenize.punkt.PunktParameters()
        stock.abbrev_types = set(self.abbreviations)
        stock.collocations = self._collocations
        stock.sent_starters = self._starters
        stock.ortho_context.update(self._orthography)
        return nltk.PunktSentenceTokenizer(stock)


def bundled_parameters() -> dict[str, Any]:
    return dict(json.loads(asset("punkt.json")))

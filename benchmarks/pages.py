"""Invented review pages, made by setting a review in one of the layouts in layouts/."""

import random
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

NAMES = """Dana K.|Priya Raman|Tom|Mark Brown|J. Okafor|Li Wei|Anonymous|Sofía Álvarez|Grace Hill
Bill W|kathy m|Hans-Peter|Joy|Chris O'Neill|Mrs P Taylor|Rob""".replace("\n", "|").split("|")
HANDLES = ["moviefan_88", "xXDarkWolfXx", "HappyCamper", "jsmith-41207", "lena1990", "bookworm"]
_OWN = re.compile(r"«(.*?)»")


class Page(NamedTuple):
    text: str
    review: str  # the reviewer's words alone
    stars: int | None  # as the page prints them, if it does


def layouts(name: str) -> dict[str, str]:
    return tomllib.loads((Path(__file__).parent / "layouts" / f"{name}.toml").read_text("utf-8"))


def page(layout: str, text: str, title: str, seed: int = 0, stars: int | None = None) -> Page:
    chance = random.Random(seed)
    stars = stars or chance.randint(1, 5)
    marked = layout.format(
        text=f"«{text}»",
        title=f"«{title}»",
        name=chance.choice(NAMES),
        handle=chance.choice(HANDLES),
        stars=stars,
        ten=2 * stars,
        glyphs="★" * stars + "☆" * (5 - stars),
    )
    own = (" ".join(_OWN.findall(line)) for line in marked.splitlines())
    printed = stars if re.search("{(stars|ten|glyphs)}", layout) else None
    return Page(_OWN.sub(r"\1", marked), "\n".join(filter(None, own)), printed)

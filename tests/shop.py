"""A checkpoint that can be checked on paper, and a shop's reviews for it to read.

Each word has a feeling and a subject. A text's verdict is the mean feeling of its words, weighted
by attention, which goes to the words that have one. Words of one subject have one embedding.
"""

import csv
import io
from dataclasses import replace

import numpy as np

from han.evaluation.predictions import rows_of
from han.models import checkpoint
from han.network.sizes import Sizes
from han.report.themes.analysis import analyse
from han.report.themes.clauses import read_clauses
from han.report.themes.findings import find_themes
from tests.cases import TINY

BAD = "broke jammed late slow awful poor terrible disappointed disappointment stinks kaputt 坏 慢"
GOOD = "love great lovely soft perfect excellent wonderful toll 美"
SUBJECTS = [
    "zipper zippers clasp",
    "delivery shipping parcel",
    "smell odor stinks",
    "fabric material",
    "colour",
    "dress",
    "reissverschluss",
]
PLAIN = """the a was is it i and but this in my so of on to very . , ! der ist und sehr das die
    zip bought wore arrived gave me what 的 很 了 是 拉 链 快 递 颜 色"""
FILLER = [f"filler{letter}{other}" for letter in "abcdefgh" for other in "abcdefgh"]


def save_shop(path, labels, order=(-1, 1)):
    """`order` gives each label's side."""
    meaning = " ".join([BAD, GOOD, *SUBJECTS]).split()
    words = ("<unknown>", *dict.fromkeys([*PLAIN.split(), *FILLER, *meaning]))
    sizes = Sizes(len(words), 64, 1, 1, 1, len(labels))
    tensors = {name: np.zeros(shape, "f4") for name, shape in sizes.shapes("attention").items()}
    table = tensors["embedding.weight"]
    table[1:, 2:] = np.random.default_rng(0).normal(size=(len(words) - 1, 62))
    for subject in SUBJECTS:
        rows = [words.index(word) for word in subject.split()]
        table[rows] = table[rows[0]]
    table[words.index("zip")] += 0.4 * table[words.index("zipper")]  # too little without the stem
    for side, listed in ((-1, BAD), (1, GOOD)):
        table[[words.index(word) for word in listed.split()], :2] = side, 1
    for level in ("word", "sentence"):
        for column, direction in enumerate(("l0", "l0_reverse")):
            tensors[f"{level}.gru.bias_ih_{direction}"][1] = -20  # forget the state before
            tensors[f"{level}.gru.weight_ih_{direction}"][2, column] = 2
    tensors["word.projection.weight"][0, 1], tensors["word.context"][0] = 2, 4
    tensors["output.weight"][:, 0] = 3 * np.array(order)
    stored = replace(checkpoint.read(TINY), sizes=sizes, vocabulary=words, tensors=tensors)
    checkpoint.save(replace(stored, pooling="attention", labels=labels, card={}), path)
    return path


def analysis(model, texts, encoder="off"):
    return analyse(read_clauses(model, rows_of(texts)), encoder)


def findings(model, texts, **options):
    return find_themes(analysis(model, texts, **options))


ZIPPER = ["The zipper broke.", "My zipper jammed.", "The clasp broke.", "A zipper broke."]
DELIVERY = ["The delivery was late.", "Shipping was late.", "The parcel arrived late."]


def shop_reviews():
    """60 rows of kind, date, stars and text. Rows 0 to 11 have ZIPPER, and 12 to 20 DELIVERY."""
    rows = []
    for at in range(60):
        if at < 12:
            said = f"{ZIPPER[at % 4]} I love the colour. The fabric is soft."
        elif at < 21:
            said = f"{DELIVERY[at % 3]} I was so disappointed. What a disappointment."
        else:
            said = "The fabric is lovely." if at % 2 else "The material was soft."
        kind = "Coats" if at < 20 else "Hats" if at == 20 else "Tops"
        label = "negative" if at < 21 else "positive"
        rows.append(
            [kind, f"2024-0{1 + at // 30}-15", label, f"{said} I bought the dress on {at}."]
        )
    return rows


def as_csv(rows, header=("kind", "date", "label", "text")):
    file = io.StringIO()
    csv.writer(file).writerows([header, *rows])
    return file.getvalue().encode()

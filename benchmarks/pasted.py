"""How well han finds the review in a pasted page, and what that costs.

python -m benchmarks.pasted CORPUS.parquet... [--layouts NAME...] [--timing]

Short reviews (5 to 30 words) of the first corpus are set in invented pages, each under the title
of a few of its own first words. A review changes side if the model puts the page, and the
reviewer's words alone, on different sides of 50%. The reading was built on layouts/first.toml.
Each of the three parts of mended.toml was written down afterwards, scored (3.0%, 1.7% and 2.6%)
and then learnt from. unseen.toml came last, and the manual gives its first score; two of its
layouts were mended after that. A new figure for unseen sites needs new layouts.

Every review of every corpus is then read as it is, to count those that lose a word: anything but
markup is skipped.

--timing gives the share of `explain_many` that the reading takes on those reviews, and how its
time grows from 20,000 to 200,000 characters of hostile text: 10 times is linear.
"""

import argparse
import gc
import re
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import numpy as np

import han
from benchmarks.pages import layouts, page
from han.data import open_corpus
from han.text import MAX_CHARACTERS, find_review

HOSTILE = [
    *(
        "<",
        "<a ",
        "<a href='",
        "<!--",
        "<p>",
        "<b>x</b>",
        "</",
        "&lt;a b=",
        "[b]",
        "[/",
        "[",
        "](http:",
    ),
    *(
        "*a ",
        "**a ",
        "_",
        "`a",
        "> ",
        "☐ a ☑",
        "[ ] ",
        "★",
        "1.0 ",
        "1 ",
        "a-\n",
        "the\n",
        "\n",
        " ",
    ),
    *(
        "Helpful\n",
        "Dana K.\n1/5\nBad.\nShare\n",
        "Food 5 ",
        "Food 5\n",
        "Pros\n",
        "Ab " * 50 + "\n",
    ),
    *(
        "Bad.\nResponse from the owner\n",
        "Hi, thank you for\n",
        "(Translated by Google) a (Original)",
    ),
]


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


def pages(model, texts: list[str], name: str) -> None:
    made = [
        page(layout, text, " ".join(text.split()[:3]), seed)
        for seed, (layout, text) in enumerate(zip(cycle(layouts(name).values()), texts))
    ]

    def good(texts: list[str], verbatim: bool = False) -> np.ndarray:
        found = np.array(
            [
                [*each.probabilities.values()]
                for each in model.explain_many(texts, verbatim=verbatim)
            ]
        )
        half = found.shape[1] // 2
        return found[:, -half:].sum(axis=1) > found[:, :half].sum(axis=1)

    alone = good([each.review for each in made])
    changed, before = (
        np.mean(good([each.text for each in made], v) != alone) for v in (False, True)
    )
    read = [
        (words(find_review(p.text).plain.text), words(find_review(p.review).plain.text))
        for p in made
    ]
    exact, lost = np.mean([(got == own, bool(set(own) - set(got))) for got, own in read], axis=0)
    print(
        f"{name}: {len(layouts(name))} layouts, {len(made):,} pages. The side changes for "
        f"{changed:.2%} ({before:.1%} if all is read); {exact:.1%} are read exactly, "
        f"and {lost:.2%} lose a word"
    )


def loses_a_word(text: str) -> bool:
    return any(part.reason != "markup" for part in find_review(text).skipped)


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def growth(unit: str) -> float:
    times = []
    for size in (MAX_CHARACTERS // 10, MAX_CHARACTERS):
        text = "Bad.\n" + (unit * size)[: size - 10] + ">[/b]"
        times.append(min(seconds(lambda text=text: find_review(text)) for _ in range(2)))
    return times[1] / max(times[0], 0.001)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--checkpoint", default="yelp")
    parser.add_argument("--layouts", nargs="*", default=["first", "mended", "unseen"])
    parser.add_argument("--rows", type=int, default=2000, help="to set in pages, and to time")
    parser.add_argument("--timing", action="store_true")
    options = parser.parse_args()
    model = han.load(options.checkpoint)
    corpora = {path: [row.text for row in open_corpus(path).rows()] for path in options.corpora}
    short = [" ".join(text.split()) for text in corpora[options.corpora[0]]]
    short = [text for text in short if 5 <= len(text.split()) <= 30][: options.rows]
    for name in options.layouts:
        pages(model, short, name)
    for path, texts in corpora.items():
        lost = sum(map(loses_a_word, texts))
        print(f"{path}: {lost} of {len(texts):,} lose a word ({lost / len(texts):.2%})")
        if options.timing:
            timed = texts[: options.rows]
            reading = seconds(lambda timed=timed: list(map(find_review, timed)))
            whole = seconds(lambda timed=timed: list(model.explain_many(timed)))
            print(f"  the reading adds {reading / (whole - reading):.1%} to explain_many")
    if options.timing:
        gc.freeze()  # or each full collection walks the model and the corpora
        worst, unit = max((growth(unit), unit) for unit in HOSTILE)
        print(f"Ten times the text takes at most {worst:.0f} times as long, for {unit!r}")


if __name__ == "__main__":
    main()

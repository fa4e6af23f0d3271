"""Made-up files of two topics."""

import numpy as np

COMMON = [
    "the",
    "a",
    "and",
    "was",
    "very",
    "not",
    "good",
    "bad",
    "we",
    "it",
    "with",
    "had",
    "our",
    "so",
    "but",
    "food",
    "service",
    "there",
]
TOPICS = {
    "no": "train ticket seat delay rail station guard track fare coach tunnel signal",
    "yes": "soup bread cheese wine fish salad rice cake lemon pepper onion bean",
}
TOPICS_IN_CHINESE = {"no": "火车票座晚站轨费道灯厢程", "yes": "汤饼酪酒鱼菜饭糕柠椒葱豆"}


def labelled(count=200, seed=0, topics=TOPICS, common=COMMON, space=" ", stop="."):
    random, texts, labels = np.random.default_rng(seed), [], []
    for row in range(count):
        labels.append(label := list(topics)[row % len(topics)])
        own = topics[label].split() if space else list(topics[label])
        pieces = [*random.choice(own, 4), *random.choice(list(common), 7)]
        texts.append(space.join(random.permutation(pieces)).capitalize() + stop)
    return texts, labels


def stamp(texts, labels, change, label="yes", share=0.6):
    """The texts with `change` made to some of one label, and which rows those are."""
    random = np.random.default_rng(1)
    rows = [at for at, own in enumerate(labels) if own == label and random.random() < share]
    return [change(text) if at in rows else text for at, text in enumerate(texts)], tuple(rows)

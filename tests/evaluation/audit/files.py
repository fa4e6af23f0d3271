"""Made-up files of two topics."""

import numpy as np

COMMON = "the a and was very not great awful we it with had our so but food service there"
TOPICS = {
    "negative": "train ticket seat delay rail station guard track fare coach tunnel signal",
    "positive": "soup bread cheese wine fish salad rice cake lemon pepper onion bean",
}
TOPICS_IN_CHINESE = {"negative": "火车票座晚站轨费道灯厢程", "positive": "汤饼酪酒鱼菜饭糕柠椒葱豆"}


def labelled(count=200, seed=0, topics=TOPICS, common=COMMON, space=" ", stop="."):
    random, texts, labels = np.random.default_rng(seed), [], []
    for row in range(count):
        labels.append(label := list(topics)[row % len(topics)])
        own, shared = (each.split() if space else [*each] for each in (topics[label], common))
        pieces = [*random.choice(own, 3), *random.choice(shared, 7)]
        texts.append(space.join(random.permutation(pieces)).capitalize() + stop)
    return texts, labels


def stamp(texts, labels, change, label="positive", share=0.6):
    """The texts with `change` made to some of one label, and which rows those are."""
    random = np.random.default_rng(1)
    rows = [at for at, own in enumerate(labels) if own == label and random.random() < share]
    return [change(text) if at in rows else text for at, text in enumerate(texts)], tuple(rows)

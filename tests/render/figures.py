"""Explanations whose words are known, and ways to read an export back."""

from xml.etree import ElementTree

from msgspec.structs import replace

import han

TOPICS = [
    *("Science & Mathematics", "Society & Culture", "Health", "Education & Reference"),
    *("Computers & Internet", "Sports", "Business & Finance", "Entertainment & Music"),
    *("Family & Relationships", "Politics & Government"),
]
CHINESE = "|".join("服务态度很差，等了一个小时才上菜，米饭是凉的，再也不来这家“网红”店了。")
JAPANESE = "ラーメン|は|美味しかった|です|。"
HEBREW = "האוכל| מעולה|,| אבל| (|iPhone| 15|)| איטי|!"
ARABIC = "الطعام| لذيذ|،| لكن| الخدمة| بطيئة|."
EMOJI = "Great| 👍🏽| 👨‍👩‍👧| 🇯🇵| ❤️| #️⃣"


def written(*sentences, probabilities=None, name="mine"):
    """Sentences as typed, with a bar between their words. Later words weigh more."""
    rows = [sentence.split("|") for sentence in sentences]
    result = han.Explanation.from_weights(
        [[word.strip() for word in row] for row in rows],
        [range(1, len(row) + 1) for row in rows],
        [1] * len(rows),
        probabilities or {"bad": 0.8, "good": 0.2},
        name=name,
    )
    text, edges = "", []
    for row in rows:
        for word in row:
            text += word
            edges += [len(text) - len(word.strip()), len(text)]
        text += "\n"
    return replace(result, text=text, edges=edges)


def topics(name):
    probabilities = dict(zip(TOPICS, [0.82, *[0.02] * 9], strict=True))
    return written("Do| giraffes| have| necks|?", probabilities=probabilities, name=name)


def svg_text(source):
    return "".join(ElementTree.fromstring(source).itertext())

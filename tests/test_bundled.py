"""The checkpoints that come with han."""

import json

import pytest

import han
from benchmarks.behaviours import holds, judged, language_scores, read_cases
from benchmarks.stock import StockHAN, largest_difference
from han import locations
from han.models import checkpoint
from recipes.cards import described
from tests.cases import HERE, REVIEW, SAMPLE

BUNDLED = sorted(locations.CHECKPOINTS.glob("*.safetensors"))
ON_REVIEWS = [path.stem for path in BUNDLED if path.stem in ("yelp", "amazon", "imdb")]
KNOWN_MISSES = {"amazon": ["Great, another charger that lasts a whole week."]}


def test_they_keep_to_their_size_limits():
    def sizes(pattern):
        return [path.stat().st_size for path in locations.CHECKPOINTS.glob(pattern)]

    assert 0 < max(sizes("*.safetensors")) < 25e6
    assert 0 < sum(sizes("learning/*")) <= 8e6
    assert sum(sizes("**/*.safetensors")) < 70e6


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_each_is_a_stock_network_with_a_whole_card(path):
    stored = checkpoint.read(path)
    texts = [REVIEW, SAMPLE.read_text(), *stored.card.get("examples", {}).values()]
    assert largest_difference(StockHAN(stored), han.load(path.stem).explain_many(texts)) < 1e-4
    assert stored.card.items() >= described(path.stem).items()
    assert all(stored.card[key] for key in ("command", "rows", "curve", "test"))
    assert {"faithfulness", "survival"} <= stored.card["explanations"].keys()
    assert len(stored.card["word_attention"]) >= 200


@pytest.mark.parametrize("name", ON_REVIEWS)
def test_the_first_things_that_people_try(name):
    cases = judged(han.load(name), read_cases(HERE / "verdicts.jsonl"))
    assert list(cases.text[~cases.right]) == KNOWN_MISSES.get(name, [])


@pytest.mark.parametrize("name", ON_REVIEWS)
def test_other_ways_of_typing_a_complaint_are_complaints(name):
    texts = ["I can&#39;t recommend it.", "i would n't recommend this place .", "I dont like it"]
    assert all(holds(result, "negative") for result in han.load(name).explain_many(texts))


@pytest.mark.parametrize("name", ON_REVIEWS)
def test_the_gadget_example_is_a_complaint(name):
    examples = json.loads(locations.asset("examples.json"))
    (text,) = (each["text"] for each in examples if each["name"] == "Gadget")
    assert holds(han.load(name).explain(text), "negative")


def test_topics_places_its_examples():
    model = han.load("topics")
    texts = [model.card["examples"][title] for title in ("Giraffes", "Router", "Offside")]
    assert model.predict(texts) == ["Science & Mathematics", "Computers & Internet", "Sports"]


def test_topics_places_a_bare_question():
    assert han.load("topics").predict(["Why do giraffes have such long necks?"]) == [
        "Science & Mathematics"
    ]


def test_chinese_tells_praise_from_complaint():
    model = han.load("chinese")
    examples = list(model.card["examples"].values())
    assert model.predict(examples) == ["negative", "positive", "negative"]


def readable(name, texts):
    return [result.readable for result in han.load(name).explain_many(list(texts))]


@pytest.mark.parametrize("name", ON_REVIEWS)
def test_an_english_checkpoint_knows_what_it_cannot_read(name):
    foreign = read_cases(HERE.parent / "benchmarks/foreign.jsonl").text
    assert sum(readable(name, foreign)) <= len(foreign) / 20
    assert not any(readable(name, ["???", "12345", "qwzx vbnmk", "服务太差了", "Очень плохо"]))
    assert all(readable(name, ["meh", "terible", "👎", "10/10", "Oluwaseun was great"]))


@pytest.mark.parametrize("name", ON_REVIEWS)
def test_a_few_foreign_words_are_refused_and_dishes_and_slang_are_not(name):
    scores = language_scores(han.load(name))
    assert scores["Refused: a few foreign words"] >= 0.85
    assert scores["Refused: dishes and slang"] <= 0.1


def test_a_chinese_checkpoint_knows_too():
    texts = ["服务太差了，再也不来了。", "好", "The soup was cold and nobody came to our table."]
    assert readable("chinese", texts) == [True, True, False]

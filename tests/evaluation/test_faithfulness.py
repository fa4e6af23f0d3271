from pytest import approx

from han.evaluation.faithfulness import faithfulness, plausibility
from tests.cases import REVIEW


def test_faithfulness_is_the_fall_without_the_top_tenth(model):
    result = model.explain(REVIEW)
    ranked = [(w.start, w.end) for w, _ in sorted(result.words(), key=lambda pair: -pair[1])]
    assert len(ranked) == 15

    def without(spans):
        return model.explain(REVIEW, without=spans).probabilities[result.label]

    scores = faithfulness(model, [REVIEW, " "])
    assert (scores["count"], scores["skipped"]) == (1, 1)
    assert scores["fall"]["attention"] == approx(without([]) - without(ranked[:2]), abs=1e-5)
    assert scores["kept"]["attention"] == approx(without(ranked[2:]), abs=1e-5)


def test_plausibility_follows_the_majority_of_annotators(model):
    text = "good soup not bad"
    shades = [shade for _, shade in model.explain(text).words()]
    best, worst = ([int(shade == pick(shades)) for shade in shades] for pick in (max, min))
    assert plausibility(model, [(text, [best, best, worst])])["auc"]["attention"] == 1
    assert plausibility(model, [(text, [best, worst, worst])])["auc"]["attention"] == 0

import numpy as np
import pytest
from pytest import approx

import han
from han.evaluation.faithfulness import faithfulness, plausibility
from tests.cases import REVIEW


@pytest.mark.parametrize("ranking", ["attention", "effects"])
def test_faithfulness_is_the_fall_without_the_top_tenth(model, ranking):
    result = model.explain(REVIEW)
    values = {"attention": result.shades, "effects": np.concatenate(model.effects(REVIEW).words)}
    ranked = result.spans[np.argsort(-values[ranking])].tolist()
    assert len(ranked) == 15

    def without(spans):
        return model.explain(REVIEW, without=spans).probabilities[result.label]

    scores = faithfulness(model, [REVIEW, " "])
    assert (scores["count"], scores["skipped"]) == (1, 1)
    assert scores["fall"][ranking] == approx(without([]) - without(ranked[:2]), abs=1e-5)
    assert scores["kept"][ranking] == approx(without(ranked[2:]), abs=1e-5)


def test_plausibility_follows_the_majority_of_annotators(model):
    text = "good soup not bad"
    shades = [shade for _, shade in model.explain(text).words()]
    best, worst = ([int(shade == pick(shades)) for shade in shades] for pick in (max, min))
    assert plausibility(model, [(text, [best, best, worst])])["auc"]["attention"] == 1
    assert plausibility(model, [(text, [best, worst, worst])])["auc"]["attention"] == 0


def test_a_checkpoint_that_overflows_is_not_taken_for_a_long_text(make_checkpoint):
    def overflow(tensors):
        tensors["output.weight"][:] = 3e38

    with pytest.raises(han.HanError, match="overflow"):
        faithfulness(han.load(make_checkpoint("overflowing", change=overflow)), [REVIEW])

from pathlib import Path

import yaml

import han
from han.models import checkpoint
from han.models.checkpoint import card
from tests.cases import TINY


def test_a_card_with_only_the_top_tenth_keeps_its_table():
    fall = {"attention": 0.2, "effects": 0.4, "random": 0.03}
    assert card.explanation_table({"explanations": {"faithfulness": {"fall": fall}}}) == [
        ["", "Attention", "Effects", "Random"],
        ["Fall without the top 10% of words", "0.200", "0.400", "0.030"],
    ]
    assert card.explanation_table({"explanations": 7}) == []


def test_a_card_with_every_method_has_a_row_for_each_in_the_usual_order():
    def means(**by_method):
        return {method: {"mean": mean} for method, mean in by_method.items()}

    faithfulness = {
        "comprehensiveness": means(random=0.1, shapley=0.5),
        "sufficiency": means(random=0.3, shapley=-0.1),
    }
    assert card.explanation_table({"explanations": {"faithfulness": faithfulness}}) == [
        ["Method", "Comprehensiveness", "Sufficiency"],
        ["Shapley", "0.500", "-0.100"],
        ["Random", "0.100", "0.300"],
    ]


def test_a_citation_credits_the_data_of_a_checkpoint_and_of_its_parent():
    tuned = {"source": "tickets.csv", "parent": {"source": "Film reviews (Maas et al.)."}}
    assert card.citation("a", "f" * 64, tuned).endswith("tickets.csv. Film reviews (Maas et al.).")
    assert card.citation("a", "f" * 64, {}).endswith("Data: not recorded.")


def test_the_command_cites_a_checkpoint_by_its_hash(run):
    assert f"SHA-256 {checkpoint.content_hash(TINY)[:12]}." in run("list", "--cite", TINY)[1]


def test_the_citation_file_is_of_this_version():
    cited = yaml.safe_load((Path(__file__).parents[3] / "CITATION.cff").read_text())
    assert cited["version"] == han.__version__

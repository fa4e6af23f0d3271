import json

import pytest

from han.app.view.visit import Visit


def numbered(*actions):
    return [{"id": n, "kind": kind, "value": value} for n, (kind, value) in enumerate(actions, 1)]


def after(*actions):
    visit = Visit()
    visit.receive(numbered(*actions))
    return visit


def test_an_action_that_is_sent_again_counts_once():
    actions, visit = numbered(("type", "a b"), ("strike", [0, 1]), ("strike", [2, 3])), Visit()
    for sent in (actions[:2], actions, actions):
        visit.receive(sent)
    assert (visit.view.struck, visit.applied) == (((0, 3),), 3)


def test_a_new_server_takes_up_the_view_that_the_tab_kept():
    old = after(("type", "a b"), ("strike", [0, 1]), ("example", "c"), ("set", {"width": 320}))
    kept = json.loads(json.dumps(old.reply()["view"]))
    assert after(("resume", kept)).view == old.view


def test_undo_passes_over_examples_to_the_visitors_own_text():
    visit = after(("type", "mine"), ("example", "one"), ("example", "two"), ("undo", None))
    assert (visit.view.text, visit.view.previous) == ("mine", None)


@pytest.mark.parametrize(
    "action", [("set", {"width": "3"}), ("set", {"nothing": 1}), ("strike", [0, 9]), ("dance", 1)]
)
def test_an_action_that_cannot_be_used_is_reported_and_those_after_it_count(action):
    visit = after(("type", "a b"), action, ("strike", [0, 1]))
    assert (visit.view.struck, len(visit.notices)) == (((0, 1),), 1)

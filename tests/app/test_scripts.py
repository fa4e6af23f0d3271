"""The scripts' logic that needs no page: links, strikes, Undo, and stored views."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from han.app import cards
from tests.cases import FORMATS

LISTED = cards.catalog({}) | {"checkpoints": [{"name": each} for each in ["a", "b & c", *"def"]]}
TEXT = "One,  two\n👍 three four. Five"
WORDS = [found.span() for found in re.finditer(r"\w+|\S", TEXT)]
_NUMBER = st.none() | st.integers(1, 999)
_ODD = st.lists(st.sampled_from("a &=?#%+,\n\r菜👍"), min_size=1).map("".join)
_PLACE = st.integers(0, len(WORDS) - 1)


@pytest.fixture(scope="module")
def js(browsers, app):
    """`js("joined(a, b)", a, b)` evaluates that beside the modules' exports."""
    page = browsers("chromium").new_page()
    page.goto(f"{app}/_stcore/health")
    page.evaluate(
        """async names => { for (const name of names)
            Object.assign(window, await import(`/api/page/scripts/app/scripts/${name}.js`)) }""",
        ["link", "storage", "strikes", "view"],
    )
    yield lambda code, *values: page.evaluate(f"([a, b, c]) => {code}", list(values))
    page.close()


@given(
    st.fixed_dictionaries(
        {
            "text": _ODD.map("no not so ".__add__),
            "struck": st.sampled_from([[], [[0, 2], [7, 9]]]),
            "shading": st.sampled_from(["paper", "word"]),
            "verbatim": st.booleans(),
            "omit": st.sampled_from([[], ["breakdown", "notes"]]),
            "scale": st.sampled_from(["document", "absolute"]),
            **dict.fromkeys(("label", "true_label", "title"), st.none() | _ODD),
            **dict.fromkeys(("first", "last", "width"), _NUMBER),
        }
    ),
    st.sampled_from(
        [
            {"checkpoints": ["b & c", "a"], "methods": ["attention"], "shading": "difference"},
            {"checkpoints": ["b & c", "a"], "methods": ["gradients"]},
            {"checkpoints": ["e"], "methods": ["attention", "leave-one-out", "shapley"]},
        ]
    ),
)
def test_a_link_gives_the_same_view_whatever_the_tab_held(js, fields, columns):
    view = fields | columns
    held = {
        "checkpoints": ["d"],
        "methods": ["shapley"],
        "label": "5",
        "width": 400,
        "omit": ["notes"],
    }
    code = "followed({...NEW_VIEW, ...b}, queryOf({...NEW_VIEW, ...a}), c)"
    found, problems = js(code, view, held, LISTED)
    assert ({name: found[name] for name in view}, problems) == (view, [])


@pytest.mark.parametrize(
    "part",
    [
        "shading=loud",
        "shading=difference",
        "scale=",
        "struck=2-99",
        "struck=x",
        "sentences=1-2-3",
        "width=wide",
        "method=magic",
        "verbatim=maybe",
    ],
)
def test_what_a_link_cannot_use_is_named_and_the_rest_holds(js, part):
    view, (problem,) = js("followed(NEW_VIEW, a, b)", f"text=good+soup&checkpoint=d&{part}", LISTED)
    assert f"link's {part.partition('=')[0]}" in problem
    assert (view["text"], view["checkpoints"], view["shading"]) == ("good soup", ["d"], "paper")


def test_a_link_names_no_path_and_at_most_four_checkpoints(js):
    names = ["../x.safetensors", "a", "d", "e", "f", "b+%26+c"]
    view, problems = js(
        "followed(NEW_VIEW, a, b)", "&".join(f"checkpoint={n}" for n in names), LISTED
    )
    assert view["checkpoints"] == ["a", "d", "e", "f"]
    assert ["unknown" in problems[0], "more than four" in problems[1]] == [True, True]


@given(st.lists(st.tuples(_PLACE, _PLACE).map(sorted), max_size=8))
def test_a_click_strikes_its_words_or_restores_them_if_all_are_struck(js, clicks):
    expected = set()
    for first, last in clicks:
        clicked = set(WORDS[first : last + 1])
        expected = expected - clicked if clicked <= expected else expected | clicked
    spans = [[WORDS[first][0], WORDS[last][1]] for first, last in clicks]
    struck = js("b.reduce((struck, span) => toggled(a, struck, span), [])", TEXT, spans)
    assert {w for w in WORDS if any(a <= w[0] and w[1] <= b for a, b in struck)} == expected
    assert bool(struck) == bool(expected)


def test_undo_reaches_every_text_that_was_typed(js):
    steps = """{
        let view = NEW_VIEW;
        for (const [origin, text] of a)
            view = origin === "typed" ? typed(view, text) : replaced(view, {origin, text});
        return [1, 2, 3].map(() => (view = undone(view)).text);
    }"""
    done = [["typed", "mine"], ["given", "a link"], ["example", "one"], ["typed", "more"]]
    assert js(steps, [*done, ["example", "two"]]) == ["more", "mine", "more"]


def test_a_view_of_version_1_opens_with_what_was_done_since(js):
    stored = (FORMATS / "view-v1.json").read_text()
    view = js("(sessionStorage.setItem('han-view', a), storedView())", stored)
    old = json.loads(stored)["view"]
    for name in ("text", "checkpoints", "scale", "label", "true_label", "first"):
        assert view[name] == old[name]
    assert (view["methods"], view["shading"], view["width"]) == (["leave-one-out"], "paper", 320)
    assert (view["struck"], view["aside"][0]["text"]) == ([[4, 8], [13, 16]], "Cold fries.")


@pytest.mark.parametrize("version", [2, 3])
def test_a_later_view_opens_whole(js, version):
    stored = (FORMATS / f"view-v{version}.json").read_text()
    view = js("(sessionStorage.setItem('han-view', a), storedView())", stored)
    old = json.loads(stored)["view"]
    (aside,), (old_aside,) = view.pop("aside"), old.pop("aside")
    assert (view | old, aside | old_aside) == (view, aside)
    # The lab's edits count the sentences of the whole text, as version 2 read it.
    assert (view["verbatim"], aside["verbatim"], aside["reviews"]) == (True, False, [])

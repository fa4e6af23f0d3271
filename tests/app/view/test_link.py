from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from han.app.view import link
from han.app.view.fields import View

LISTED = ["a", "b & c", "d", "e", "f"]
_NUMBER = st.none() | st.integers(1, 999)
_ODD = st.lists(st.sampled_from("a &=?#%+,\n\r菜👍"), min_size=1).map("".join)
_LABEL = st.none() | _ODD


@given(
    st.builds(
        View,
        checkpoints=st.just(("b & c", "a")),
        shading=st.sampled_from(["paper", "word", "effect", "difference"]),
        scale=st.sampled_from(["document", "absolute"]),
        text=_ODD.map("no not so ".__add__),
        struck=st.sampled_from([(), ((0, 2), (7, 9))]),
        **dict.fromkeys(("label", "true_label"), _LABEL),
        **dict.fromkeys(("first", "last", "width"), _NUMBER),
    )
)
def test_a_link_gives_the_same_view_whatever_the_tab_held(view):
    held = View(("d",), "word", "absolute", label="5", width=400, true_label="1", first=2)
    query = urlsplit(link.address(view, "/")).query
    assert link.followed(held, query, LISTED) == (view, [])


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
    ],
)
def test_what_a_link_cannot_use_is_named_and_the_rest_holds(part):
    view, (problem,) = link.followed(View(), f"?text=good+soup&checkpoint=d&{part}", LISTED)
    assert f"link's {part.partition('=')[0]}" in problem
    assert (view.text, view.checkpoints, view.shown_shading) == ("good soup", ("d",), "paper")


def test_a_link_names_no_path_and_at_most_four_checkpoints():
    names = ["../x.safetensors", "a", "d", "e", "f", "b+%26+c"]
    view, problems = link.followed(View(), "&".join(f"checkpoint={n}" for n in names), LISTED)
    assert view.checkpoints == ("a", "d", "e", "f")
    assert ["unknown" in problems[0], "more than four" in problems[1]] == [True, True]

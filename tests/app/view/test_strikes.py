import re

from hypothesis import given
from hypothesis import strategies as st

from han.app.view import strikes

TEXT = "One,  two\nthree four. Five"
WORDS = [found.span() for found in re.finditer(r"\w+|\S", TEXT)]
_PLACE = st.integers(0, len(WORDS) - 1)


@given(st.lists(st.tuples(_PLACE, _PLACE).map(sorted), max_size=8))
def test_a_click_strikes_its_words_or_restores_them_if_all_are_struck(clicks):
    spans, expected = (), set()
    for first, last in clicks:
        spans = strikes.toggled(TEXT, spans, (WORDS[first][0], WORDS[last][1]))
        clicked = set(WORDS[first : last + 1])
        expected = expected - clicked if clicked <= expected else expected | clicked
        assert {w for w in WORDS if any(a <= w[0] and w[1] <= b for a, b in spans)} == expected

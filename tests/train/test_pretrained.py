"""Files of word vectors with lines, headers or packing that are out of the ordinary."""

import pytest

from han import HanError
from han.train.pretrained import read_vectors
from tests.data.saving import written, zipped

LINES, WORDLESS = "the 0.5 -1 2\n1999 1 0.25 0\nsoup -3 0 1e-1\n", " 7 7 7\n"


def words(tmp_path, name, content):
    found = read_vectors(written(tmp_path, name, content), (), 100)
    assert found["the"].tolist() == [0.5, -1, 2]
    return len(found)


@pytest.mark.parametrize(
    "content", [WORDLESS + LINES, LINES + WORDLESS, f"4 3\n{WORDLESS}{LINES}"], ids=range(3)
)
def test_a_line_with_no_word_is_skipped_and_counted(tmp_path, content):
    with pytest.warns(UserWarning, match="Skipped 1 line of a.txt"):
        assert words(tmp_path, "a.txt", content) == 3


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("tabs.vec", "3 3\n" + LINES.replace(" ", "\t")),
        ("phrase.txt", "New York 1 1 1\n" + LINES),
        ("phrase.vec", "4 3\nNew York 1 1 1\n" + LINES),
        ("folder.zip", zipped({"glove/": "", "glove/a.txt": LINES, "glove/.DS_Store": "x"})),
    ],
    ids=range(4),
)
def test_other_layouts_give_the_same_words(tmp_path, name, content):
    assert words(tmp_path, name, content) == 3


def test_a_short_line_is_refused_by_its_number(tmp_path):
    with pytest.raises(HanError, match="line 5 has 2 numbers, not 3"):
        words(tmp_path, "a.txt", f"{LINES}\nzebra 1 2\n")

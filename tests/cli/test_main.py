import pytest

from tests.cases import SAMPLE


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["explain", " "], "empty"),
        (["explain", "good", "-c", "no\x1b[2Jsuch"], "no checkpoint"),
        (["explain", "--file", "missing.txt"], "missing.txt"),
        (["explain", "good", "-o", "no/folder/x.svg"], "no folder"),
        (["predict", "missing.csv"], "does not exist"),
        (["predict", SAMPLE, "-o", SAMPLE], "over the input"),
        (["app", "-c", "missing.safetensors"], "no checkpoint"),
    ],
)
def test_a_refusal_is_one_line_and_a_failure(run, arguments, cause):
    code, out, err = run(*arguments)
    assert (code, out, err.count("\n"), "\x1b" in err) == (1, "", 1, False)
    assert cause in err

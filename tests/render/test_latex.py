import re
import shutil
import subprocess
from unicodedata import normalize

import pytest

import han
from han.render import latex
from tests.cases import REVIEW, ROWS
from tests.render.figures import ARABIC, CHINESE, EMOJI, HEBREW, JAPANESE, topics, written

ASCII = "".join(map(chr, range(33, 127)))


@pytest.fixture
def compiled(tmp_path, unavailable):
    """The log, and the PDF's words as (text, left, right)."""

    def run(engine, source):
        if not (shutil.which(engine) and shutil.which("pdftotext")):
            unavailable(f"{engine} or pdftotext is not installed")
        (tmp_path / "figure.tex").write_text(source, "utf-8")
        command = [engine, "-halt-on-error", "-interaction=nonstopmode", "figure.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True)
        log = (tmp_path / "figure.log").read_text("utf-8", "replace")
        assert done.returncode == 0, log[-1500:]
        assert "Overfull" not in log
        page = subprocess.check_output(["pdftotext", "-bbox", "figure.pdf", "-"], cwd=tmp_path)
        words = re.findall(r'xMin="(.*?)".*xMax="(.*?)".*>(.*)</word>', page.decode())
        return log, [(normalize("NFKC", text), float(a), float(b)) for a, b, text in words]

    return run


def copied(source):
    return source[source.index("% Copy from here") : source.index("% Copy to here")]


def test_pdflatex_compiles_any_text_and_warns_of_what_it_lacks(model, other, compiled):
    text = "\n".join(
        [*(row["text"] for row in ROWS), " ".join(sorted(latex._TYPESETTABLE)), "x" * 900]
    )
    text += "".join(map(chr, range(1, 128))) + " good soup" * 20
    results = [each.explain(text, without=[(0, 3)]) for each in (model, other)]
    phrases = han.Phrase(0, 200, text[:200], -0.1), han.Phrase(200, 400, text[200:400], 0.1)
    results = [
        each.replace(readable=True).with_breakdown(han.Breakdown(each.rating, each.rating, phrases))
        for each in results
    ]
    source = han.compare(results).to_latex(true_label="50% \\input{x}")
    assert "A box stands for U+670D" in compiled("pdflatex", source)[0]
    assert "\\input{" not in source


def test_latin_text_needs_only_pdflatex():
    source = written("Crème| brûlée| “über”| Łódź| 5€").to_latex()
    assert "Compile with pdflatex." in source
    assert "hanscript" not in source


def test_three_checkpoints_fit_one_column_of_a_paper(compiled):
    figure = copied(han.compare(map(topics, "abc")).to_latex(width=320))
    preamble = r"\documentclass[twocolumn]{article}\usepackage[T1]{fontenc}\usepackage{xcolor}"
    _, words = compiled(
        "pdflatex", rf"{preamble}\usepackage{{lmodern}}\begin{{document}}{figure}\end{{document}}"
    )
    assert [text for text, _, _ in words].count("giraffes") == 3


@pytest.mark.parametrize(("engine", "more"), [("lualatex", [EMOJI]), ("xelatex", [])])
def test_other_scripts_compile_with_the_engine_that_is_named(compiled, system_fonts, engine, more):
    marks = "| ".join(f"{each}\u0301" for each in ASCII.replace("|", "") if not each.isalnum())
    source = written(CHINESE, JAPANESE, HEBREW, ARABIC, "غغغغغ", marks, "\ufffd", *more).to_latex()
    named = re.search(r"Compile with (.*)\.", source)[1]
    assert named == ("lualatex" if more else "lualatex or xelatex")
    log, words = compiled(engine, source)
    assert "Missing character" not in log
    assert "A box stands" not in log
    assert set("服务态度很差ラーメンהאוכל") <= set("".join(text for text, _, _ in words))
    joined = sum(right - left for text, left, right in words if set(text) == {"غ"})
    (box,) = re.findall(r"\\hanword\(.*?\)\{([\d.]+)\}.*غغغغغ", source)
    assert joined == pytest.approx(float(box), rel=0.03)


def test_a_bracket_opens_leftward_in_hebrew():
    words = re.findall(r"(?m)^\\hanword.*\{([()])\}%$", written("אב| (|גד").to_latex())
    assert words == [")"]


def test_pdflatex_draws_deletion_curves(model, compiled):
    result = model.explain(REVIEW).with_curves(model.deletion_curves(REVIEW, ["attention"]))
    source = result.to_latex()
    assert source.count(r"\qbezier") > 2 * len(result.curves.removed)
    assert "Random" in [text for text, _, _ in compiled("pdflatex", source)[1]]

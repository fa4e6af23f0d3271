from han.evaluation.results_csv import safe_cell
from tests.cases import cases, printed


@cases("stays_text")
def test_text_stays_text_in_a_spreadsheet(case):
    cell = safe_cell(case["text"])
    assert cell.isprintable()
    assert cell[0] not in "=+-@"
    assert [c for c in printed(cell.removeprefix("'")) if not "␀" <= c <= "␟"] == [
        *printed(case["text"])
    ]

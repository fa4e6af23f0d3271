"""calamine allocates the whole rectangle around a sheet's cells, so that is measured first."""

import io
from xml.etree import ElementTree

from han.errors import HanError

MOST_CELLS = 20_000_000
_FREE_CELLS, _CELLS_PER_STORED = 2_000_000, 50
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class Extent:
    """The rectangles of a workbook's sheets so far, and the cells that the file stores."""

    def __init__(self) -> None:
        self._spanned = self._stored = 0

    def add(self, sheet: str, height: int, width: int, stored: int) -> None:
        self._spanned, self._stored = self._spanned + height * width, self._stored + stored
        most = min(MOST_CELLS, max(_FREE_CELLS, _CELLS_PER_STORED * self._stored))
        if self._spanned > most or height > 2**20:
            raise HanError(
                f'The sheet "{sheet}" spans {height:,} rows by {width:,} columns, which takes the '
                f"workbook over {most:,} cells. Delete far-off cells, or save it as CSV."
            )


def check_opendocument(content: bytes, extent: Extent) -> None:
    """An ods file stores a run of equal rows or cells once, with a count."""
    row = column = height = width = stored = 0
    filled = False
    for _, each in ElementTree.iterparse(io.BytesIO(content)):
        name = each.tag.removeprefix(_TABLE)
        if name in ("table-cell", "covered-table-cell"):
            column += int(each.get(f"{_TABLE}number-columns-repeated", 1))
            if len(each) or any("value" in key for key in each.attrib):
                width, stored, filled = max(width, column), stored + 1, True
        elif name == "table-row":
            row += int(each.get(f"{_TABLE}number-rows-repeated", 1))
            height, column, filled = row if filled else height, 0, False
            each.clear()
        elif name == "table":
            extent.add(each.get(f"{_TABLE}name", ""), height, width, stored)
            row = height = width = stored = 0

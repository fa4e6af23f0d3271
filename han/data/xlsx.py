"""What calamine does not report of an xlsx sheet, from one scan of its XML.

It gives a blank for an error and for a formula with no stored value, and 7 for a number that is
shown as 007. It also allocates the whole rectangle around a sheet's cells, so that is checked.
"""

import re
from functools import cache
from html import unescape
from xml.etree import ElementTree
from zipfile import ZipFile

from han.data.table import Formula
from han.errors import HanError

Cells = dict[int, dict[int, str]]  # row from 1 -> column from 0 -> text

MOST_CELLS = 20_000_000
_CELL = re.compile(
    r'<(?:\w+:)?c r="(?P<column>[A-Z]{1,3})(?P<row>\d+)"(?P<attributes>[^<>]*)(?<!/)>\s*+(?!</)'
    r"(?P<computed><(?:\w+:)?f\b[^<>]*(?:/>|>(?P<formula>[^<]*)</(?:\w+:)?f>)\s*)?"
    r"(?:<(?:\w+:)?v>(?P<value>[^<]*))?"
)
# A function, a reference, a string or a sum. A review that starts with "=" is stored as one too.
_FORMULA = re.compile(r'=(.*(\w\(|\b[A-Z]{1,3}\$?\d+\b)|"|[-\d\s+*/().^%]*$)')


class Xlsx:
    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._spanned = archive, 0  # cells of the sheets so far
        links = self._find("xl/_rels/workbook.xml.rels", "{*}Relationship")
        targets = {link["Id"]: "xl/" + link["Target"].removeprefix("/xl/") for link in links}
        self._paths = {
            sheet["name"]: targets.get(value)
            for sheet in self._find("xl/workbook.xml", "{*}sheets/{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id")
        }
        formats = self._find("xl/styles.xml", "{*}numFmts/{*}numFmt")
        codes = {each["numFmtId"]: each["formatCode"] for each in formats}
        self._digits = {  # by the attribute that gives a cell its style
            f's="{at}"': len(code)
            for at, style in enumerate(self._find("xl/styles.xml", "{*}cellXfs/{*}xf"))
            if re.fullmatch("00+", code := codes.get(style.get("numFmtId", ""), ""))
        }

    def _read(self, part: str | None) -> bytes:
        return self._archive.read(part) if part in self._archive.namelist() and part else b"<a/>"

    def _find(self, part: str, path: str) -> list[dict[str, str]]:
        return [each.attrib for each in ElementTree.fromstring(self._read(part)).iterfind(path)]

    def exact_cells(self, sheet: str) -> Cells:
        found: Cells = {}
        width = height = 0
        for each in _CELL.finditer(self._read(self._paths.get(sheet)).decode(errors="replace")):
            row, column = int(each["row"]), _column(each["column"])
            width, height = max(width, column + 1), max(height, row)
            if text := self._exact(each):
                found.setdefault(row, {})[column] = text
        self._spanned += width * height
        if self._spanned > MOST_CELLS or height > 2**20:
            raise HanError(
                f'The sheet "{sheet}" spans {height:,} rows by {width:,} columns, which takes the '
                f"workbook over {MOST_CELLS:,} cells. Delete far-off cells, or save it as CSV."
            )
        return found

    def _exact(self, cell: re.Match[str]) -> str:
        attributes, value = cell["attributes"].split(), cell["value"] or ""
        if cell["computed"] and not value and 't="str"' not in attributes:
            typed = "=" + unescape(cell["formula"] or "")
            return Formula(typed) if _FORMULA.match(typed) else typed
        if 't="e"' in attributes:
            return value
        if self._digits and value.isdigit() and 't="s"' not in attributes:
            return next((value.zfill(self._digits[x]) for x in attributes if x in self._digits), "")
        return ""


@cache
def _column(letters: str) -> int:
    """0 for A, and 26 for AA."""
    return sum((ord(each) - 64) * 26**at for at, each in enumerate(reversed(letters))) - 1

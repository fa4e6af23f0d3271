"""What calamine does not report of an xlsx sheet, from one scan of its XML.

It gives a blank for an error and for a formula with no stored value, and 7 for a number that is
shown as 007. It fails on a date or a duration of a billion days, so that loses its format.
"""

import io
import re
from functools import cache
from html import unescape
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile

from han.data.extent import Extent, check_opendocument
from han.data.table import Formula

Cells = dict[int, dict[int, str]]  # row from 1 -> column from 0 -> text

_MOST_DAYS = 999_999_999
_CELL = re.compile(
    r'<(?:\w+:)?c r="(?P<column>[A-Z]{1,3})(?P<row>\d+)"(?P<attributes>[^<>]*)(?<!/)>\s*+(?!</)'
    r"(?P<computed><(?:\w+:)?f\b[^<>]*(?:/>|>(?P<formula>[^<]*)</(?:\w+:)?f>)\s*)?"
    r"(?:<(?:\w+:)?v>(?P<value>[^<]*))?"
)
_HUGE = re.compile(  # a style, and a number with ten digits or an exponent
    r'( s="\d+")([^<>]*>(?:<f[^<]*(?:</f>)?)?<v>(-?\d{10,}(?:\.\d+)?|-?\d(?:\.\d+)?[eE]\+?\d+)<)'
)
# A function, a reference, a string or a sum. A review that starts with "=" is stored as one too.
_FORMULA = re.compile(r'=(.*(\w\(|\b[A-Z]{1,3}\$?\d+\b)|"|[-\d\s+*/().^%]*$)')


class Xlsx:
    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._extent = archive, Extent()
        check_opendocument(self._read("content.xml"), self._extent)
        self._mended: dict[str | None, str] = {}  # by the sheet's path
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
        styles = self._find("xl/styles.xml", "{*}cellXfs/{*}xf")
        self._formats = {  # by the attribute that gives a cell its style
            f's="{at}"': codes.get(number, "built in")
            for at, style in enumerate(styles)
            if (number := style.get("numFmtId", "0")) != "0"
        }

    def _read(self, part: str | None) -> bytes:
        return self._archive.read(part) if part in self._archive.namelist() and part else b"<a/>"

    def _find(self, part: str, path: str) -> list[dict[str, str]]:
        return [each.attrib for each in ElementTree.fromstring(self._read(part)).iterfind(path)]

    def exact_cells(self, sheet: str) -> Cells:
        found: Cells = {}
        xml = self._read(self._paths.get(sheet)).decode(errors="replace")
        width = height = count = 0
        for each in _CELL.finditer(xml):
            row, column = int(each["row"]), _column(each["column"])
            width, height, count = max(width, column + 1), max(height, row), count + 1
            if text := self._exact(each):
                found.setdefault(row, {})[column] = text
        self._extent.add(sheet, height, width, count)
        if self._formats and (mended := _HUGE.sub(self._unformatted, xml)) != xml:
            self._mended[self._paths.get(sheet)] = mended
        return found

    def _unformatted(self, cell: re.Match[str]) -> str:
        fails = cell[1].strip() in self._formats and abs(float(cell[3])) > _MOST_DAYS
        return cell[2] if fails else cell[0]

    def mended(self) -> IO[bytes] | None:
        """The workbook again, if a sheet that was scanned had to change."""
        if not self._mended:
            return None
        with ZipFile(file := io.BytesIO(), "w") as archive:
            for part in self._archive.namelist():
                archive.writestr(part, self._mended.get(part) or self._archive.read(part))
        return io.BytesIO(file.getvalue())

    def _exact(self, cell: re.Match[str]) -> str:
        attributes, value = cell["attributes"].split(), cell["value"] or ""
        if cell["computed"] and not value and 't="str"' not in attributes:
            typed = "=" + unescape(cell["formula"] or "")
            return Formula(typed) if _FORMULA.match(typed) else typed
        if 't="e"' in attributes:
            return value
        if self._formats and value.isdigit() and 't="s"' not in attributes:
            code = next(filter(None, map(self._formats.get, attributes)), "")
            return value.zfill(len(code)) if re.fullmatch("00+", code) else ""
        return ""


@cache
def _column(letters: str) -> int:
    """0 for A, and 26 for AA."""
    return sum((ord(each) - 64) * 26**at for at, each in enumerate(reversed(letters))) - 1

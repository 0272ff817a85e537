"""OpenDocument spreadsheets, which store each cell's text as it is shown."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from xml.etree.ElementTree import Element

from ..decoding import printable
from ..markup.styles import LOWERED, RAISED, REGULAR, Run, Style
from ..records import Mistakes
from .cells import MAX_COLUMNS, Book, Position, Sheet
from .number_formats import renamed
from .zipped import Archive, locked

MEDIA_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
MANIFEST = "META-INF/manifest.xml"
OFFICE, STYLE, TABLE, TEXT, DRAW, SVG, FONT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text", "drawing", "svg-compatible", "xsl-fo-compatible")
)
CELLS = (f"{TABLE}table-cell", f"{TABLE}covered-table-cell")
SIGNS = {f"{TEXT}line-break": "\n", f"{TEXT}tab": "\t"}
VALUES = ("string-value", "value", "date-value", "time-value", "boolean-value")
MAX_SPACES = 100
MAX_FLOATING = 1000  # pictures, each of which is held against every row
_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72}
_HIDDEN = ("collapse", "filter")


def recognises(archive: Archive) -> bool:
    return "mimetype" in archive.namelist() and archive.read("mimetype").startswith(MEDIA_TYPE)


def read(archive: Archive) -> Book:
    if MANIFEST in archive.namelist() and b"encryption-data" in archive.read(MANIFEST):
        raise Mistakes(locked())
    reader = _Reader()
    steps = {
        ("end", f"{STYLE}style"): reader.add_style,
        ("start", f"{TABLE}table"): reader.begin_sheet,
        ("end", f"{TABLE}shapes"): reader.add_floating_pictures,
        ("end", f"{TABLE}table-column"): reader.add_column,
        ("end", f"{TABLE}table-row"): reader.add_row,
        ("end", f"{TABLE}table"): reader.end_sheet,
    }
    for name in filter(archive.namelist().__contains__, ("styles.xml", "content.xml")):
        for event, element in archive.events(name, "start", "end"):
            if step := steps.get((event, element.tag)):
                step(element)
    return reader.book


class _Reader:
    def __init__(self) -> None:
        self.book = Book()
        self.styles: dict[tuple[str, str], dict[str, str]] = {}  # their properties, by family and name
        self.sheet: Sheet | None = None  # the one being read, unless it is hidden
        self.row = 1
        self.merged: dict[Position, int] = {}
        self.column_styles: dict[int, str] = {}  # for cells that name none
        self.floating: list[float] = []  # how far below the next row's top each picture has its middle

    def add_style(self, style: Element) -> None:
        """The one that it inherits from comes earlier in a file."""
        family = style.get(f"{STYLE}family", "")
        properties = dict(self.styles.get((family, style.get(f"{STYLE}parent-style-name", "")), {}))
        for child in style:
            properties |= child.attrib
        self.styles[family, style.get(f"{STYLE}name", "")] = properties

    def _properties(self, family: str, element: Element) -> dict[str, str]:
        return self.styles.get((family, element.get(f"{TABLE}style-name", "")), {})

    def begin_sheet(self, table: Element) -> None:
        self.sheet, self.row, self.merged, self.column_styles, self.floating = None, 1, {}, {}, []
        if self._properties("table", table).get(f"{TABLE}display") == "false":
            self.book.hidden_sheets.append(table.get(f"{TABLE}name", ""))
        else:
            self.sheet = self.book.begin(table.get(f"{TABLE}name", ""))

    def end_sheet(self, table: Element) -> None:
        if self.sheet:
            self.book.fill_down(self.merged)

    def add_floating_pictures(self, shapes: Element) -> None:
        """Those that belong to no cell."""
        for frame in shapes.findall(f".//{DRAW}image/..")[: MAX_FLOATING - len(self.floating)]:
            top, height = (_millimetres(frame.get(SVG + name, "")) for name in ("y", "height"))
            self.floating.append(top + height / 2)

    def add_column(self, column: Element) -> None:
        first = len(self.column_styles)
        indexes = range(first, min(first + _count(column, f"{TABLE}number-columns-repeated"), MAX_COLUMNS))
        self.column_styles |= dict.fromkeys(indexes, column.get(f"{TABLE}default-cell-style-name", ""))
        if self.sheet and column.get(f"{TABLE}visibility") in _HIDDEN:
            self.sheet.hidden_columns.update(indexes)

    def add_row(self, row: Element) -> None:
        if self.sheet:
            self._add_row(row, self.sheet)
        row.clear()

    def _add_row(self, row: Element, sheet: Sheet) -> None:
        # A sheet ends in a million repeats of an empty row: only what has text is ever repeated here.
        numbers = range(self.row, self.row + _count(row, f"{TABLE}number-rows-repeated"))
        height = len(numbers) * _millimetres(self._properties("table-row", row).get(f"{STYLE}row-height", ""))
        column = 0
        for cell in row:
            width = _count(cell, f"{TABLE}number-columns-repeated") if cell.tag in CELLS else 0
            if cell.tag == CELLS[0]:
                style = cell.get(f"{TABLE}style-name") or row.get(f"{TABLE}default-cell-style-name")
                columns = range(column, column + width)
                self._add_cell(cell, style or self.column_styles.get(column, ""), numbers, columns)
            column += width
        if self.row in sheet.rows:
            if row.get(f"{TABLE}visibility") in _HIDDEN:
                sheet.hidden_rows.update(numbers)
            if [*row.iter(f"{DRAW}image")] or any(depth < height for depth in self.floating):
                sheet.pictures.add(self.row)
        self.floating = [depth - height for depth in self.floating if depth >= height]
        self.row = numbers.stop

    def _add_cell(self, cell: Element, style_name: str, rows: range, columns: range) -> None:
        style = _styled(REGULAR, self.styles.get(("table-cell", style_name)))
        runs: list[Run] = []
        for paragraph in cell.findall(f"{TEXT}p"):  # its own, without a comment's
            if runs:
                runs.append(("\n", style))
            runs += self._runs(paragraph, style)
        if not runs:  # some programs write the value alone
            runs = [(printable(next(filter(None, (cell.get(OFFICE + name) for name in VALUES)), "")), style)]
        if not any(text.strip() for text, _style in runs):
            return
        is_date = cell.get(f"{OFFICE}value-type") in ("date", "time")
        shown = "".join(text for text, _style in runs).strip()
        if is_date and any(map(str.isalpha, shown)):
            with suppress(ValueError):  # a time, or a day before the year 1
                day = date.fromisoformat(cell.get(f"{OFFICE}date-value", "")[:10])
                self.book.localised[shown] = partial(renamed, shown, day)
        for number in rows:
            for index in columns:
                self.book.put_styled(number, index, runs, is_date=is_date)
        if (height := _count(cell, f"{TABLE}number-rows-spanned")) > 1:
            self.merged[rows.start, columns.start] = rows.start + height - 1

    def _runs(self, element: Element, style: Style) -> Iterator[Run]:
        style = _styled(style, self.styles.get(("text", element.get(f"{TEXT}style-name", ""))))
        yield printable(element.text or ""), style
        for child in element:
            if child.tag == f"{TEXT}s":
                yield " " * min(_count(child, f"{TEXT}c"), MAX_SPACES), style
            elif child.tag in SIGNS:
                yield SIGNS[child.tag], style
            elif child.tag.startswith(TEXT):
                yield from self._runs(child, style)
            if child.tail:
                yield printable(child.tail), style


def _styled(style: Style, properties: dict[str, str] | None) -> Style:
    """The style of a text that has these properties, within a text that has `style`."""
    if not properties:
        return style
    if weight := properties.get(f"{FONT}font-weight"):
        style = style._replace(is_bold=weight in ("bold", "600", "700", "800", "900"))
    # LibreOffice writes either of these, or both.
    lines = [properties.get(f"{STYLE}text-line-through-{name}") for name in ("style", "type")]
    if any(lines):
        style = style._replace(is_struck="none" not in lines)
    # "super", "sub", or a share of the line's height such as "-33%".
    if height := properties.get(f"{STYLE}text-position", "").partition(" ")[0]:
        is_lowered = height == "sub" or height.startswith("-")
        style = style._replace(shift="" if height in ("0", "0%") else LOWERED if is_lowered else RAISED)
    return style


def _millimetres(length: str) -> float:
    found = re.fullmatch(r"([\d.]+)(mm|cm|in|pt)", length)
    return float(found[1]) * _MILLIMETRES[found[2]] if found else 0


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get(attribute, 1)))

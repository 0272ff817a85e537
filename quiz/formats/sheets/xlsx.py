"""Excel workbooks, in the usual and in the strict namespaces.

openpyxl's `load_workbook` trusts a sheet's stated size, pads each row to its last styled cell, cannot tell an
empty cell from a formula without a value, and loses the escape in `_x005F_`. So the XML is read here.
"""

import posixpath
import re
from collections.abc import Iterator
from datetime import date, time, timedelta
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from ..decoding import printable
from ..markup.styles import LOWERED, RAISED, REGULAR, Run, Style
from ..records import Mistakes
from .cells import MAX_COLUMNS, Book
from .number_formats import show_date, show_number
from .zipped import Archive

ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
TRUTH = {"de": ("FALSCH", "WAHR"), "fr": ("FAUX", "VRAI"), "it": ("FALSO", "VERO")}
_SHIFTS = {"superscript": RAISED, "subscript": LOWERED}
_YES = ("1", "true")
_PLAIN = "General", REGULAR
_MAIN_PART = "xl/workbook.xml"
_MOST_NAMED_CELLS = 10

_Runs = list[tuple[str, Style | None]]  # a run without a style has its cell's


def recognises(archive: Archive) -> bool:
    return any(re.fullmatch(r"xl/work(book|sheets/\w+)\.xml", name) for name in archive.namelist())


def read(archive: Archive, language: str) -> Book:
    reader = _Reader(archive, language)
    parts = _linked(archive, reader.part, "worksheet")
    for sheet in reader.root.iterfind("{*}sheets/{*}sheet"):
        link = next(value for name, value in sheet.items() if name.endswith("}id"))
        if sheet.get("state") in ("hidden", "veryHidden"):
            reader.book.hidden_sheets.append(sheet.attrib["name"])
        elif link in parts:
            reader.read_sheet(sheet.attrib["name"], parts[link])
    if cells := reader.uncalculated:
        message = _(
            "These cells hold a formula that was never calculated: %(cells)s. "
            "Open the file in your spreadsheet program and save it again."
        )
        more = "…" if len(cells) > _MOST_NAMED_CELLS else ""
        raise Mistakes(message % {"cells": ", ".join(cells[:_MOST_NAMED_CELLS]) + more})
    return reader.book


def _linked(archive: Archive, part: str, kind: str) -> dict[str, str]:
    """The parts of one kind that a part leads to, by the id of their link."""
    folder, name = posixpath.split(part)
    listing, found = posixpath.join(folder, "_rels", f"{name}.rels"), {}
    if listing not in archive.NameToInfo:
        return {}
    for link in archive.xml(listing):
        if link.attrib["Type"].endswith(f"/{kind}"):
            path = posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"]))
            found[link.attrib["Id"]] = path.lstrip("/")
    return found


class _Reader:
    def __init__(self, archive: Archive, language: str) -> None:
        self.archive, self.language, self.book = archive, language, Book()
        self.uncalculated: list[str] = []
        self.seen: set[str] = set()  # a part that is listed many times is read once
        self.part = next(iter(_linked(archive, "", "officeDocument").values()), _MAIN_PART)
        self.root = archive.xml(self.part)
        self.main = self.root.tag.removesuffix("workbook")  # the namespace
        is_of_1904 = any(each.get("date1904") in _YES for each in self.root.iterfind("{*}workbookPr"))
        self.epoch = MAC_EPOCH if is_of_1904 else WINDOWS_EPOCH
        self.looks: dict[int, tuple[str, Style]] = {}
        for part in self._new_parts(self.part, "styles"):
            self.looks = dict(enumerate(_looks(archive.xml(part))))
        self.strings: list[_Runs] = []
        for part in self._new_parts(self.part, "sharedStrings"):
            for _event, element in archive.events(part, "end"):
                if element.tag == f"{self.main}si":
                    self.strings.append(self._text_runs(element))
                    element.clear()

    def _new_parts(self, part: str, kind: str) -> Iterator[str]:
        for each in _linked(self.archive, part, kind).values():
            if each not in self.seen and each in self.archive.NameToInfo:
                self.seen.add(each)
                yield each

    def read_sheet(self, name: str, part: str) -> None:
        if part in self.seen:
            return
        self.seen.add(part)
        sheet, row, merged = self.book.begin(name), 0, {}
        for _event, element in self.archive.events(part, "end"):
            tag = element.tag.removeprefix(self.main)
            if tag == "row":
                row = int(float(element.get("r", row + 1)))
                self._read_row(row, element)
                if element.get("hidden") in _YES or element.get("ht") == "0":
                    sheet.hidden_rows.add(row)
                element.clear()
            elif tag == "col" and element.get("hidden") in _YES:
                first, last = int(element.get("min")), min(int(element.get("max")), MAX_COLUMNS)
                sheet.hidden_columns.update(range(max(first, 1) - 1, last))
            elif tag == "mergeCell":
                left, top, _right, bottom = range_boundaries(element.get("ref"))
                merged[top or 1, (left or 1) - 1] = bottom or 0
        self.book.fill_down(merged)
        for drawing in self._new_parts(part, "drawing"):
            for anchor in self.archive.xml(drawing).iterfind(".//{*}from/.."):
                if anchor.find(".//{*}pic") is not None:
                    sheet.pictures.add(int(anchor.findtext("{*}from/{*}row", "0")) + 1)

    def _read_row(self, row: int, cells: Element) -> None:
        sheet, column = self.book.sheets[-1], 0
        for cell in cells.findall(f"{self.main}c"):
            column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            kind, stored, look = cell.get("t", "n"), cell.findtext(f"{self.main}v"), int(cell.get("s") or 0)
            code, style = self.looks.get(look, _PLAIN) if look else _PLAIN
            formula = cell.findtext(f"{self.main}f")
            if (kind == "e" and "vm" in cell.attrib) or "IMAGE(" in (formula or ""):  # "vm" is Place in Cell
                sheet.pictures.add(row)
                continue
            runs: _Runs = []
            is_date = False
            if (inline := cell.find(f"{self.main}is")) is not None:
                runs = self._text_runs(inline)
            elif stored and kind == "s":
                runs = self.strings[int(stored)]
            elif stored:
                text, is_date = self._shown(stored, kind, code)
                runs = [(text, None)]
            elif kind != "str" and formula is not None:  # a formula's text may be empty
                self.uncalculated.append(f"{sheet.name}!{get_column_letter(column)}{row}")
            if runs:
                styled: list[Run] = [(text, own or style) for text, own in runs]
                self.book.put_styled(row, column - 1, styled, is_date=is_date)

    def _shown(self, stored: str, kind: str, code: str) -> tuple[str, bool]:
        """What a cell shows of a value that is no stored text, and whether that is a date."""
        if kind == "n" and not is_date_format(code):
            return show_number(float(stored), code), False
        if kind not in ("n", "d", "b"):
            return _unescaped(stored), False
        try:
            value: Any = from_ISO8601(stored) if kind == "d" else stored in _YES
            if kind == "n":
                value = from_excel(float(stored), self.epoch, timedelta=is_timedelta_format(code))
        except (OverflowError, ValueError):  # no such date
            return "#VALUE!", False
        text = _worded(value, code, self.language)
        self.book.localised[text] = partial(_worded, value, code)
        return text, kind != "b"

    def _text_runs(self, element: Element) -> _Runs:
        """A stored text, which is plain or in runs of different styles. Phonetic hints are left out."""
        runs: _Runs = []
        for run in (element, *element.findall(f"{self.main}r")):
            if text := run.findtext(f"{self.main}t", ""):
                font = run.find(f"{self.main}rPr")
                runs.append((_unescaped(text), None if font is None else _style(font)))
        return runs


def _looks(styles: Element) -> Iterator[tuple[str, Style]]:
    """For each style of cells, its number format and its font."""
    codes, fonts = dict(BUILTIN_FORMATS), dict(enumerate(map(_style, styles.iterfind("{*}fonts/*"))))
    for each in styles.iterfind("{*}numFmts/*"):
        codes[int(each.attrib["numFmtId"])] = each.get("formatCode", "")
    for each in styles.iterfind("{*}cellXfs/*"):
        code, font = int(each.get("numFmtId", 0)), int(each.get("fontId", 0))
        yield codes.get(code, "General"), fonts.get(font, REGULAR)


def _style(font: Element) -> Style:
    values = {child.tag.rpartition("}")[2]: child.get("val", "true") for child in font}
    shift = _SHIFTS.get(values.get("vertAlign", ""), "")
    return Style(values.get("b") in _YES, values.get("strike") in _YES, shift)


def _worded(value: bool | date | time | timedelta, code: str, language: str) -> str:
    if isinstance(value, bool):
        return TRUTH.get(language, ("FALSE", "TRUE"))[value]
    return show_date(value, "yyyy-mm-dd" if code == "General" else code, language)


def _unescaped(text: str) -> str:
    if "_x" in text:
        text = ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # an emoji is two escapes
    return printable(text)

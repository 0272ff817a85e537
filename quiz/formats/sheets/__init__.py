"""From a file's bytes to its cells: CSV, XLSX and ODS files are all read as sheets of text."""

from ..decoding import why_unreadable
from ..records import UNTOLD, Mistakes
from . import ods, xlsx, zipped
from .cells import Book


def of_workbook(data: bytes, language: str = UNTOLD) -> Book:
    """The sheets in a ZIP. `language` is for the words that a workbook does not store, such as months."""
    with zipped.opened(data) as archive:
        if xlsx.recognises(archive):
            return xlsx.read(archive, language)
        if ods.recognises(archive):
            return ods.read(archive)
    raise Mistakes(why_unreadable(data))

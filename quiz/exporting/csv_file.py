"""A table as a CSV file that a spreadsheet opens without retyping its cells."""

import csv
import re
from io import StringIO

from ..formats.sheets.csv_text import FORMULA
from .tables import ExportTable

MONTH = "jan|gen|f[eé][bv]|m[aä]r|a[pv]r|ma[iyg]|ju[nli]|giu|lug|aug|ao[uû]|ago|se[pt]|o[ckt]t|nov|d[eéi][cz]"
# What would be taken for a number, a date or a truth value, and written back differently.
RETYPED = re.compile(
    r"(?!(?:0|[1-9]\d{0,10})\Z)"
    rf"(?:(?=.*\d)(?:[\d\W]*+(?:e[+-]?\d+|[ap]m|(?:{MONTH})[^\W\d]{{0,7}}[\d\W]*+)?|(?:chf|fr)[\d\W]++)"
    r"|true|false|wahr|falsch|vrai|faux|vero|falso)",
    re.IGNORECASE,
)


def csv_file(table: ExportTable, separator: str) -> bytes:
    """A table as CSV. Excel needs the byte order mark to read UTF-8, and ignores it after a `sep=` line."""
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(map(guard, row) for row in table.cells())
    return text.getvalue().encode("utf-8-sig")


def guard(text: str) -> str:
    """The cell for a text: with the usual apostrophe before a formula's sign, or a tab after a number."""
    if FORMULA.match(text):
        return f"'{text}"
    return f"{text}\t" if RETYPED.fullmatch(text) else text

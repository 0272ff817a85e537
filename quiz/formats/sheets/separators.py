"""Finds the sign between a text table's cells, and cuts its rows.

The csv module either refuses a typed cell such as `"Grüezi" means?` or drops its quotes, and when it is
lenient it lets an unclosed quote swallow the rows below. So the cells are cut here.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from django.utils.translation import gettext as _

from ..records import Mistakes

SEPARATORS = "\t;,|"
SAMPLE_CHARACTERS = 100_000
SAMPLE_ROWS = 100
MAX_TITLE_ROWS = 20
FEWEST_COLUMNS = 4  # a question and its answers


def separator_of(text: str, is_header: Callable[[list[str]], bool] | None = None) -> str:
    """The one of SEPARATORS that makes the best table of a text. One that gives it a header comes first."""
    scores = {}
    for separator in SEPARATORS:
        rows = first_rows(text, separator)
        has_header = is_header is not None and any(map(is_header, rows[:MAX_TITLE_ROWS]))
        scores[separator] = has_header, _fit(rows)
    return max(SEPARATORS, key=lambda separator: scores[separator])


def _fit(rows: list[list[str]]) -> tuple[int, int, int]:
    """A score for a separator. Commas in a text make some rows wide; the real one does so to all, evenly."""
    widths = Counter(len(cells) for cells in rows if len(cells) >= FEWEST_COLUMNS)
    cuts = sum(len(cells) - 1 for cells in rows)
    return widths.total(), max(widths.values(), default=0), cuts


def is_wide(cells: list[str]) -> bool:
    """Whether a row has enough cells filled in to be a question or a header."""
    return sum(bool(cell.strip()) for cell in cells) >= FEWEST_COLUMNS


def first_rows(text: str, separator: str) -> list[list[str]]:
    """A sample of a text's rows, in which a stray quotation mark is no mistake."""
    rows = cut(text[:SAMPLE_CHARACTERS], separator, strict=False)
    return [cells for _number, cells in islice(rows, SAMPLE_ROWS)]


def cut(text: str, separator: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, numbered as in a spreadsheet: a line break in a cell begins no row."""
    text += "\n"
    sign = re.escape(separator)
    cell_pattern = re.compile(rf' *+"((?:[^"]++|"")*+)" *+[{sign}\n]|([^{sign}\n]*+)[{sign}\n]')
    empty_rows = re.compile(rf"[{sign} \n]*\n")
    position, number = 0, 1
    while True:
        if empty := empty_rows.match(text, position):
            position, number = empty.end(), number + empty[0].count("\n")
        cells = []
        for found in cell_pattern.finditer(text, position):
            quoted, bare = found.groups()
            if strict and bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
                raise _unclosed(number, bare)
            cells.append(bare if quoted is None else quoted.replace('""', '"'))
            if found[0].endswith("\n"):
                break
        else:
            return
        yield number, cells
        position, number = found.end(), number + 1


def _unclosed(row: int, cell: str) -> Mistakes:
    message = _(
        "Row %(row)d: the quotation mark that opens the cell %(cell)s is not closed at the cell’s end. "
        "Close it, and double any quotation mark inside the cell."
    )
    return Mistakes(message % {"row": row, "cell": cell.strip()[:40]})

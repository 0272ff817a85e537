"""Keeps a CSV cell text when a spreadsheet program opens the file, and undoes that on the way back."""

import re

FORMULA = re.compile(r"'*[=+\-@\t\r]")
MONTH = "jan|gen|f[eé][bv]|m[aä]r|a[pv]r|ma[iyg]|ju[nli]|giu|lug|aug|ao[uû]|ago|se[pt]|o[ckt]t|nov|d[eéi][cz]"
# What would be taken for a number, a date or a truth value, and written back differently.
RETYPED = re.compile(
    r"(?!(?:0|[1-9]\d{0,10})\Z)"
    rf"(?:(?=.*\d)(?:[\d\W]*+(?:e[+-]?\d+|[ap]m|(?:{MONTH})[^\W\d]{{0,7}}[\d\W]*+)?|(?:chf|fr)[\d\W]++)"
    r"|true|false|wahr|falsch|vrai|faux|vero|falso)",
    re.IGNORECASE,
)


def guard(text: str) -> str:
    """The cell for a text: with the usual apostrophe before a formula's sign, or a tab after a number."""
    if FORMULA.match(text):
        return f"'{text}"
    return f"{text}\t" if RETYPED.fullmatch(text) else text


def unguard(cell: str) -> str:
    """The text in a cell. An apostrophe before no formula is the text's own: 's Vreneli, '91."""
    if cell.startswith("'") and FORMULA.match(cell):
        return cell[1:]
    return cell.removesuffix("\t")

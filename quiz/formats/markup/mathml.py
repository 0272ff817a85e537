"""Formulas in MathML as plain text. With the tags just left out, a half would read "12"."""

import re

from .styles import LOWERED, RAISED, shifted


def text_of(tag: str, attributes: dict[str, str], pieces: list[str]) -> str:
    """An element's text, given that of each child. Any other tag than a formula's only joins them."""
    parts = [piece.strip() for piece in pieces if piece.strip()]
    match tag, parts:
        case "msup", [base, exponent]:
            return _as_base(base) + shifted(exponent, RAISED)
        case "msub", [base, index]:
            return base + shifted(index, LOWERED)
        case "msubsup", [base, index, exponent]:
            return _as_base(base) + shifted(index, LOWERED) + shifted(exponent, RAISED)
        case "mfrac", [above, below]:
            return f"{_bracketed(above)}/{_bracketed(below)}"
        case "msqrt", _:
            return "√" + _bracketed("".join(parts))
        case "mroot", [base, degree]:
            return f"{shifted(degree, RAISED)}√{_bracketed(base)}"
        case "mfenced", _:
            inside = attributes.get("separators", ",")[:1].join(parts)
            return attributes.get("open", "(") + inside + attributes.get("close", ")")
        case "mrow" | "math", [whole, fraction] if whole.isdecimal() and fraction[0].isdecimal():
            return f"{whole} {fraction}"
    return "".join(pieces)


def _as_base(term: str) -> str:
    """A power of a fraction is not "1/2²"."""
    is_bracketed = re.fullmatch(r"\([^()]*\)", term)
    return f"({term})" if "/" in term and not is_bracketed else term


def _bracketed(term: str) -> str:
    return term if term.isdecimal() or len(term) == 1 else f"({term})"

"""Styled text as plain text, with what its style means: 10³ is not 103, and what is struck out is gone."""

from itertools import groupby
from typing import NamedTuple

RAISED, LOWERED = "sup", "sub"
_UNSHIFTED = " \xa0°®™*′″'’†"  # these read the same at any height
SHIFTED = {
    RAISED: str.maketrans(
        "0123456789+-−–=()abcdefghijklmnoprstuvwxyz" + _UNSHIFTED,
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ" + _UNSHIFTED,
    ),
    LOWERED: str.maketrans(
        "0123456789+-−–=()aehijklmnoprstuvx" + _UNSHIFTED,
        "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ" + _UNSHIFTED,
    ),
}
_SIGNS = {RAISED: "^", LOWERED: "_"}


class Style(NamedTuple):
    is_bold: bool = False
    is_struck: bool = False
    shift: str = ""  # RAISED, LOWERED or neither


Run = tuple[str, Style]  # a stretch of text in one style
REGULAR = Style()


def flattened(runs: list[Run]) -> tuple[str, str, bool]:
    """What a reader takes from styled text, what is struck out of it, and whether all of it is bold."""
    if len(runs) == 1 and runs[0][1] == REGULAR:
        return runs[0][0], "", False
    kept, text = [run for run in runs if not run[1].is_struck], ""
    for shift, alike in groupby(kept, key=lambda run: run[1].shift):
        text += shifted("".join(piece for piece, _style in alike), shift)
    struck = "".join(piece for piece, style in runs if style.is_struck).strip()
    is_bold = {style.is_bold for piece, style in kept if piece.strip()} == {True}
    return text.replace("  ", " ") if struck else text, struck, is_bold


def shifted(text: str, shift: str) -> str:
    """Raised or lowered text in Unicode's own letters, or as ^(…) or _(…) where it lacks one of them."""
    if not shift:
        return text
    if all(ord(character) in SHIFTED[shift] for character in text):
        return text.translate(SHIFTED[shift])
    return f"{_SIGNS[shift]}({text})"

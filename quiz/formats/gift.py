"""Moodle's GIFT: `::Title:: Question {=right ~wrong ~wrong}`, with an empty line between questions."""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from . import banks
from .markup import Plain, plain
from .names import category_from_path
from .records import Context, Reading, Record
from .remarks import remark, shortened

GAP = "_____"
CATEGORY = "$CATEGORY:"
SIGNS = re.compile(r"\{\s*+(?:[=~#}]|(?:T|F|TRUE|FALSE)\s*+[#}])|^(?:::|\$CATEGORY:)", re.MULTILINE)
ESCAPE = re.compile(r"\\([\\~=#{}:n])")
# While a question is taken apart, control characters stand for escaped ones: decoded text holds none.
STAND_INS = dict(zip("\\~=#{}:n", map(chr, range(1, 9)), strict=True))
MEANINGS = str.maketrans("".join(STAND_INS.values()), "\\~=#{}:\n")
TITLE = re.compile(r"\A::.*?::", re.DOTALL)
SYNTAX = re.compile(r"\s*+\[(html|moodle|plain|markdown)\]")
WEIGHT = re.compile(r"\s*+%(-?\d{1,3}(?:[.,]\d++)?)%")
_NUMBERED_ENTITY = re.compile(r"&#(?=\d++;|[xX][0-9a-fA-F]++;)")
_TAG = re.compile(r"""<\w++(?:\s++[\w-]++=(?:"[^"<>]*+"|'[^'<>]*+'))++\s*+/?>""")
_ESCAPED_IN_TAGS = str.maketrans({sign: STAND_INS[sign] for sign in "=#~"})
_VERDICT = re.compile(
    r"ja|nein|richtig|falsch|genau|yes|no|right|wrong|(?:in)?correcte?|true|false|good|oui|non|juste|faux"
    r"|vrai|bravo|s[iì]|giusto|esatto|corretto|sbagliato|errato|vero|falso|ok",
    re.IGNORECASE,
)
_ROUGHLY = re.compile(
    r"\b(?:ca|circa|etwa|rund|ungefähr|about|approx|around|environ|env)\.?\s*$", re.IGNORECASE
)

Lines = list[tuple[int, str]]


def read(text: str, context: Context) -> Reading:
    banks.check_size(text)
    text = ESCAPE.sub(lambda match: STAND_INS[match[1]], text)
    text = _NUMBERED_ENTITY.sub("&" + STAND_INS["#"], text)
    text = _TAG.sub(lambda tag: tag[0].translate(_ESCAPED_IN_TAGS), text)
    return banks.collected(_records(text, context), context)


def _records(text: str, context: Context) -> Iterator[Record]:
    category = None
    for paragraph in _paragraphs(text):
        if paragraph[0][1].startswith(CATEGORY):
            category = category_from_path(paragraph[0][1].removeprefix(CATEGORY).translate(MEANINGS))
            continue
        for lines in _questions(paragraph):
            source = "\n".join(line for _number, line in lines)
            yield replace(_record(banks.at_line(lines[0][0]), source, context), category=category)


def _paragraphs(text: str) -> Iterator[Lines]:
    lines: Lines = []
    ended = in_braces = False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("//"):
            ended |= not line
            continue
        # Empty lines before and between the answers are a common slip.
        goes_on = line[0] in "=~#}" if in_braces else line[0] == "{" and "}" not in line[:-1]
        borders_on_category = line.startswith(CATEGORY) or (lines and lines[0][1].startswith(CATEGORY))
        if lines and (borders_on_category or (ended and not goes_on)):
            yield lines
            lines, in_braces = [], False
        lines.append((number, line))
        ended = False
        if "{" in line or "}" in line:
            in_braces = line.rfind("{") > line.rfind("}")
    if lines:
        yield lines


def _questions(paragraph: Lines) -> Iterator[Lines]:
    """The questions of a paragraph: usually one, but the empty line between two is often forgotten."""
    last_opening = max((index for index, (_number, line) in enumerate(paragraph) if "{" in line), default=0)
    start = 0
    for index in range(1, last_opening + 1):
        if paragraph[index - 1][1].endswith(("}", "}.")) or paragraph[index][1].startswith("::"):
            yield paragraph[start:index]
            start = index
    yield paragraph[start:]


def _record(place: str, source: str, context: Context) -> Record:
    syntax, source = _syntax(TITLE.sub("", source), "moodle")
    before, opening, rest = source.partition("{")
    inside, closing, after = rest.partition("}")
    choices, _mark, explanation = inside.strip().partition("####")
    if bool(opening) != bool(closing) or "{" in inside or "}" in before:
        reason = _(
            "A brace is missing. Put the answers between { and }, and write other braces as \\{ and \\}."
        )
        return Record(place, unusable=reason)
    if "{" in after or "~" not in choices or choices.startswith("#"):
        return Record(place, unusable=banks.other_type())
    if choices[0] not in "=~":
        return Record(place, unusable=_("Each answer must begin with = or ~."))
    pieces = _answers(place, choices.strip(), context)
    if not pieces:
        return Record(place, unusable=_("A #, ~ or = seems to cut an answer."))
    ends_here = not after.strip(" .") and before.rstrip().endswith("?")
    in_mid_sentence = after.strip() and not after.lstrip().startswith("//") and not ends_here
    question = _text(before + GAP + after if in_mid_sentence else before, syntax)
    answers = [_answer(each, syntax) for each in pieces]
    record = banks.choice(place, context, question, answers, _text(explanation, syntax))
    if any(piece.partition("#")[2].strip() for piece in pieces):
        banks.note_feedback(record)
    return record


def _answers(place: str, choices: str, context: Context) -> list[str]:
    """Each with its = or ~. Asks where such a sign seems to be part of one, and gives none to skip it."""
    marks = re.findall(r"^[=~]", choices, re.MULTILINE)
    # Where each answer has its own line, an equals sign within one is text that was not escaped.
    start = r"^(?==)|(?=~)" if len(marks) >= 3 and "=" in marks else r"(?=[=~])"
    pieces = re.split(start, choices, maxsplit=banks.MAX_ANSWERS + 1, flags=re.MULTILINE)[1:]
    mended: list[str] = []
    for index, piece in enumerate(pieces):
        if _is_cut_by_feedback(piece[1:]):
            piece = piece.replace("#", STAND_INS["#"], 1)
        if index > 0 and _is_cut_off(index, pieces):
            mended[-1] += STAND_INS[piece[0]] + piece[1:]
        else:
            mended.append(piece)
    if mended == pieces:
        return pieces
    readings = {
        "text": _("It is part of the answer"),
        "cut": _("It begins feedback or another answer, as in Moodle"),
        "skip": _("Skip these questions"),
    }
    doubtful = " · ".join(each[1:].strip() for each in mended if each not in pieces).translate(MEANINGS)
    asked = _("What does the #, ~ or = within these answers mean?")
    reading = context.doubts.ask("signs", asked, readings, remark(place, shortened(doubtful)))
    return {"text": mended, "cut": pieces, "skip": []}[reading]


def _is_cut_by_feedback(answer: str) -> bool:
    """Whether what follows a # reads less like feedback than like the rest of "C#" or "Platz #1"."""
    text, sign, feedback = answer.partition("#")
    if not sign or " # " in answer:
        return False
    feedback = feedback.strip()
    if not text.strip() or re.search(r"\b(?:[A-G]|Do|Re|Ré|Fa|Sol|La)$", text):
        return True
    if text.endswith(" ") and feedback[:1].isdecimal():  # "die #1 der Welt"
        return True
    if not feedback:
        return not text.endswith(" ")
    is_a_sentence = feedback.endswith((".", "!", "?", ">")) or len(feedback.split()) > 2
    is_a_verdict = _VERDICT.fullmatch(feedback.split()[0].rstrip(",:"))
    return not (is_a_sentence or is_a_verdict or feedback.startswith("["))


def _is_cut_off(index: int, pieces: list[str]) -> bool:
    """Whether the sign that begins this piece looks like part of the answer before: "ca. ~300 m", "1+1=3"."""
    before = pieces[index - 1]
    if not before[1:].strip() or (pieces[index].startswith("~") and _ROUGHLY.search(before)):
        return True
    is_spaced = pieces[index][1:2] == " " and not before.endswith("\n")
    if is_spaced and not any(piece[1:2] == " " for piece in pieces[:index]):
        return True
    # It stands out if the other answers are set apart by a line break or a space, and this one is not.
    others = [piece for position, piece in enumerate(pieces[:-1]) if position != index - 1]
    if len(others) < 2:
        return False
    if all(piece.endswith("\n") for piece in others):
        return not before.endswith("\n")
    return all(piece[-1].isspace() for piece in others) and not before[-1].isspace()


def _answer(source: str, syntax: str) -> tuple[Plain, float]:
    credit, text = float(source[0] == "="), source[1:].partition("#")[0]
    if weight := WEIGHT.match(text):
        credit, text = float(weight[1].replace(",", ".")) / 100, text[weight.end() :]
    return _text(text, syntax), credit


def _syntax(source: str, default: str) -> tuple[str, str]:
    marker = SYNTAX.match(source)
    return (marker[1], source[marker.end() :]) if marker else (default, source)


def _text(source: str, default_syntax: str) -> Plain:
    syntax, source = _syntax(source, default_syntax)
    # A line break that is meant is written \n; the others only wrap the file.
    unwrapped = source if syntax == "markdown" else source.replace("\n", " ")
    return plain(unwrapped.translate(MEANINGS), syntax)

"""Aiken: a question, its answers as `A)` or `A.` on a line each, and then `ANSWER: B`.

People type such lists from memory, so other labels are read too, and the last line in their own language.
The text becomes `_lines`, these are cut into `_questions`, what stands between two questions is sorted out,
and each question becomes a `_record`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from string import ascii_uppercase

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from . import banks
from .checks.labels import NUMBERED
from .names import answers_named, words
from .records import Context, QuestionText, Reading, Record
from .remarks import remark, shortened

_SPACE = r"[^\S\n]"
_INDENT = rf"^{_SPACE}*+(?:[-*•→✓✔✅]\ufe0f?{_SPACE}++)?"  # with any bullet
_ARTICLE = "(?:the |die |la )?"
_KEY_WORDS = {
    "en": r"(?:correct |right )?(?:answer|option)|correct|right|key|solution|ans",
    "de": r"(?:richtige |korrekte )?(?:antwort|l(?:ö|oe?)sung)|richtig|korrekt",
    "fr": r"(?:bonne )?r[ée]ponse(?: correcte| juste| exacte)?|corrig[ée]|juste",
    "it": r"risposta(?: corretta| giusta| esatta)?|soluzione|corretta|giusta|esatta",
}
_OPTION_WORDS = (
    "option|answer|choice|alternativ[ae]|variante?|antwort|auswahl|möglichkeit"
    "|r[ée]ponse|choix|proposition|risposta|opzione|scelta"
)
_OPTION_WORD = rf"(?:{_OPTION_WORDS}){_SPACE}++"
_OPTION = re.compile(
    rf"{_INDENT}(?:{_OPTION_WORD})?[(\[]?([A-Z])(?:\.?\)|[.\]]|{_SPACE}?[:)]|{_SPACE}[-–=]{_SPACE}|\t)(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBERED_OPTION = re.compile(
    rf"{_INDENT}(?:{_OPTION_WORD})?\(?(\d)(?:\)|{_SPACE}?[.:]{_SPACE})(.*)", re.IGNORECASE | re.MULTILINE
)
_WORDED_KEY = re.compile(rf"^\s*+{_OPTION_WORD}(?=\w\b)", re.IGNORECASE)  # the "Option" of "Option B"
_QUESTION_LABEL = re.compile(
    r"^(?:(?:question|frage|domanda)\s*+(?:\d++\s*+(?:[:.)]|$)|:)|q:\s)\s*+", re.IGNORECASE
)
_SOLUTION = re.compile(
    rf"{_INDENT}\(?{_ARTICLE}(?:{'|'.join(_KEY_WORDS.values())})"
    rf"(?: ist| is| est| è)?(?:{_SPACE}*+[:=]|(?: [-–])?(?={_SPACE}++[A-Z][.)]?{_SPACE}*+$))(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_EXPLANATION = re.compile(
    r"^(?:feedback|explanation|reason|rationale|comment|note|info|background"
    r"|erklärung|begründung|erläuterung|kommentar|hinweis|anmerkung|bemerkung|hintergrund"
    r"|explication|justification|commentaire|remarque|spiegazione|motivazione|commento|nota)"
    r"(?:\s*+:|\s[-–]\s)\s*+",
    re.IGNORECASE,
)
_LABEL_WITH_TEXT = re.compile(
    r"(?P<label>.{1,30}?)(?:(?:[.):]| [-–=])\s++(?P<text>.+)| \((?P<bracketed>.+)\)\.?)"
)
_LETTERS_ALONE = re.compile(r"(?:\W*+(?:(?:and|und|et|or|oder|ou) )?[A-Z]\b)++\W*+", re.IGNORECASE)
_BARE_LABEL = re.compile(r"[(\[]?\w[.)\]]*")
# A chat program writes "## Frage 1" and "**Answer:** B".
_MARKDOWN = re.compile(rf"^#{{1,6}} |{_INDENT}\*\*([^*\n]++)\*\*", re.MULTILINE)
_RULE = re.compile(r"[-–—=_*~#]{3,}")
_NEXT_IN_LINE = re.compile(r"(?<=\s)(?=\(?[A-Za-z]\)\s)")
# A question as the kinds of its lines: Text, the first answer (1), a later one (2), Explanation and Key.
# "A. Einstein lived in which city?" only looks like a first answer: the real one follows it.
_QUESTION = re.compile(r"(?=.)(?P<lead>(?:[TE2]|1(?=1))*+)(?P<answers>[12E]*+)(?P<key>K?)")
_SENTENCE_ENDS = tuple('.:?!…,;"”»')


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    text: str
    follows_gap: bool  # an empty line is above it


@dataclass
class _Question:
    lead: list[_Line] = field(default_factory=list)
    answers: list[_Line] = field(default_factory=list)
    key: _Line | None = None
    explanation: list[_Line] = field(default_factory=list)


def recognises(text: str) -> bool:
    text = _MARKDOWN.sub(r"\1", text)
    if _SOLUTION.search(text):
        return bool(_OPTION.search(text) or _NUMBERED_OPTION.search(text))
    return "{" not in text and {"A", "B", "C"} <= _letters(text)  # so that its owner hears what is missing


def _letters(text: str) -> set[str]:
    return {option[1].upper() for option in _OPTION.finditer(text)}


def read(text: str, context: Context) -> Reading:
    banks.check_size(text)
    text = _MARKDOWN.sub(r"\1", text)
    # Beside lettered answers, numbers belong to questions, or to statements within them.
    option = (
        _OPTION if {"A", "B"} <= _letters(text) or not _NUMBERED_OPTION.search(text) else _NUMBERED_OPTION
    )
    questions = _sorted_out(_questions(_lines(text), option), context)
    reading = banks.collected((_record(each, option, context) for each in questions), context)
    # The first "Lösung:" hints at the questions' language.
    key = _SOLUTION.search(text)
    for language, key_words in _KEY_WORDS.items():
        if key and re.match(rf"\W*{_ARTICLE}(?:{key_words})\b", key[0], re.IGNORECASE):
            reading.likely_language = language
    return reading


def _lines(text: str) -> list[_Line]:
    """Those with text. A rule such as "-----" is a gap, and "A) Uri  B) Zug  C) Bern" is three lines."""
    lines: list[_Line] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or _RULE.fullmatch(line):
            continue
        pieces = _NEXT_IN_LINE.split(line, maxsplit=len(ascii_uppercase))
        letters = "".join(piece.lstrip("(")[:1] for piece in pieces).upper()
        for piece in pieces if len(pieces) >= 3 and ascii_uppercase.startswith(letters) else [line]:
            lines.append(_Line(number, piece.strip(), follows_gap=not lines or lines[-1].number < number - 1))
    return lines


def _questions(lines: list[_Line], option: re.Pattern[str]) -> Iterator[_Question]:
    """Cuts the file after each key. A question's lead is all the text since the one before."""
    kinds = "".join(_kind(line.text, option) for line in lines)
    for found in _QUESTION.finditer(kinds):
        question = _Question(lead=lines[found.start() : found.end("lead")])
        question.key = lines[found.start("key")] if found["key"] else None
        for position in range(*found.span("answers")):
            (question.explanation if kinds[position] == "E" else question.answers).append(lines[position])
        yield question


def _kind(line: str, option: re.Pattern[str]) -> str:
    if _SOLUTION.match(line):
        return "K"
    if found := option.match(line):
        return "1" if found[1] in "Aa1" else "2"
    return "E" if _EXPLANATION.match(line) else "T"


def _sorted_out(questions: Iterator[_Question], context: Context) -> Iterator[_Question]:
    """Takes out of each lead what is not its question: the explanation of the one above, and headings.

    A heading comes as a question without answers, so that it is listed as skipped.
    """
    above = None
    for question in questions:
        paragraphs = _paragraphs(question.lead)
        is_the_end = not question.answers and not question.key  # the text below the last question
        own: list[_Line] = []
        if paragraphs and not is_the_end:
            start = _start_of_question(paragraphs[-1])
            paragraphs[-1], own = paragraphs[-1][:start], paragraphs[-1][start:]
        question.lead, headings = [], []
        for lines in filter(None, paragraphs):
            touches_question = bool(own) and lines is paragraphs[-1]
            explaining = _explaining_lines(lines, touches_question=touches_question) if above else 0
            stray = lines[explaining:]
            if not stray:
                whose = "above"
            elif not touches_question and _is_heading(lines, context, is_the_end=is_the_end):
                whose = "nobody"
                headings.append(_Question(lines))
            elif _QUESTION_LABEL.fullmatch(stray[0].text):
                whose = "below"
            else:
                whose = _ask_whose(stray, context, is_at_top=above is None)
            if above:
                above.explanation += lines if whose == "above" else lines[:explaining]
            if whose == "below":
                question.lead += stray
        question.lead += own
        yield from filter(None, [above, *headings])
        above = question
    if above and (above.lead or above.answers or above.key):
        yield above


def _paragraphs(lines: list[_Line]) -> list[list[_Line]]:
    paragraphs: list[list[_Line]] = []
    for line in lines:
        if line.follows_gap or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _start_of_question(lines: list[_Line]) -> int:
    """Where it begins in the paragraph above its answers: after a gap, or else at the line that asks."""
    if lines[0].follows_gap and not _EXPLANATION.match(lines[0].text):
        numbered = [position for position, line in enumerate(lines) if _is_numbered(line.text)]
        return numbered[0] if len(numbered) == 1 else 0  # several are statements within it
    for position, line in enumerate(lines):
        asks = line.text.endswith(("?", ":")) or _QUESTION_LABEL.match(line.text)
        if asks and not _EXPLANATION.match(line.text):
            return position
    return len(lines) - 1


def _is_numbered(line: str) -> bool:
    number = NUMBERED.match(line)
    return bool((number and (number["sign"] or number["word"])) or _QUESTION_LABEL.match(line))


def _explaining_lines(paragraph: list[_Line], *, touches_question: bool) -> int:
    """How many lines a label such as "Erklärung:" speaks for. With no gap below, only for its own text."""
    if not _EXPLANATION.match(paragraph[0].text):
        return 0
    if not touches_question:
        return len(paragraph)
    if paragraph[0].follows_gap:  # "Hinweis:" may as well open the question below
        return 0
    labelled = len(list(takewhile(lambda line: _EXPLANATION.match(line.text), paragraph)))
    return labelled + bool(
        _EXPLANATION.fullmatch(paragraph[labelled - 1].text)
    )  # its text is on the next line


def _is_heading(paragraph: list[_Line], context: Context, *, is_the_end: bool) -> bool:
    """A line that is no sentence, or the closing words of a file that has no notes between its questions."""
    if not paragraph[0].follows_gap:
        return False
    if is_the_end and "between" not in context.doubts.asked:
        return True
    text = paragraph[0].text
    return len(paragraph) == 1 and not text.endswith(_SENTENCE_ENDS) and not _QUESTION_LABEL.match(text)


def _ask_whose(lines: list[_Line], context: Context, *, is_at_top: bool) -> str:
    readings = {"below": _("They begin the question below"), "omit": _("Leave them out")}
    place = remark(banks.at_line(lines[0].number), shortened(lines[0].text))
    if is_at_top:
        return context.doubts.ask(
            "top", _("Where do these lines above the first question belong?"), readings, place
        )
    readings = {"above": _("They explain the question above"), **readings}
    return context.doubts.ask(
        "between", _("Where do these lines between two questions belong?"), readings, place
    )


def _record(question: _Question, option: re.Pattern[str], context: Context) -> Record:
    lines = [*question.lead, *question.answers, *filter(None, [question.key])]
    place, key_place = banks.at_line(lines[0].number), banks.at_line(lines[-1].number)
    text = " ".join(_QUESTION_LABEL.sub("", line.text) for line in question.lead).strip()
    if not text:
        return Record(place, unusable=_("There is no question above this line."))
    answers: dict[str, str] = {}
    for line in question.answers:
        label, answer = option.findall(line.text)[0]
        if label.upper() in answers:
            return Record(banks.at_line(line.number), unusable=_("Two answers have the same letter."))
        answers[label.upper()] = answer.strip()
    if not question.key:
        return Record(place, unusable=_("The question does not end with a line such as “ANSWER: B”."))
    key = _WORDED_KEY.sub("", _SOLUTION.findall(question.key.text)[0]).strip()
    by_label, by_text, unread = _read_key(key, answers)
    labels = by_label or by_text
    if by_text and by_text != labels:
        message = _(
            "“%(value)s” may be the right answer’s place or its text, and these are different answers."
        )
        return Record(key_place, unusable=message % {"value": shortened(key)})
    if len(labels) > 1:
        return Record(place, unusable=banks.several_right())
    if not labels:
        message = _("“ANSWER:” must be followed by the letter of one of the answers.")
        return Record(key_place, unusable=message)
    notes = [_EXPLANATION.sub("", line.text) for line in question.explanation]
    if unread and _explains(unread, key_place, context):
        notes.insert(0, unread)
    explanation, right = " ".join(notes).strip() or None, list(answers).index(labels[0])
    return Record(
        place, {context.language: QuestionText(text, tuple(answers.values()), explanation, right=right)}
    )


def _explains(after_key: str, place: str, context: Context) -> bool:
    """A sentence after the key's letter does. Fewer words may only repeat the answer, so it asks."""
    if after_key.endswith((".", "!")) and len(after_key.split()) >= 3:
        return True
    readings = {"explanation": capfirst(_("explanation")), "omit": _("Leave them out")}
    asked = _("What are these words after the right answer’s letter?")
    return context.doubts.ask("after-key", asked, readings, remark(place, shortened(after_key))) != "omit"


def _read_key(key: str, answers: dict[str, str]) -> tuple[list[str], list[str], str]:
    """Of "B", "Bern" or "B) Bern": the answers named by its label, those by its text, and words left over."""

    def named(text: str) -> list[str]:
        found = answers_named(text.rstrip("."), [answer.rstrip(".") for answer in answers.values()])
        return [list(answers)[position] for position in found]

    found = _LABEL_WITH_TEXT.fullmatch(key)
    label, text = (found["label"], found["text"] or found["bracketed"]) if found else (key, "")
    if _LETTERS_ALONE.fullmatch(text):  # "A) B)"
        label, text = key, ""
    labels = re.findall(r"\w+", label.upper())
    known = [each for each in labels if each in answers]
    is_label = bool(labels) and known == labels
    if named(key) and not (is_label and _BARE_LABEL.fullmatch(key)):  # "A. Einstein" or "C++" is an answer
        return [], named(key), ""
    if not is_label:
        return known if len(known) > 1 else [], [], ""  # "A und B"
    if not text:  # a letter is the format's own way to name an answer, even among answers that are letters
        return labels, named(key) if labels[0].isdecimal() else [], ""
    # "A (Aare)" may stand for "Die Aare".
    holding = [each for each, answer in answers.items() if set(words(text)) <= set(words(answer))]
    if labels[0] in holding:
        return labels, named(text), ""
    return labels, named(text) or holding, text

"""Aiken: a question, its answers as `A)` or `A.` on a line each, and then `ANSWER: B`.

People type such lists from memory, so other labels are read too, and the last line in their own language.
The text becomes `_lines`, these are cut into `_questions`, what stands between two questions is sorted out,
and each question becomes a `_record`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import takewhile, zip_longest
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
# "A) Bern", "(a) Bern", "A - Bern" or "Option A: Bern", as its label and its text. Then the same with digits.
_OPTION = re.compile(
    rf"{_INDENT}(?:{_OPTION_WORD})?[(\[]?([A-Z])(?:\.?\)|[.\]]|{_SPACE}?[:)]|{_SPACE}[-–=]{_SPACE}|\t)(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBERED_OPTION = re.compile(
    rf"{_INDENT}(?:{_OPTION_WORD})?\(?(\d)(?:\)|{_SPACE}?[.:]{_SPACE})(.*)", re.IGNORECASE | re.MULTILINE
)
_WORDED_KEY = re.compile(rf"^\s*+{_OPTION_WORD}(?=\w\b)", re.IGNORECASE)  # the "Option" of "Option B"
_QUESTION_LABEL = re.compile(  # "Frage 3:" or "Q: "
    r"^(?:(?:question|frage|domanda)\s*+(?:\d++\s*+(?:[:.)]|$)|:)|q:\s)\s*+", re.IGNORECASE
)
_SOLUTION = re.compile(  # "ANSWER: B" or "Die richtige Antwort ist B", as what follows those words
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
_LABEL_WITH_TEXT = re.compile(  # "B) Bern", "B (Bern)" or "B, weil…", but not "B, und auch C"
    r"(?P<label>.{1,30}?)(?: \((?P<bracketed>.+)\)\.?|(?:[.):]| [-–=]|,(?!.*\b[A-H]\b))\s++(?P<text>.+))"
)
_LETTERS_ALONE = re.compile(r"(?:\W*+(?:(?:and|und|et|or|oder|ou) )?[A-Z]\b)++\W*+", re.IGNORECASE)
_BARE_LABEL = re.compile(r"[(\[]?\w[.)\]]*")
# A chat program writes "## Frage 1" and "**Answer:** B".
_MARKDOWN = re.compile(rf"^#{{1,6}} |{_INDENT}\*\*([^*\n]++)\*\*", re.MULTILINE)
_RULE = re.compile(r"[-–—=_*~#]{3,}")
_LETTERED = re.compile(r"\(?[A-Za-z][.)]")
_NEXT_IN_LINE = re.compile(r"(?<=\s)(?=\(?[A-Za-z]\)\s)|(?<=\s\s|.\t)(?=[A-Za-z]\.\s)")
_SENTENCE_ENDS = tuple('.:?!…,;"”»')


class _Kind(Enum):
    TEXT = auto()
    FIRST_ANSWER = auto()
    LATER_ANSWER = auto()
    EXPLANATION = auto()
    KEY = auto()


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
    is_numbered = not {"A", "B"} <= _letters(text) and _NUMBERED_OPTION.search(text)
    option = _NUMBERED_OPTION if is_numbered else _OPTION
    questions = _sorted_out(_questions(_lines(text), option), context)
    reading = banks.collected((_record(each, option, context) for each in questions), context)
    # The first "Lösung:" hints at the questions' language.
    key = _SOLUTION.search(text)
    for language, key_words in _KEY_WORDS.items():
        if key and re.match(rf"\W*{_ARTICLE}(?:{key_words})\b", key[0], re.IGNORECASE):
            reading.likely_language = language
    return reading


def _lines(text: str) -> list[_Line]:
    """Those with text. A rule such as "-----" is a gap."""
    lines: list[_Line] = []
    grid: list[_Line] = []  # lettered lines, of which the first seems to hold several answers
    last = -1
    for number, typed in enumerate(map(str.strip, text.split("\n")), 1):
        if not typed or _RULE.fullmatch(typed):
            continue
        line, last = _Line(number, typed, follows_gap=last < number - 1), number
        if _LETTERED.match(typed) and (grid or _NEXT_IN_LINE.search(typed)):
            grid.append(line)
        else:
            lines += [*_answers_apart(grid), line]
            grid = []
    return lines + _answers_apart(grid)


def _answers_apart(grid: list[_Line]) -> list[_Line]:
    """Gives "A) Uri  B) Zug" over "C) Bern  D) Genf" a line each, if that yields each letter once."""
    answers: dict[str, _Line] = {}
    for line in grid:
        for piece in _NEXT_IN_LINE.split(line.text, maxsplit=len(ascii_uppercase)):
            letter = piece.lstrip("(")[:1].upper()
            if letter in answers or piece.rfind("(") > piece.rfind(")"):  # "Sonne (Vitamin D) und Luft"
                return grid
            answers[letter] = replace(line, text=piece.strip())
    letters = "".join(sorted(answers))
    return [answers[letter] for letter in letters] if ascii_uppercase.startswith(letters) else grid


def _questions(lines: list[_Line], option: re.Pattern[str]) -> Iterator[_Question]:
    """Cuts the file after each key. A question's lead is all the text since the one before."""
    kinds, question = [_kind(line.text, option) for line in lines], _Question()
    for line, kind, next_kind in zip_longest(lines, kinds, kinds[1:]):
        if kind == _Kind.KEY:
            question.key = line
            yield question
            question = _Question()
        elif not question.answers:
            # "A. Einstein lived in which city?" only looks like a first answer: the real one follows it.
            is_answer = kind == _Kind.FIRST_ANSWER and next_kind != _Kind.FIRST_ANSWER
            (question.answers if is_answer else question.lead).append(line)
        elif kind == _Kind.EXPLANATION:
            question.explanation.append(line)
        elif kind == _Kind.TEXT:  # the key is missing
            yield question
            question = _Question(lead=[line])
        else:
            question.answers.append(line)
    if question.lead or question.answers:
        yield question


def _kind(line: str, option: re.Pattern[str]) -> _Kind:
    if _SOLUTION.match(line):
        return _Kind.KEY
    if found := option.match(line):
        return _Kind.FIRST_ANSWER if found[1] in "Aa1" else _Kind.LATER_ANSWER
    return _Kind.EXPLANATION if _EXPLANATION.match(line) else _Kind.TEXT


def _sorted_out(questions: Iterator[_Question], context: Context) -> Iterator[_Question]:
    """Each question with only its own lines. A heading comes as one without answers, to be listed."""
    above = None
    for question in questions:
        headings = _share_out_lead(above, question, context)
        yield from filter(None, [above, *headings])
        above = question
    if above and (above.lead or above.answers or above.key):
        yield above


def _share_out_lead(above: _Question | None, question: _Question, context: Context) -> list[_Question]:
    """Takes out of a lead what explains the question above, and returns its headings.

    ANSWER: B
    Erklärung: Sie fliesst durch Bern.      a paragraph, which explains the one above

    Teil 2                                  a paragraph that is a heading

    Das ist schwer.                         touching the question: we ask whose it is
    2. Wo liegt Sitten?                     the question's own
    """
    paragraphs, question.lead, headings = _paragraphs(question.lead), [], []
    is_the_end = not question.answers and not question.key  # the text below the last question
    last = paragraphs.pop() if paragraphs and not is_the_end else []
    start = _start_of_question(last) if last else 0
    touching, own = last[:start], last[start:]
    for lines in paragraphs:
        if above and _EXPLANATION.match(lines[0].text):
            above.explanation += lines
        elif _is_heading(lines, context, is_the_end=is_the_end):
            headings.append(_Question(lines))
        else:
            _place_stray_lines(lines, above, question, context)
    if above and touching:
        count = _count_explaining(touching)
        above.explanation += touching[:count]
        del touching[:count]
    if touching:
        _place_stray_lines(touching, above, question, context)
    question.lead += own
    return headings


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
        if numbered:
            return numbered[0] if len(numbered) == 1 else 0  # several are statements within it
        may_be_a_title = len(lines[0].text.split()) <= 4 and not lines[0].text.endswith(_SENTENCE_ENDS)
        return 1 if may_be_a_title and len(lines) > 1 and lines[1].text[0].isupper() else 0
    for position, line in enumerate(lines):
        asks = line.text.endswith(("?", ":")) or _QUESTION_LABEL.match(line.text)
        if asks and not _EXPLANATION.match(line.text):
            return position
    return len(lines) - 1


def _is_numbered(line: str) -> bool:
    number = NUMBERED.match(line)
    return bool((number and (number["sign"] or number["word"])) or _QUESTION_LABEL.match(line))


def _count_explaining(lines: list[_Line]) -> int:
    """Of the lines that touch the question below, a label such as "Erklärung:" speaks only for its own."""
    labelled = list(takewhile(lambda line: _EXPLANATION.match(line.text), lines))
    if not labelled or lines[0].follows_gap:  # "Hinweis:" may as well open the question below
        return 0
    has_text_on_next_line = _EXPLANATION.fullmatch(labelled[-1].text)
    return len(labelled) + 1 if has_text_on_next_line else len(labelled)


def _is_heading(paragraph: list[_Line], context: Context, *, is_the_end: bool) -> bool:
    """A line that is no sentence, or the closing words of a file that has no notes between its questions."""
    if not paragraph[0].follows_gap:
        return False
    if is_the_end and "between" not in context.doubts.asked:
        return True
    text = paragraph[0].text
    return len(paragraph) == 1 and not text.endswith(_SENTENCE_ENDS) and not _QUESTION_LABEL.match(text)


def _place_stray_lines(
    lines: list[_Line], above: _Question | None, below: _Question, context: Context
) -> None:
    """Gives them to one of the two questions or to neither, as the editor says."""
    readings = {"below": _("They begin the question below"), "omit": _("Leave them out")}
    place = remark(banks.at_line(lines[0].number), shortened(lines[0].text))
    if _QUESTION_LABEL.fullmatch(lines[0].text):
        whose = "below"
    elif above:
        asked = _("Where do these lines between two questions belong?")
        readings = {"above": _("They explain the question above"), **readings}
        whose = context.doubts.ask("between", asked, readings, place)
    else:
        asked = _("Where do these lines above the first question belong?")
        whose = context.doubts.ask("top", asked, readings, place)
    if whose == "below":
        below.lead += lines
    elif whose == "above" and above:
        above.explanation += lines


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

    if key[1:2] == " " and named(key[2:]) == [key[0]]:  # "B Bern"
        return [key[0]], named(key), ""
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

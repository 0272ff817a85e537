"""Aiken: a question, its answers as `A)` or `A.` on a line each, and then `ANSWER: B`.

People type such lists from memory, so other labels are read too, and the last line in their own language.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from . import banks
from .names import answers_named, words
from .records import Context, QuestionText, Reading, Record
from .remarks import remark, shortened

_SPACE = r"[^\S\n]"
_ARTICLE = "(?:the |die |la )?"
_KEY_WORDS = {
    "en": r"(?:correct |right )?(?:answer|option)|correct|right|key|solution|ans",
    "de": r"(?:richtige |korrekte )?(?:antwort|l(?:ö|oe?)sung)|richtig|korrekt",
    "fr": r"(?:bonne )?r[ée]ponse(?: correcte| juste| exacte)?|corrig[ée]|juste",
    "it": r"risposta(?: corretta| giusta| esatta)?|soluzione|corretta|giusta|esatta",
}
_OPTION_WORDS = "option|answer|choice|antwort|auswahl|r[ée]ponse|choix|proposition|risposta|opzione|scelta"
_OPTION_WORD = rf"(?:{_OPTION_WORDS}){_SPACE}++"
OPTION = re.compile(
    rf"^{_SPACE}*+(?:{_OPTION_WORD})?[(\[]?([A-Z])(?:\.?\)|[.\]]|{_SPACE}?[:)]|{_SPACE}[-–=]{_SPACE}|\t)(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBERED_OPTION = re.compile(
    rf"^{_SPACE}*+(?:{_OPTION_WORD})?\(?(\d)(?:\)|{_SPACE}?[.:]{_SPACE})(.*)", re.IGNORECASE | re.MULTILINE
)
_WORDED_KEY = re.compile(rf"^\s*+{_OPTION_WORD}(?=\w\b)", re.IGNORECASE)  # the "Option" of "Option B"
_QUESTION_LABEL = re.compile(r"^(?:question|frage|domanda)\s*+(?:\d++\s*+(?:[:.)]|$)|:)\s*+", re.IGNORECASE)
SOLUTION = re.compile(
    rf"^{_SPACE}*+{_ARTICLE}(?:{'|'.join(_KEY_WORDS.values())})"
    rf"(?:{_SPACE}*+[:=]|(?: ist| is| est| è| [-–])?(?={_SPACE}++[A-Z][.)]?{_SPACE}*+$))(.*)",
    re.IGNORECASE | re.MULTILINE,
)
EXPLANATION = re.compile(
    r"^(?:feedback|explanation|reason|rationale|comment|note|info|background"
    r"|erklärung|begründung|erläuterung|kommentar|hinweis|anmerkung|bemerkung|hintergrund"
    r"|explication|justification|commentaire|remarque|spiegazione|motivazione|commento|nota)\s*+:\s*+",
    re.IGNORECASE,
)
_LABEL_WITH_TEXT = re.compile(
    r"(?P<label>.{1,30}?)(?:(?:[.):]| [-–=])\s++(?P<text>.+)| \((?P<bracketed>.+)\)\.?)"
)
_LETTERS_ALONE = re.compile(r"(?:\W*+(?:(?:and|und|et|or|oder|ou) )?[A-Z]\b)++\W*+", re.IGNORECASE)
_BARE_LABEL = re.compile(r"[(\[]?\w[.)\]]*")
# A question as the kinds of its lines: Text, the first answer (1), a later one (2), Explanation and Key.
# "A. Einstein lived in which city?" only looks like a first answer: the real one follows it.
_QUESTION = re.compile(r"(?=.)(?P<lead>(?:[TE2]|1(?=1))*+)(?P<answers>[12E]*+)(?P<key>K?)")
SENTENCE_ENDS = tuple('.:?!…,;"”»')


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
    if SOLUTION.search(text):
        return bool(OPTION.search(text) or _NUMBERED_OPTION.search(text))
    return "{" not in text and {"A", "B", "C"} <= _letters(text)  # so that its owner hears what is missing


def _letters(text: str) -> set[str]:
    return {option[1].upper() for option in OPTION.finditer(text)}


def read(text: str, context: Context) -> Reading:
    banks.check_size(text)
    # Beside lettered answers, numbers belong to questions, or to statements within them.
    option = OPTION if {"A", "B"} <= _letters(text) or not _NUMBERED_OPTION.search(text) else _NUMBERED_OPTION
    questions = _with_own_leads(_questions(text, option), context)
    reading = banks.collected((_record(each, option, context.language) for each in questions), context)
    # The first "Lösung:" hints at the questions' language. The format's own "ANSWER:" does not.
    key = SOLUTION.search(text)
    for language in ("de", "fr", "it"):
        if key and re.match(rf"\s*{_ARTICLE}(?:{_KEY_WORDS[language]})\b", key[0], re.IGNORECASE):
            reading.likely_language = language
    return reading


def _questions(text: str, option: re.Pattern[str]) -> Iterator[_Question]:
    """Cuts the file after each key. A question's lead is all the text since the one before."""
    lines: list[_Line] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line:
            lines.append(_Line(number, line, follows_gap=not lines or lines[-1].number < number - 1))
    kinds = "".join(_kind(line.text, option) for line in lines)
    for found in _QUESTION.finditer(kinds):
        question = _Question(lead=lines[found.start() : found.end("lead")])
        question.key = lines[found.start("key")] if found["key"] else None
        for position in range(*found.span("answers")):
            (question.explanation if kinds[position] == "E" else question.answers).append(lines[position])
        yield question


def _kind(line: str, option: re.Pattern[str]) -> str:
    if SOLUTION.match(line):
        return "K"
    if found := option.match(line):
        return "1" if found[1] in "Aa1" else "2"
    return "E" if EXPLANATION.match(line) else "T"


def _with_own_leads(questions: Iterator[_Question], context: Context) -> Iterator[_Question]:
    """Takes out of each lead what is not its question: the explanation of the one above, and headings."""
    above = _Question()
    for question in questions:
        paragraphs: list[list[_Line]] = []
        for line in question.lead:
            if line.follows_gap or not paragraphs:
                paragraphs.append([])
            paragraphs[-1].append(line)
        own = paragraphs.pop() if paragraphs and (question.answers or question.key) else []
        question.lead, headings = [], []
        for paragraph in paragraphs:
            first = paragraph[0]
            is_bare = len(paragraph) == 1 and not first.text.endswith(SENTENCE_ENDS)
            is_heading = is_bare and not question.lead and not _QUESTION_LABEL.match(first.text)
            if above.key and EXPLANATION.match(first.text):
                above.explanation += paragraph
            elif is_heading or not first.follows_gap:
                headings.append(_Question(paragraph))  # is listed as skipped
            else:
                question.lead += paragraph
        if own and above.key and (not own[0].follows_gap or EXPLANATION.match(own[0].text)):
            own = _without_note(own, above, context)
        question.lead += own
        yield from (each for each in (above, *headings) if each != _Question())
        above = question
    if above != _Question():
        yield above


def _without_note(lines: list[_Line], above: _Question, context: Context) -> list[_Line]:
    """The question in a paragraph that may begin with a note on the question above."""
    start = len(lines) - 1
    for position, line in enumerate(lines):
        asks = line.text.endswith(("?", ":")) or _QUESTION_LABEL.match(line.text)
        if asks and not EXPLANATION.match(line.text):
            start = position
            break
    doubtful = lines[:start]
    while doubtful and not doubtful[0].follows_gap and EXPLANATION.match(doubtful[0].text):
        above.explanation.append(doubtful.pop(0))
    if not doubtful:
        return lines[start:]
    readings = {
        "above": _("They explain the question above"),
        "below": _("They begin the question below"),
        "omit": _("Leave them out"),
    }
    place = remark(banks.at_line(doubtful[0].number), shortened(doubtful[0].text))
    asked = _("Where do these lines between two questions belong?")
    reading = context.doubts.ask("between", asked, readings, place)
    if reading == "above":
        above.explanation += doubtful
    return doubtful + lines[start:] if reading == "below" else lines[start:]


def _record(question: _Question, option: re.Pattern[str], language: str) -> Record:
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
    key = _WORDED_KEY.sub("", SOLUTION.findall(question.key.text)[0]).strip()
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
    explanation = " ".join(EXPLANATION.sub("", line.text) for line in question.explanation).strip() or None
    whole = QuestionText(text, tuple(answers.values()), explanation, right=list(answers).index(labels[0]))
    record = Record(place, {language: whole})
    if unread:
        message = _("“%(text)s” follows the right answer’s letter, and is left out.")
        record.remarks.append(remark(key_place, message, text=shortened(unread)))
    return record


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

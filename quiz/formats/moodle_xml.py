"""Moodle XML: a `<quiz>` of `<question>` elements."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from django.utils.translation import gettext as _

from . import banks
from .decoding import entities_declared, too_much_text
from .markup import Plain, plain
from .names import category_from_path
from .records import Context, Mistakes, Reading, Record

ROOT = re.compile(r"<(?:!DOCTYPE\s+)?quiz[\s>/\[]")
DOCUMENT = re.compile(r"\s*+<(?:\?xml|!doctype|html|table)\b", re.IGNORECASE)
CHOICE_TYPES = {"multichoice", "multichoiceset", "oumultiresponse"}


def recognises(text: str) -> bool:
    """Claims any XML or HTML document, so that its owner hears what it is not."""
    return bool(DOCUMENT.match(text) or (text.lstrip().startswith("<") and ROOT.search(text)))


def read(text: str, context: Context) -> Reading:
    if not ROOT.search(text):
        raise Mistakes(
            _("This is XML or HTML, but not Moodle XML. Save the questions as Moodle XML, GIFT, XLSX or CSV.")
        )
    banks.check_size(text)
    try:
        quiz = fromstring(text.lstrip())
    except DefusedXmlException:
        raise entities_declared() from None
    except ParseError as error:
        empty_lines = text.count("\n") - text.lstrip().count("\n")
        message = _("The XML is broken at line %(number)d. Mend it there, or export the file again.")
        raise Mistakes(message % {"number": error.position[0] + empty_lines}) from None
    return banks.collected(_records(quiz, context), context)


def _records(quiz: Element, context: Context) -> Iterator[Record]:
    category, number = None, 0
    for element in quiz.iter("question"):
        if element.get("type") == "category":
            category = category_from_path(element.findtext("category/text", ""))
        else:
            number += 1
            yield replace(_record(banks.at_question(number), element, context), category=category)


def _record(place: str, element: Element, context: Context) -> Record:
    if element.get("type") not in CHOICE_TYPES:
        return Record(place, unusable=banks.other_type())
    if element.findtext("image", "").strip():  # as Moodle 1.9 wrote it
        return Record(place, unusable=banks.needs_picture())
    wording = element.find("questiontext")
    syntax = "moodle" if wording is None else wording.get("format", "moodle")
    answers = [(_text(answer, syntax), _credit(answer)) for answer in element.iterfind("answer")]
    takes_several = element.findtext("single", "").strip().lower() in {"false", "0"}
    if takes_several and sum(credit > 0 for _answer, credit in answers) > 1:
        return Record(place, unusable=banks.several_right())
    explanation = _text(element.find("generalfeedback"), syntax)
    record = banks.choice(place, context, _text(wording, syntax), answers, explanation)
    if any(_text(answer.find("feedback"), syntax).text for answer in element.findall("answer")):
        banks.note_feedback(record)
    return record


def _credit(answer: Element) -> float:
    try:
        return float(answer.get("fraction", "0").replace(",", ".").rstrip("%")) / 100
    except ValueError:
        return 0


def _text(parent: Element | None, default_syntax: str) -> Plain:
    text = None if parent is None else parent.find("text")
    if parent is None or text is None:
        return Plain("")
    if not len(text):
        return plain(text.text or "", parent.get("format", default_syntax))
    try:  # a typed file may have its HTML as elements, outside CDATA
        return plain(tostring(text, encoding="unicode", method="html").rpartition("</text>")[0], "html")
    except RecursionError:
        raise too_much_text() from None

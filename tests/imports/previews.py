"""Previews a file without a database, and makes files to preview."""

from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import Workbook

from quiz import formats
from quiz.formats.choices import Survey, TableChoices
from quiz.formats.doubts import Doubts
from quiz.formats.records import Context, Mistakes
from quiz.importing import planning
from quiz.importing.plans import Target
from quiz.importing.storing import wordings_of
from quiz.packs.content import QuestionContent, Wording
from quiz.packs.draft import Draft, DraftQuestion

FILES = Path(__file__).with_name("files")
SITE = {"de": "Deutsch", "fr": "Français", "it": "Italiano", "en": "English"}
NEW = Draft("own", {}, "", {})


def plan(data, language="", *, draft=NEW, start=1, replace=False, encoding="", read=(), **choices):
    data = data.encode() if isinstance(data, str) else data
    # A text such as "Q?" tells no language. Tests of that question pass `read={"language": ""}`.
    table, doubts = TableChoices(**choices), Doubts({"language": "de", **dict(read)})
    context = Context(
        SITE, language, wordings_of(draft), encoding=encoding, table=table, survey=Survey(doubts=doubts)
    )
    return planning.plan(formats.read(data, context), Target(draft, replace, language, start=start))


def refusal(data, *arguments, **options):
    with pytest.raises(Mistakes) as caught:
        plan(data, *arguments, **options)
    return caught.value


def mistakes(data, *arguments, **options):
    return refusal(data, *arguments, **options).messages


def asked(data, *arguments, **options):
    """The readings between which the editor must choose, by the name of their doubt."""
    doubts = refusal(data, *arguments, **options).survey.doubts
    return {doubt.name: list(doubt.readings) for doubt in doubts.open}


def sample(name):
    return (FILES / name).read_bytes()


def right_answers(plan):
    """By card and language."""
    return {
        card: {code: text.answers["ABC".index(entry.correct)] for code, text in entry.translations.items()}
        for card, entry in plan.result.lettered().entries.items()
    }


def rights(plan):
    """In card order, in each card's first language."""
    return [next(iter(answers.values())) for answers in right_answers(plan).values()]


def texts(plan):
    return [next(iter(entry.translations.values())) for entry in plan.result.lettered().entries.values()]


def with_both_separators(pack):
    text = Wording("Erst hier; dann, wo?", ("1,5", "eins; zwei", "drei"), "Darum; nur darum.")
    content = QuestionContent("hearts-8", "", "B", dict.fromkeys(SITE, text))
    return pack.with_entries({"hearts-8": DraftQuestion.from_letters(content, "de", "separators")})


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(**sheets):
    return saved(workbook(**sheets))

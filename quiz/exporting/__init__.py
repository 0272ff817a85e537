"""A draft as a file. Whatever is written here can be imported again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ..editorial import question_pictures
from ..packs.draft import Draft
from . import tables, translator
from .csv_file import csv_file
from .json_file import json_file
from .workbook import workbook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Format(TextChoices):
    XLSX = "xlsx", gettext_lazy("Spreadsheet (XLSX)")
    CSV = "csv", gettext_lazy("CSV with commas")
    CSV_SEMICOLON = "csv-semicolon", gettext_lazy("CSV with semicolons, for Excel with Swiss settings")
    JSON = "json", gettext_lazy("JSON, to move the pack to another site")
    TRANSLATOR = "translator", gettext_lazy("Translator’s sheet (XLSX)")
    TEMPLATE = "template", gettext_lazy("Empty template (XLSX)")


class CannotExport(Exception):
    """Its text tells an editor why."""


@dataclass(frozen=True)
class File:
    name: str
    media_type: str
    data: bytes


def export(
    draft: Draft,
    format: str,
    language: str = "",
    site_languages: Iterable[str] = (),
    borrowed: Sequence[str] = (),
) -> File:
    """The draft as a file. `language` is the only one to write, or the one to fill a sheet in with.

    Without it, a translator's sheet holds all of `site_languages`, and all that the draft has.
    `borrowed` is the pack's, and goes into JSON alone.
    """
    name = "-".join(filter(None, [draft.slug, language]))
    match Format(format):
        case Format.TEMPLATE:
            return template(language or draft.source_language)
        case Format.TRANSLATOR:
            languages = [language] if language else [*site_languages, *sorted(draft.languages)]
            return File(f"{name}-translator.xlsx", XLSX, workbook(_for_translator(draft, languages)))
        case Format.JSON:
            pictures = question_pictures.contents(draft.pictures)
            data = json_file(draft, pictures, borrowed, _held(draft, language))
            return File(f"{name}.json", "application/json", data)
        case Format.XLSX:
            return File(f"{name}.xlsx", XLSX, workbook(tables.questions(draft, _held(draft, language))))
        case Format.CSV | Format.CSV_SEMICOLON:
            separator = "," if format == Format.CSV else ";"
            data = csv_file(tables.questions(draft, _held(draft, language)), separator)
            return File(f"{name}.csv", "text/csv; charset=utf-8", data)


def template(language: str) -> File:
    return File(f"template-{language}.xlsx", XLSX, workbook(tables.template(language)))


def _for_translator(draft: Draft, languages: list[str]) -> tables.ExportTable:
    targets = [code for code in dict.fromkeys(languages) if code != draft.source_language]
    if not targets:
        raise CannotExport(_("A translator’s sheet needs a language other than the source language."))
    return translator.sheet(draft, targets)


def _held(draft: Draft, language: str) -> str:
    if language and language not in draft.languages:
        message = _("The pack has no text in this language yet. Export a translator’s sheet to write some.")
        raise CannotExport(message)
    return language

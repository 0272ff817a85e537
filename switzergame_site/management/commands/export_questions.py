from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import translation

from quiz import exporting
from quiz.editorial import drafts
from quiz.exporting import Format
from quiz.models import Language

from ...database import preparing
from ..arguments import find_language, find_pack, write_file


class Command(BaseCommand):
    help = "Writes a pack's draft as a file that can be imported again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--pack", required=True, metavar="SLUG", help="its short name, such as classic")
        parser.add_argument(
            "--format", type=str.lower, choices=Format.values, help="default: by the file's ending, or json"
        )
        parser.add_argument("--language", default="", help="only this one, or the one to translate into")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")

    @translation.override("en")
    def handle(
        self, *, pack: str, format: str | None, language: str, output: Path | None, **options: Any
    ) -> None:
        ending = Path(output or "").suffix.lower().removeprefix(".")
        format = format or (ending if ending in Format.values else Format.JSON)
        preparing.prepare()
        found = find_pack(pack)
        draft, site_languages = drafts.read(found), Language.objects.values_list("code", flat=True)
        try:
            file = exporting.export(draft, format, find_language(language), site_languages, found.borrowed)
        except exporting.CannotExport as refusal:
            raise CommandError(refusal) from refusal
        if output:
            write_file(output, file.data)
            self.stdout.write(f"Wrote the draft of {pack} as {format} to {output}.")
        else:
            self.print(file)

    def print(self, file: exporting.File) -> None:
        """Writes the file as bytes where possible, so that the console's encoding changes nothing."""
        stream = getattr(self.stdout, "buffer", None)
        if file.media_type == exporting.XLSX and (stream is None or self.stdout.isatty()):
            raise CommandError(f"A workbook cannot be shown here. Add --output {file.name}.")
        if stream is None:
            self.stdout.write(file.data.decode(), ending="")
        else:
            stream.write(file.data)

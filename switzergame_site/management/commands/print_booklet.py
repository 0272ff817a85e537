from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from quiz.models import Language
from quiz.printing.booklet import booklet
from quiz.printing.typography import Unprintable

from ...database import preparing
from ..arguments import find_language, find_pack, write_file


class Command(BaseCommand):
    help = "Writes a release as a PDF booklet, with the answers at the back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--pack", required=True, metavar="SLUG", help="its short name, such as classic")
        parser.add_argument("--language", metavar="CODE", help="default: the pack's source language")
        parser.add_argument("--release", type=int, metavar="NUMBER", help="default: the latest")
        parser.add_argument("--output", required=True, type=Path, metavar="FILE")

    def handle(
        self, *, pack: str, language: str | None, release: int | None, output: Path, **options: Any
    ) -> None:
        preparing.prepare()
        published = find_pack(pack).releases.defer("data").order_by("number")
        releases = {each.number: each for each in published}
        if not releases:
            raise CommandError(f"The pack {pack!r} has no release yet. Publish it first.")
        chosen = releases.get(max(releases) if release is None else release)
        if chosen is None:
            known = ", ".join(map(str, releases))
            raise CommandError(f"There is no release {release}. The releases are: {known}.")
        language = find_language(language or chosen.content.source_language)
        try:
            write_file(output, booklet(chosen, Language.objects.get(code=language)))
        except Unprintable as refusal:
            raise CommandError(str(refusal)) from None
        self.stdout.write(f"Wrote release {chosen.number} of {pack} ({language}) to {output}.")

"""Matches files to cards. It writes nothing, and a file that cannot be used stops no other."""

from collections import defaultdict
from pathlib import PurePosixPath

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.utils.translation import gettext as _

from ...cards import DECK, Card
from ...editorial import pictures
from ...editorial.motifs import MAX_NAME, MotifChange, MotifPicture
from ...formats.decoding import tidy
from ...formats.names import Languages, why_no_card
from ...formats.records import MAX_BYTES
from ...live import snapshot
from ...models import Motif
from . import sheet
from .file_names import read_name
from .files import GivenFile, Unusable
from .plans import MotifPlan

MAX_SHEETS = 10


def plan(files: list[GivenFile], language: str) -> MotifPlan:
    """`language` is that of the names in the files' names. Slow: call it outside any transaction."""
    files = sorted(files, key=lambda file: file.path)
    sheets = [file for file in files if file.suffix in sheet.SUFFIXES]
    if len(sheets) > MAX_SHEETS:
        raise Unusable(_("These are more than %(limit)d sheets.") % {"limit": MAX_SHEETS})
    planner = _Planner(language)
    planner.add_pictures([file for file in files if file.suffix not in sheet.SUFFIXES])
    for file in sheets:  # last, so that a sheet's name wins over a file's
        planner.add_sheet(file)
    return planner.finish()


class _Planner:
    def __init__(self, language: str) -> None:
        self.language = language
        self.site = snapshot.current()
        self.plan = MotifPlan()
        self.changes = {card: MotifChange(card.code) for card in DECK}

    def add_pictures(self, files: list[GivenFile]) -> None:
        by_card: dict[Card, list[tuple[GivenFile, str]]] = defaultdict(list)
        for file in files:
            named = read_name(file.path, self.site.motif_vocabulary)
            if len(named.cards) == 1:
                by_card[named.cards[0]].append((file, named.motif))
            else:
                quoted = PurePosixPath(file.path).stem[: sheet.MAX_QUOTED]
                self._leave_out(file, why_no_card(quoted, named.cards))
        for card, candidates in by_card.items():
            self._add_picture(card, candidates)

    def _add_picture(self, card: Card, candidates: list[tuple[GivenFile, str]]) -> None:
        """Only its content makes a file a picture: a phone's photo may come with a film of the same name."""
        found = []
        for file, motif in candidates:
            try:
                picture = MotifPicture.of(ContentFile(file.read(pictures.MAX_MEGABYTES)))
                found.append((file, motif, picture))
            except Unusable as problem:
                self._leave_out(file, str(problem))
            except ValidationError as problem:
                self._leave_out(file, problem.messages[0])
        for file, motif, picture in found:
            if len(found) > 1:
                message = _("Several files are named for %(card)s. Keep one of them.")
                self._leave_out(file, message % {"card": card.name})
            else:
                self.changes[card].picture = picture
                self.plan.file_names[card.code] = _printable(file.path)
                self._add_name(card, self.language, motif, file)

    def add_sheet(self, file: GivenFile) -> None:
        languages = Languages({code: each.name for code, each in self.site.languages.items()})
        found = sheet.NamesSheet(languages, self.language)
        try:
            found.read(file.read(MAX_BYTES // 1024**2))
        except Unusable as problem:
            self._leave_out(file, str(problem))
            return
        for cause in found.problems:
            self._leave_out(file, cause)
        for (card, language), name in found.names.items():
            self._add_name(card, language, name, file)

    def _add_name(self, card: Card, language: str, name: str, file: GivenFile) -> None:
        name = _printable(name)
        if len(name) > MAX_NAME:
            message = _("The name for %(card)s is longer than %(limit)d characters.")
            self._leave_out(file, message % {"card": card.name, "limit": MAX_NAME})
        elif name:
            self.changes[card].names[language] = name

    def _leave_out(self, file: GivenFile, cause: str) -> None:
        self.plan.left_out.append(_printable(f"{file.path}: {cause}"))

    def finish(self) -> MotifPlan:
        """Keeps of each change only what is new."""
        stored = Motif.objects.defer("picture", "thumbnail").in_bulk()
        for change in self.changes.values():
            is_given, motif = bool(change.names or change.picture), stored.get(change.card) or Motif()
            change.names = {
                code: name for code, name in change.names.items() if motif.names.get(code) != name
            }
            if change.picture and pictures.digest_of(change.picture.large) == motif.picture_hash:
                change.picture = None
            if change.names or change.picture:
                self.plan.changes.append(change)
            elif is_given:
                self.plan.unchanged += 1
        return self.plan


def _printable(text: str) -> str:
    return tidy(text).replace("\n", " ")

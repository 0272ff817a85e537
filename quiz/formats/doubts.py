"""How an import asks. Where two readings of a file fit, nothing is imported until the editor chooses."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from .remarks import remark


@dataclass
class Doubt:
    name: str  # as in `--read tags=plain`
    question: str
    readings: dict[str, str]  # those that fit, as value and label
    answer: str  # empty until the editor has chosen one of them
    places: list[str] = field(default_factory=list)  # remarks that show where it arises


@dataclass
class Doubts:
    answers: Mapping[str, str] = field(default_factory=dict)  # the editor's, by the doubt's name
    asked: dict[str, Doubt] = field(default_factory=dict)

    def ask(self, name: str, question: str, readings: Mapping[str, str], place: str = "") -> str:
        """The reading to go on with. One answer holds for all places that ask the same.

        Without an answer this is the first reading, so that the file's other doubts come up at the same time.
        """
        while name in self.asked and self.asked[name].readings != readings:
            name += "-b"  # that answer may not fit here
        if name not in self.asked:
            answer = self.answers.get(name, "")
            self.asked[name] = Doubt(name, question, dict(readings), answer if answer in readings else "")
        doubt = self.asked[name]
        if place:
            doubt.places.append(place)
        return doubt.answer or next(iter(doubt.readings))

    def skips(self, name: str, question: str, reason: str, *, place: str) -> bool:
        """Asks whether the questions that have something odd about them are taken or skipped."""
        readings = {"take": _("Import these questions"), "skip": _("Skip these questions")}
        return self.ask(name, question, readings, remark(place, reason)) == "skip"

    @property
    def open(self) -> list[Doubt]:
        return [doubt for doubt in self.asked.values() if not doubt.answer]

"""Accounts for every row of a table and every question of a bank, so that none is lost unnoticed.

A table lists its rows before it reads any, and a text format lists its records. Whoever decides on one
enters its fate. `importing.planning` refuses the file if one is left without.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum

from django.utils.translation import gettext_lazy as _

from .remarks import remark


class Fate(Enum):
    TAKEN = _("taken")
    SKIPPED = _("skipped")
    OLDER = _("older than the draft")
    LEFT_OVER = _("left over")
    BEFORE_START = _("before the first to take")
    UNFILLED = _("not filled in")
    HEADER = _("header or title")


@dataclass
class Ledger:
    places: list[str] = field(default_factory=list)  # such as "row 4" or "question 12"
    counts_rows: bool = False  # else it counts questions
    fates: dict[str, Fate] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)  # each such place, with its reason

    def enter(self, fate: Fate, places: Iterable[str]) -> None:
        self.fates.update(dict.fromkeys(places, fate))

    def skip(self, places: Sequence[str], reason: str, **values: object) -> None:
        self.skipped += [remark(place, reason, **values) for place in places]
        self.enter(Fate.SKIPPED, places)

    def unaccounted(self) -> list[str]:
        return [place for place in self.places if place not in self.fates]

    def counts(self) -> dict[Fate, int]:
        """How many places have each fate that occurs."""
        counted = Counter(self.fates.get(place) for place in self.places)
        return {fate: counted[fate] for fate in Fate if counted[fate]}

"""What uses a question up: an answer, once for each time that its card was drawn.

`questionsShown` in game/static/game/stores/log.js is the browser's port.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..engine import Happening
from ..models import Entry, Table
from ..serialization import Document
from . import queries


class Shown(NamedTuple):
    """The questions of a log up to some version, each as pack/card. It is never changed."""

    version: int
    used_up: Counter[str]
    unanswered: frozenset[str] = frozenset()  # an undo can return to these
    open_question: str = ""

    @classmethod
    def before(cls, table: Table) -> "Shown":
        """Before the table's first entry."""
        return cls(-1, +Counter(table.shown_earlier))  # the plus drops those with a count of 0

    @property
    def times(self) -> Counter[str]:
        """How often each question came up. The open one counts for as long as it is open."""
        if self.open_question in self.unanswered:
            return self.used_up + Counter([self.open_question])
        return self.used_up

    def up_to(self, entry: Entry) -> "Shown":
        """With this entry, and any before it that are still missing. Only those are read."""
        shown = self
        if self.version < entry.version - 1:
            missing = queries.around_questions(entry.table, after=self.version, before=entry.version)
            for version, question, events in missing:
                shown = shown._after(version, question, events)
        if shown.version < entry.version:
            shown = shown._after(entry.version, entry.question, entry.events)
        return shown

    def _after(self, version: int, question: str, events: Sequence[Document]) -> "Shown":
        used_up, unanswered = self.used_up, self.unanswered
        if question and events[-1]["type"] == Happening.DREW:
            unanswered |= {question}
        elif self.open_question in unanswered and events[0]["type"] == Happening.ANSWERED:
            used_up = used_up.copy()
            used_up[self.open_question] += 1
            unanswered -= {self.open_question}
        return Shown(version, used_up, unanswered, question)


def times_shown(entry: Entry) -> Counter[str]:
    """How often each question came up at a stored table, up to this entry."""
    return Shown.before(entry.table).up_to(entry).times

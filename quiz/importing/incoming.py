"""A record on its way into a question that may have changed since its file was made.

For each part, be it a text, the category, the picture or a description, three versions meet: the file's,
the draft's `now`, and the draft's `then`, when the file was made. `past` finds that one.

    then == now     nobody has touched it since, so the file's is written
    then != now     the file is older, so the draft keeps its own, unless the editor ticks the row

Of whole questions, `entry` is the one being written and `before` the same as the record found it. `exported`
is the one that the record's version names. `at_export` is that too, or else the latest that had its words.
"""

from dataclasses import dataclass

from ..formats.records import Record
from ..packs.draft import DraftQuestion
from .past import Past
from .plans import EVERY_ROW, OlderRow, Plan, Target


@dataclass
class Incoming:
    record: Record
    plan: Plan
    target: Target
    past: Past
    confirms_translations: bool  # those that were current stay so under a changed source
    is_brought_back: bool = False  # its question was removed since, and the editor has ticked it

    @property
    def exported(self) -> DraftQuestion | None:
        """The question as it was exported, if the record has a version and that is of this pack."""
        return self.past.exported(self.record.version)

    def gives_way(self, key: str, in_file: str, in_draft: str, place: str = "") -> bool:
        """Lists a part that is older than the draft's, and says whether the draft keeps its own."""
        if self.target.starts_afresh or self.is_brought_back:
            return False
        is_ticked = key in self.target.takes_older or EVERY_ROW in self.target.takes_older
        self.plan.older.append(OlderRow(key, place or self.record.place, in_file, in_draft, is_ticked))
        return not is_ticked

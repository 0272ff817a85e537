"""How a file was read, as a preview shows it, and what the editor may choose in place of our guesses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from .doubts import Doubts

NO_HEADER = 0  # in place of the header's row number
IGNORED = "-"  # in place of a column's role


class Key(TextChoices):
    """How a table gives the right answer."""

    LETTER = "letter", _("its letter")
    POSITION = "position", _("its position, counted from 1")
    POSITION_FROM_0 = "position0", _("its position, counted from 0")
    TEXT = "text", _("its text")
    OWN = "own", _("a column of its own, beside wrong answers")
    FIRST = "first", _("being the first")
    BOLD = "bold", _("being bold")


@dataclass(frozen=True)
class ColumnChoice:
    role: str  # a header that we understand, such as "question" or "answer_a", or IGNORED
    language: str = ""


@dataclass(frozen=True)
class TableChoices:
    """What is left out is guessed."""

    header_row: int | None = None
    columns: Mapping[int | str, ColumnChoice] = field(default_factory=dict)  # by index, letter or header
    ignores_other_columns: bool = False
    key: Key | None = None

    @property
    def is_any(self) -> bool:
        """Whether anything is chosen."""
        return self.header_row is not None or bool(self.columns or self.key)


@dataclass(frozen=True)
class ColumnView:
    index: int
    letter: str
    title: str
    taken_for: ColumnChoice


@dataclass(frozen=True)
class TableView:
    """A sheet's first rows, under what each column was taken for."""

    sheet: int  # its position among the file's sheets, from 0
    sheet_name: str  # empty unless the file has several
    header_row: int
    top_rows: Mapping[int, str]  # those that could be the header, each as one short text
    columns: Sequence[ColumnView]
    first_rows: Mapping[int, Sequence[str]]  # by number, with a cell for each of `columns`
    key: Key | None


@dataclass
class Survey:
    """How a file was read, whether or not that worked."""

    encoding: str = ""  # empty for a workbook
    tables: Sequence[TableView] = ()
    asks_for_columns: bool = False
    doubts: Doubts = field(default_factory=Doubts)

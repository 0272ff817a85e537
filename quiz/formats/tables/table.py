"""A header with the rows below it, as each step of the reading fills it in."""

from dataclasses import dataclass, field

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from ..choices import Key, TableChoices
from ..doubts import Doubts
from ..names import SAMPLED_QUESTIONS
from ..records import QuestionText
from ..remarks import remark, shortened
from ..sheets.cells import Sheet
from .headings import MAX_ANSWERS, Heading, Role

_UNKNOWN = Heading(Role.UNKNOWN)


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    title: str
    heading: Heading
    separator: str = ""  # where each cell lists several answers
    item: int = 0  # which of them this column stands for

    @property
    def role(self) -> Role:
        return self.heading.role

    @property
    def letter(self) -> str:
        return get_column_letter(self.index + 1)

    def of(self, cells: list[str]) -> str:
        """This column's text in a row."""
        text = cells[self.index].strip() if self.index < len(cells) else ""
        return "".join(listed(text, self.separator)[self.item : self.item + 1]) if self.separator else text

    def __str__(self) -> str:
        title = shortened(" ".join(self.title.split()))
        return f"{self.letter} ({title})" if title else self.letter


def listed(cell: str, separator: str) -> list[str]:
    if cell.startswith("[") and cell.endswith("]"):  # as a program writes a list
        return [item.strip(" \"'") for item in cell[1:-1].split(separator, MAX_ANSWERS)]
    return [item.strip() for item in cell.split(separator, MAX_ANSWERS) if item.strip()]


@dataclass(eq=False)
class Group:
    """A question's column, with those of its answers and its explanation, in one language.

    Under "Right, Wrong 1, Wrong 2", `grouping` makes the first a key and the others the answers. If `keys`
    then finds that it holds answers of its own, all three are the answers, by role, and there is no key.
    """

    question: Column
    language: str
    members: list[Column] = field(default_factory=list)
    answers: list[Column] = field(default_factory=list)
    keys: list[Column] = field(default_factory=list)  # those that say which answer is right
    has_wrong_ones: bool = False  # what the headers say
    by_role: bool = False  # what the cells have confirmed: the first answer is the right one
    explanation: Column | None = None
    description: Column | None = None  # of the question's picture
    state: Column | None = None  # in a translator's sheet

    def having(self, role: Role) -> list[Column]:
        return [column for column in self.members if column.role == role]

    def text(self, cells: list[str]) -> QuestionText | None:
        """What a row holds in these columns, if anything."""
        question, answers = self.question.of(cells), tuple(column.of(cells) for column in self.answers)
        explanation = self.explanation.of(cells) if self.explanation else None
        right = self.keys[0].of(cells) if self.has_wrong_ones and self.keys else ""
        description = self.description.of(cells) if self.description else None
        if not (question or explanation or right or any(answers)):
            return None
        return QuestionText(question, answers, explanation, description=description)


@dataclass(eq=False)
class Row:
    table: "Table"
    number: int
    cells: list[str]
    right: dict[Group, int] = field(default_factory=dict)  # the right answer's position, by a group's own key
    texts: dict[str, QuestionText] = field(default_factory=dict)  # by language
    category: str | None = None
    faults: list[tuple[str, list[Column]]] = field(default_factory=list)

    @property
    def place(self) -> str:
        return self.table.place(self.number)

    def fault(self, message: str, *columns: Column | None) -> None:
        self.faults.append((message, [column for column in columns if column]))

    def under(self, role: Role) -> str:
        column = self.table.first(role)
        return column.of(self.cells) if column else ""


@dataclass(eq=False)
class Table:
    sheet: Sheet
    position: int  # its sheet's, among those of the file
    sheet_name: str  # empty unless the file has several sheets
    choices: TableChoices
    header_row: int  # or choices.NO_HEADER
    columns: list[Column]  # those whose role we know
    rows: list[Row] = field(default_factory=list)
    questions: list[Row] = field(default_factory=list)  # the rows that hold one
    groups: list[Group] = field(default_factory=list)
    source: Group | None = None  # the source text beside a translation
    suit: str = ""  # the one that its sheet is named after
    language: str = ""  # of the texts that are given none
    has_guessed_language: bool = False
    key: Key | None = None  # how its right answers were read
    faults: list[str] = field(default_factory=list)  # those of whole columns

    @property
    def titles(self) -> list[str]:
        return self.sheet.rows.get(self.header_row, [])

    @property
    def is_readable(self) -> bool:
        """Whether it has columns for a question and answers."""
        roles = [column.role for column in self.columns if not column.heading.is_source]
        return Role.QUESTION in roles and sum(map(roles.count, (Role.ANSWER, Role.CORRECT, Role.WRONG))) >= 2

    @property
    def card_columns(self) -> list[Column]:
        """The column of the card, or those of its suit and its rank. A question bank has none."""
        suit, rank, card = self.first(Role.SUIT), self.first(Role.RANK), self.first(Role.CARD, Role.CARD_NAME)
        if card:
            return [suit, card] if suit and not rank else [card]
        if suit and rank:
            return [suit, rank]
        return [rank] if rank and self.suit else []

    def column(self, index: int, heading: Heading = _UNKNOWN) -> Column:
        return Column(index, "".join(self.titles[index : index + 1]), heading)

    def filled_columns(self) -> list[Column]:
        """All that hold any text below the header, whether or not we know their role."""
        known = {column.index: column for column in self.columns}
        filled = {index for row in self.rows for index, cell in enumerate(row.cells) if cell}
        return [known.get(index) or self.column(index) for index in sorted(filled)]

    def first_questions(self) -> list[str]:
        """Enough to tell their language by. None where a header or a column names it."""
        column = self.first(Role.QUESTION)
        if not column or column.heading.language or self.first(Role.LANGUAGE):
            return []
        return [text for row in self.rows[:SAMPLED_QUESTIONS] if (text := column.of(row.cells))]

    def first(self, *roles: Role) -> Column | None:
        """The column with the first of these roles that the table has."""
        return next((column for role in roles for column in self.columns if column.role == role), None)

    def place(self, row: int, *columns: Column) -> str:
        parts = [sheet_place(self.sheet_name)] if self.sheet_name else []
        if row:
            parts.append(_("row %(number)d") % {"number": row})
        names = list(dict.fromkeys(map(str, columns)))
        if len(names) == 1:
            parts.append(_("column %(column)s") % {"column": names[0]})
        elif names:
            parts.append(_("columns %(columns)s") % {"columns": ", ".join(names)})
        return ", ".join(parts)

    def fault(self, message: str, *columns: Column) -> None:
        self.faults.append(remark(self.place(self.header_row, *columns), message))

    def named(self, doubt: str) -> str:
        """A doubt's name on this sheet."""
        return f"{doubt}-{self.position + 1}" if self.position else doubt

    def holds(self, column: Column, what: str, doubts: Doubts) -> bool:
        """Asks whether a column holds this, or is left out."""
        readings = {"take": capfirst(what), "skip": capfirst(_("not imported"))}
        question = remark(self.place(self.header_row, column), _("What does this column hold?"))
        return doubts.ask(self.named(f"column-{column.letter.lower()}"), question, readings) == "take"


def sheet_place(name: str) -> str:
    return _("sheet “%(name)s”") % {"name": name}

"""A question's column, with those of its answers and its explanation."""

from dataclasses import dataclass, field

from ..records import QuestionText
from .headings import Role
from .table import Column


@dataclass
class Group:
    question: Column
    language: str
    members: list[Column] = field(default_factory=list)
    answers: list[Column] = field(default_factory=list)
    explanation: Column | None = None
    correct: list[Column] = field(default_factory=list)
    right_first: bool = False
    state: Column | None = None  # in a translator's sheet

    @property
    def columns(self) -> list[Column]:
        """Those that hold its text."""
        return [self.question, *self.answers, *filter(None, [self.explanation])]

    def text(self, cells: list[str]) -> QuestionText | None:
        """What a row holds in these columns, if anything."""
        question = self.question.of(cells)
        answers = tuple(column.of(cells) for column in self.answers)
        explanation = self.explanation.of(cells) if self.explanation else None
        if question or explanation or any(answers):
            return QuestionText(question, answers, explanation)
        return None

    def having(self, role: Role) -> list[Column]:
        return [column for column in self.members if column.role == role]

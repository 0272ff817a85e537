"""What every format yields: the same plain records, whatever the file looked like."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ..packs.content import Wording
from ..packs.texts import Description
from ..packs.validation import wording_faults
from .choices import Survey, TableChoices
from .doubts import Doubts
from .ledger import Ledger

if TYPE_CHECKING:
    from .versions import Version

MAX_BYTES = 10 * 1024 * 1024
MAX_UNPACKED_BYTES = 100 * 1024 * 1024
MAX_ROWS = 20_000  # or questions

UNTOLD = ""  # the language of a text whose file does not say


class Mistakes(Exception):
    """Nothing is imported. Each message says where the mistake is, and how to cure it."""

    def __init__(self, *messages: str) -> None:
        super().__init__("\n".join(messages))
        self.messages = messages
        self.survey = Survey()  # how the file was read, if it came to that

    def __str__(self) -> str:
        """With the questions that wait for an answer, which may be all that stops an import."""
        return "\n".join([*self.messages, *(doubt.question for doubt in self.survey.doubts.open)])


@dataclass(frozen=True)
class Context:
    """What a reader knows beside the file."""

    languages: Mapping[str, str]  # the site's, as code and name
    language: str = UNTOLD  # the one that the person chose
    drafted: frozenset[Wording] = frozenset()  # the texts of the draft that the file goes into
    encoding: str = ""  # the one that the person chose
    table: TableChoices = field(default_factory=TableChoices)  # for every sheet
    sheets: Mapping[int, TableChoices] = field(default_factory=dict)  # for one sheet, by its position
    survey: Survey = field(default_factory=Survey)  # where a reader says how it has read

    @property
    def doubts(self) -> Doubts:
        return self.survey.doubts

    def is_new(self, text: "QuestionText") -> bool:
        """Whether the draft lacks it. Its own texts come back as they are, whatever they look like."""
        return not self.drafted or text.wording not in self.drafted

    def faults(self, text: "QuestionText") -> list[str]:
        """What is wrong with a text. An unfinished one may come back into the draft that it is from."""
        return list(wording_faults(text.wording)) if self.is_new(text) else []


@dataclass(frozen=True)
class QuestionText:
    """A question in one language. None is what the file does not name, which then stays as it is."""

    question: str
    answers: tuple[str, ...]
    explanation: str | None = None
    right: int | None = None  # the position of the right answer, by this text's own key
    by_role: bool = False  # it stands under "Right answer" and "Wrong answer", and so has no letters
    shares_key: bool = False  # the file has one key for this text and its source
    place: str = ""  # where it differs from its record's
    description: str | None = None  # of the question's picture

    # The rest comes back in our own exports alone.
    version: "Version | None" = None
    origin: str | None = None
    made_from: "QuestionText | None" = None  # the source text beside a translation, never written itself
    described: Description | None = None  # what the description was made from
    is_out_of_date: bool = False
    in_translators_sheet: bool = False
    is_confirmed: bool = False  # the translator says that it is still right

    @property
    def parts(self) -> tuple[str, ...]:
        return self.question, *self.answers, self.explanation or ""

    @property
    def wording(self) -> Wording:
        return Wording(self.question, self.answers, self.explanation or "")

    def with_answers_at(self, positions: Sequence[int]) -> "QuestionText":
        """With these answers alone. One that it lacks is empty."""
        return replace(
            self,
            answers=tuple(self.answers[each] if each < len(self.answers) else "" for each in positions),
            right=positions.index(self.right) if self.right in positions else None,
            made_from=self.made_from and self.made_from.with_answers_at(positions),
        )

    def with_each_part(self, change: Callable[[str], str]) -> "QuestionText":
        return replace(
            self,
            question=change(self.question),
            answers=tuple(map(change, self.answers)),
            explanation=self.explanation and change(self.explanation),
            description=self.description and change(self.description),
            made_from=self.made_from and self.made_from.with_each_part(change),
        )


@dataclass
class Record:
    """One question. A file that names its cards has one record a card, with three answers."""

    place: str  # such as "row 4" or "line 12", in the active language
    texts: dict[str, QuestionText] = field(default_factory=dict)  # by language, in the file's order
    partly_right: frozenset[int] = frozenset()  # in a bank, the positions of answers with some credit
    card: str = ""  # a code; empty in a question bank
    category: str | None = None  # one of content.CATEGORIES, or as typed
    unusable: str = ""  # why this question is skipped
    trimmed: bool = False  # in a bank: it had more than three answers
    keeps_order: bool = False  # something in it may refer to an answer's letter
    further_places: tuple[str, ...] = ()  # the rows that hold its other languages
    picture: bytes | None = None  # as it would be stored. Empty removes the question's
    could_hold_picture: bool = False  # its format has room for one
    remarks: list[str] = field(default_factory=list)  # for the preview, if the question is taken

    @property
    def places(self) -> tuple[str, ...]:
        return self.place, *self.further_places

    @property
    def first_text(self) -> QuestionText:
        return next(iter(self.texts.values()))

    @property
    def right(self) -> int:
        """In a bank, where all languages agree on it: the right answer's position, or -1."""
        return next((text.right for text in self.texts.values() if text.right is not None), -1)

    @property
    def by_role(self) -> bool:
        """Whether the right answer is first in each of its texts, so that the file gives no order."""
        return all(text.by_role for text in self.texts.values())

    @property
    def version(self) -> "Version | None":
        return next((text.version for text in self.texts.values() if text.version), None)

    @property
    def in_translators_sheet(self) -> bool:
        return any(text.in_translators_sheet for text in self.texts.values())

    def languages_from(self, source_language: str) -> list[str]:
        """Its languages with the source's first, as the translations are made from that."""
        return sorted(self.texts, key=lambda code: code != source_language)

    def change_each_part(self, change: Callable[[str], str]) -> None:
        self.texts = {language: text.with_each_part(change) for language, text in self.texts.items()}
        self.category = self.category and change(self.category)


@dataclass
class Reading:
    """A whole file."""

    context: Context
    records: list[Record] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the preview, such as a cell that is a date
    # With its mistakes, a file that names its cards still yields the records that are in order,
    # so that those which clash with the draft are listed at the same time.
    mistakes: list[str] = field(default_factory=list)
    title: dict[str, str] = field(default_factory=dict)
    borrowed: frozenset[str] = frozenset()  # the digests of the texts with which its pack was topped up
    source_language: str = UNTOLD  # if the file says so
    likely_language: str = UNTOLD  # of texts whose language is untold: the one that the file is worded in
    # The cells that a spreadsheet words in its owner's language, such as "6-Dec", each in any other.
    localised: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    ledger: Ledger = field(default_factory=Ledger)

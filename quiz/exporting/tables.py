"""The rows of each kind of table, under headers that an import reads."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import pgettext

from ..cards import DECK
from ..formats import versions
from ..formats.decoding import tidy
from ..packs.content import LETTERS
from ..packs.draft import Draft
from ..packs.progress import State
from ..text import fold

_ANSWERS = ("answer_a", "answer_b", "answer_c")
TEXTS = ("question", *_ANSWERS, "explanation")
COLUMNS = ("card", "language", "category", "question", *_ANSWERS, "correct", "explanation")
SOURCE = "source_"
SOURCE_TEXTS = tuple(SOURCE + text for text in TEXTS)


@dataclass(frozen=True)
class ExportTable:
    header: tuple[str, ...]
    rows: list[dict[str, str]]  # by the header's names
    marked: frozenset[tuple[int, str]] = frozenset()  # the cells to work on, by row index and header
    titles: Mapping[str, str] = field(default_factory=dict)  # what people read in place of those names

    def cells(self) -> list[list[str]]:
        """The header, and then each row."""
        lines = [[self.titles.get(name, name) for name in self.header]]
        for row in self.rows:
            lines.append([tidy(row.get(name, "")) for name in self.header])
        return lines


def questions(draft: Draft, only_language: str = "") -> ExportTable:
    """A row for each card and language. One that is out of date also says what it was translated from."""
    rows = []
    header: tuple[str, ...] = COLUMNS
    for entry in draft.entries.values():
        # A new pack takes the first language for its source.
        for language in sorted(entry.texts, key=lambda code: code != draft.source_language):
            if only_language not in ("", language):
                continue
            text, marks = entry.texts[language], versions.marks(entry, language)
            row = {
                "card": entry.card,
                "language": language,
                "category": entry.category,
                "correct": "" if entry.needs_pick(language) else entry.correct,
                "version": f"{versions.Version.of(entry)} {marks}",
            }
            row.update(zip(TEXTS, text.wording(entry.order).parts, strict=True))
            if entry.is_out_of_date(language):
                row.update(zip(SOURCE_TEXTS, text.original.wording(entry.order).parts, strict=True))
                header = COLUMNS + SOURCE_TEXTS
            if marks:
                state = State.MACHINE_DRAFT if text.is_machine_draft else State.OUT_OF_DATE
                row["state"] = f"{state.label} {marks}"
            rows.append(row)
    if any("state" in row for row in rows):
        header += ("state",)
    return ExportTable((*header, "version"), _unmistakable(rows))


def template(language: str) -> ExportTable:
    rows = [{"card": card.code, "card_name": card.name, "language": language} for card in DECK]
    answer = pgettext("header", "Answer %(letter)s")
    titles = {
        "card": pgettext("header", "Card"),
        "card_name": pgettext("header", "Card name"),
        "language": pgettext("header", "Language"),
        "category": pgettext("header", "Category"),
        "question": pgettext("header", "Question"),
        **{name: answer % {"letter": letter} for name, letter in zip(_ANSWERS, LETTERS, strict=True)},
        "correct": pgettext("header", "Right letter"),
        "explanation": pgettext("header", "Explanation"),
    }
    return ExportTable(tuple(titles), rows, titles=titles)


def _unmistakable(rows: list[dict[str, str]]) -> list[dict[str, str]]:
    """The rows with "Answer B" for "B", if the bare letter could be read as an answer's text in each."""
    fits = []
    for row in rows:
        texts = [fold(tidy(row[name])) for name in _ANSWERS]
        if any(texts) and row["correct"]:
            fits.append(row["correct"].lower() in texts)
    if not fits or not all(fits):
        return rows
    return [row | {"correct": f"Answer {row['correct']}"} if row["correct"] else row for row in rows]

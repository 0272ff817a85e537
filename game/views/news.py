"""What the latest action did, for those who must move the real pawns."""

from dataclasses import dataclass, field, replace

from quiz.live.lookup import Lookup

from .. import engine
from ..board import Arrow
from ..board.ways import way_of
from ..engine import Happening, Kind
from ..models import Entry
from ..serialization import Document
from ..tables.outcomes import TableEvent
from ..tables.questions import question_for
from ..wording.corrections import change_text, changes_told
from ..wording.play import Names
from ..wording.refusals import RULES
from ..wording.table import event_sentence, names_at, taken_back

ASIDES = {Happening.DREW, Happening.ANSWERED, TableEvent.DREW_FOR_FIRST, TableEvent.RESHUFFLED}


@dataclass
class News:
    aside: list[str] = field(default_factory=list)
    headlines: list[str] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    answered: Lookup | None = None
    was_right: bool = False
    rematch: bool = False
    has_winner: bool = False
    changes: list[str] = field(default_factory=list)  # of a correction


def news_of(entry: Entry, language: str, names: Names = ()) -> News:
    news, names = News(), names or names_at(entry.table)
    for event in entry.events:
        lines = news.aside if event["type"] in ASIDES else news.headlines
        lines.append(event_sentence(event, names))
        news.changes += [change_text(change, names) for change in changes_told(event)]
        if "hindrance" in event:
            news.aside.append(str(RULES[event["hindrance"]]))
        match event["type"]:
            case Happening.MOVED:
                way = way_of(entry.rules, event)
                news.arrows.append(
                    Arrow(event["seat"], way[0], way[-1], bounces=event["bounce"] > 0, way=way)
                )
            case Happening.ANSWERED:
                news.answered, news.was_right = _verdict(entry, event, language), event["correct"]
            case Happening.FINISHED if event["place"] == 1:
                news.has_winner = True
            case TableEvent.UNDONE:
                news.arrows += _arrows_back(entry.rules, event)
            case TableEvent.REMATCH:
                news.rematch = True
    return news


def _arrows_back(rules: engine.Rules, undo: Document) -> list[Arrow]:
    arrows = []
    for event in taken_back(undo):
        if event["type"] == Happening.MOVED:
            arrows.append(Arrow(event["seat"], event["to"], event["from"], way=way_of(rules, event)[::-1]))
    return arrows


def _verdict(entry: Entry, answer: Document, language: str) -> Lookup:
    """The question that was answered. Where the board does not allow what its card says, it says nothing."""
    lookup = question_for(entry, answer["seat"], answer["card"], language, answer.get("pack", ""))
    if answer["correct"] and not _reward_is_as_printed(entry, lookup.effect.values):
        return replace(lookup, effect=replace(lookup.effect, right="", wrong=""))
    return lookup


def _reward_is_as_printed(entry: Entry, values: tuple[int, ...]) -> bool:
    played = [event for event in entry.events if event["type"] == Happening.MOVED]
    if played:
        return len(values) == 1 and played[0]["kind"] != Kind.STEP_BACK
    moves = engine.considered(entry.rules, entry.state)
    return not any(move.forbidden_by for move in moves if move.kind is not Kind.SKIP)

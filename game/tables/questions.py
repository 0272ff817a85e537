"""The questions of a table's duels."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from uuid import UUID

from quiz.cards import CARDS
from quiz.live import snapshot
from quiz.live.lookup import Lookup, look_up
from quiz.models import Release

from ..defaults import EffectsOf
from ..engine import Phase
from ..models import Entry, PackRelease

EARLIER_RELEASES_KEPT = 16


def release_of(kept: PackRelease) -> Release:
    site = snapshot.current()
    live = site.by_slug.get(kept.pack)
    if live and live.number == kept.release:
        return live
    return _earlier_release(kept.pack, kept.release, site.revision)


@lru_cache(maxsize=EARLIER_RELEASES_KEPT)
def _earlier_release(pack: str, number: int, revision: UUID) -> Release:
    """The revision is part of the key, as a restored backup may have another release of that number."""
    return Release.objects.select_related("pack").get(pack__slug=pack, number=number)


def question_for(entry: Entry, seat: int, card: str, language: str, pack: str = "") -> Lookup:
    """A card's question for that seat's player, under this table's rules."""
    player = entry.table.players[seat]
    kept = next(each for each in player.series if each.pack == (pack or player.pack))
    question = look_up(release_of(kept), CARDS[card], language, EffectsOf(entry.rules))
    return question if question.pack == kept.name else replace(question, pack=kept.name)


def open_question(entry: Entry, language: str) -> Lookup | None:
    """The question that awaits an answer, if one does."""
    state = entry.state
    if state.phase is Phase.ANSWER and state.duel and state.card:
        pack, _slash, _card = entry.question.partition("/")
        return question_for(entry, state.duel.defender, state.card, language, pack)
    return None


def question_to_ask(entry: Entry, count_shown: Callable[[], Counter[str]]) -> str:
    """For a duel's card that was just drawn: the defender's first question that the table has not shown.

    When it has shown them all, it goes through them again.
    """
    state = entry.state
    if state.phase is not Phase.ANSWER or state.duel is None:
        return ""
    defender = entry.table.players[state.duel.defender]
    questions = [f"{each.pack}/{state.card}" for each in defender.series]
    if len(questions) == 1:
        return questions[0]
    shown = count_shown()
    return min(questions, key=lambda question: shown[question])

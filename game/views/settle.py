"""Settles a question about one position, which is in the link.

With scripts on, game/static/game/settle/ruling.js rules in this module's place, so that no network is needed.
"""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from quiz.models import Language
from quiz.web.pages import in_language, render_page
from quiz.web.reply_cache import cached_reply

from .. import engine, serialization
from ..board import Arrow, Board, draw
from ..defaults import site_rules
from ..engine import Kind, Option, Rule, Which
from ..forms.position import SettleForm
from ..wording import play
from ..wording.refusals import RULES
from .position_page import position_page

MOST_ARROWS = 6  # with more moves, each pawn gets a drawing of its own
SECTIONS: dict[Rule | Kind, str] = {  # of the rules page
    Kind.ENTER: "entering",
    Kind.BOUNCE: "bounce",
    Kind.SKIP: "skip",
    Kind.STEP_BACK: "step-back",
    Rule.CLEAR_THE_SQUARE: "duel",
    Rule.MAKE_ROOM: "make-room",
    Rule.STRAIGHT_BLOCKED: "blocked-straight",
}


class Verdict(NamedTuple):
    number: int
    text: str
    objection: str
    option: Option

    @property
    def section(self) -> str:
        """The section of the rules page that explains this verdict."""
        move = self.option
        if move.forbidden_by in SECTIONS:
            return SECTIONS[move.forbidden_by]
        if move.kind in SECTIONS:
            return SECTIONS[move.kind]
        if move.hits is not None:
            return "duel" if move.duel else "landing"
        return "straight" if move.target == engine.GOAL else "cards"


@cached_reply
@require_safe
@in_language
def settle(request: HttpRequest, language: Language) -> HttpResponse:
    rules = site_rules()
    form = SettleForm(request.GET, rules)
    context = position_page(form, rules)
    context["script_data"] |= {"sections": SECTIONS, "mostArrows": MOST_ARROWS}
    if form.is_valid() and form.cleaned_data["card"]:
        context["ruling"] = _ruling(form)
    return render_page(request, language, "game/settle.html", context)


def _ruling(form: SettleForm) -> dict[str, Any]:
    state, names = form.state, form.names
    moves = engine.considered(form.rules, state)
    legal = [move for move in moves if not move.forbidden_by]
    forbidden = [move for move in moves if move.forbidden_by]
    return {
        "who": names[state.actor or 0],
        "defender": state.duel and names[state.duel.defender],
        "is_gift": state.rank == engine.GIFT_RANK,
        "card": play.card_name(state.rank),
        "count": len(legal),
        "may_pass": engine.Pass() in engine.options(form.rules, state),
        "legal": _drawn(form, legal, number=1),
        "forbidden": _drawn(form, forbidden, number=len(legal) + 1),
    }


def _drawn(form: SettleForm, moves: list[Option], number: int) -> list[tuple[Board, list[Verdict]]]:
    """The drawings of these moves, each with its verdicts, which are numbered from `number`."""
    seat = form.state.actor or 0
    drawings = []
    for group in _by_drawing(moves):
        verdicts = []
        for move in sorted(group, key=lambda move: move.forbidden_by or ""):  # each objection is given once
            verdicts.append(_verdict(number, move, seat, form.names))
            number += 1
        arrows = [Arrow.of(each.option, seat, str(each.number)) for each in verdicts]
        board = draw(form.rules, form.pawns, arrows=arrows, colours=form.colours, crop=True)
        drawings.append((board, verdicts))
    return drawings


def _by_drawing(moves: list[Option]) -> list[list[Option]]:
    groups: dict[Which | None, list[Option]] = {}
    for move in moves:
        drawing = move.pawn if len(moves) > MOST_ARROWS else None
        groups.setdefault(drawing, []).append(move)
    return list(groups.values())


def _verdict(number: int, move: Option, seat: int, names: play.Names) -> Verdict:
    told = serialization.of_option(move)
    if move.forbidden_by:
        return Verdict(number, play.move_text(told, seat, names), str(RULES[move.forbidden_by]), move)
    return Verdict(number, play.option_text(told, seat, names), "", move)

"""Renders a table's page: the game as it stands, in a frame that all tables share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from quiz.models import Language
from quiz.web.addresses import is_local, public_url
from quiz.web.pages import render_page

from .. import board, engine
from ..defaults import site_rules
from ..engine import Phase
from ..engine.state import finished_seats
from ..forms.settle_link import settle_query
from ..models import Deck, Entry, Player
from ..tables import caching
from ..tables.questions import open_question
from ..wording import house_rules
from ..wording.refusals import RULES
from ..wording.table import names_at
from .fragments import for_any_table
from .news import news_of
from .offers import offer

_PLACE_OF_THE_GAME = mark_safe("<!-- game -->")


def table_page(
    request: HttpRequest, language: Language, entry: Entry, notice: str = "", status: int = 200
) -> HttpResponse:
    headers = caching.headers(entry.version, language.code)
    context = _game(entry, language.code) | {
        "address": request.path,
        "etag": headers["ETag"],
        "notice": notice,
    }
    game = render_to_string("game/table/_game.html", context)
    page = _frame(request, language, entry.table.token).replace(_PLACE_OF_THE_GAME, game, 1)
    return HttpResponse(
        page, status=status, headers=headers if status == 200 else {"Cache-Control": "no-store"}
    )


def invitation_url(request: HttpRequest, token: str) -> str:
    return public_url(request, reverse("table-join", args=[token]))


def _frame(request: HttpRequest, language: Language, token: str) -> str:
    def render() -> str:
        url = invitation_url(request, token)
        invitation = {"url": url, "is_local": is_local(url)}
        context = {"token": token, "game": _PLACE_OF_THE_GAME, "invitation": invitation}
        return render_page(request, language, "game/table.html", context).text

    if request.META.get("QUERY_STRING"):  # the frame's links carry it on
        return render()
    return for_any_table(("frame", language.code, request.scheme, request.get_host()), token, render)


def _game(entry: Entry, language: str) -> dict[str, Any]:
    table, rules, state = entry.table, entry.rules, entry.state
    players, names = table.players, names_at(table)
    news = news_of(entry, language, names)
    context = {
        "lang": language,
        "table": table,
        "token": table.token,
        # As text, or the template would look up the language's way of writing numbers.
        "version": str(entry.version),
        "game_number": str(table.game_number),
        "title": ", ".join(player.short_name for player in players.values()),
        "phase": state.phase.value,
        "can_undo": entry.parent is not None,
        "news": news,
        "actor": None if state.actor is None else players[state.actor],
        "prompt": _prompt(state.phase, table.deck),
        "lookup": open_question(entry, language),
        "offer": None,
        "winner": _winner(state, players),
        "ranking": [(players[seat], *entry.scores[seat]) for seat in state.ranking],
        "settle_query": settle_query(rules, state, table.colours),
        "house_rules": house_rules.differences(rules, site_rules()),
    }
    arrows, choices = news.arrows, []
    if state.phase in (Phase.MOVE, Phase.REWARD):
        on_offer = offer(rules, state, names)
        rule = engine.hindrance(rules, state)
        context |= {"offer": on_offer, "hindrance": rule and RULES[rule]}
        arrows, choices = on_offer.lettered_arrows, on_offer.choices
    context["board"] = board.draw(rules, state.pawns, arrows=arrows, choices=choices, colours=table.colours)
    return context


def _prompt(phase: Phase, deck: str) -> str:
    match phase:
        case Phase.DRAW:
            return _("Which card?") if deck == Deck.REAL else _("Your turn")
        case Phase.DUEL_DRAW:
            return _("Draw the duel’s card")
        case Phase.ANSWER:
            return _("Your answer?")
    return _("Which move?")


def _winner(state: engine.State, players: dict[int, Player]) -> Player | None:
    """Who was first to bring all three pawns into the goal, if anybody has."""
    if state.ranking and state.ranking[0] in finished_seats(state.pawns):
        return players[state.ranking[0]]
    return None

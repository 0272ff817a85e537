"""The referee's start page, and the page on which a game is set up. Their scripts do the rest."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from quiz.models import Language
from quiz.views.people import LONGEST_NAME
from quiz.web.pages import in_language, render_page
from quiz.web.reply_cache import cached_reply

from .. import engine, serialization
from ..board import draw
from ..colours import COLOURS, SEAT_COLOURS
from ..defaults import site_rules
from ..models import Deck
from ..wording.table_page import words_for_the_table


@cached_reply
@require_safe
@in_language
def referee(request: HttpRequest, language: Language) -> HttpResponse:
    context = {
        "board": draw(site_rules(), engine.new_game(engine.SEATS, 0).pawns),
        "words": words_for_the_table(),
    }
    return render_page(request, language, "game/start.html", context)


@cached_reply
@require_safe
@in_language
def new_game(request: HttpRequest, language: Language) -> HttpResponse:
    rules = site_rules()
    context = {
        "site_rules": serialization.of_rules(rules),
        "words": words_for_the_table(),
        "seats": list(enumerate(SEAT_COLOURS)),
        "colours": COLOURS.items(),
        "decks": Deck.choices,
        "longest_name": LONGEST_NAME,
    }
    return render_page(request, language, "game/new_game.html", context)

from collections import Counter
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from quiz.api.base import LANG, APIView
from quiz.api.errors import DATABASE_ERROR, POST_ERRORS, ApiError, documented, invalid
from quiz.api.serializers import QuestionSerializer
from quiz.live import snapshot
from quiz.web import negotiation

from ..engine import Happening, IllegalAction
from ..engine.deck import dealt_from_this_shuffle
from ..models import Entry, Player, Table
from ..serialization import Document
from ..tables import caching, log, queries
from ..tables.outcomes import ActionRefused, Stale, TableRule
from ..tables.questions import open_question, question_for
from ..wording import table as wording
from ..wording.play import Names
from ..wording.refusals import refusal_text
from . import table_serializers as shapes
from .errors import illegal, naming_the_field
from .recent_events import latest_page, questions_shown
from .rulings import ruling

EXAMPLE_ACTION = {"version": 0, "action": {"type": "draw", "card": "ace"}, "id": "7f3a", "auto": True}

_ACTION_REQUEST = shapes.ActionRequestSerializer()  # making its fields costs more than checking a request


class TableView(APIView):
    def latest(self, token: str) -> Entry:
        if entry := queries.latest(token):
            return entry
        raise ApiError(404, "unknown_table", _("There is no such table. Please check the link."))

    def reply(self, entry: Entry, status: int = 200, before: int | None = None) -> Response:
        headers = caching.headers(entry.version, self.variant(before))
        return Response(self.table(entry, before), status, headers=headers)

    def variant(self, before: int | None) -> str:
        return self.language.code if before is None else f"{self.language.code}-{before}"

    def table(self, entry: Entry, before: int | None = None) -> Document:
        table, names = entry.table, wording.names_at(entry.table)
        question = open_question(entry, self.language.code)
        tell = partial(self.event, entry, names=names)
        if before is None or before > entry.version:
            events = latest_page(entry, self.language.code, self.site.revision, tell)
        else:
            events = [tell(event) for event in queries.events_before(table, before)]
        return {
            "token": table.token,
            "version": entry.version,
            "can_undo": entry.parent is not None,
            "deck": table.deck,
            "players": [_player(entry, player) for player in table.players.values()],
            **ruling(entry.rules, entry.state, names),
            "question": question and QuestionSerializer(question, context={"motifs": self.motifs}).data,
            "events": events,
            "rematch": table.rematch and table.rematch.token,
            "game_number": table.game_number,
            "continued_at": table.continued_at and table.continued_at.token,
            "shown": _shown(table, questions_shown(entry, self.language.code, self.site.revision)),
            "dealt": dealt_from_this_shuffle(table.seed, entry.cards_dealt, table.known_cards),
        }

    def event(self, entry: Entry, event: Document, names: Names) -> Document:
        """An event as the API tells it: with its text, and an answer with its explanation."""
        told = event | {"text": wording.event_text(event, names)}
        if "event" in event and "pack" in event["event"]:  # an answer that was taken back
            told["event"] = event["event"] | {"pack": entry.table.pack_names[event["event"]["pack"]]}
        if event["type"] == Happening.ANSWERED:
            pack = event.get("pack", "")
            question = question_for(entry, event["seat"], event["card"], self.language.code, pack)
            told["explanation"] = question.wording.explanation
            if pack:
                told["pack"] = question.pack
        return told


def _player(entry: Entry, player: Player) -> Document:
    right, asked = entry.scores[player.seat]
    return {
        "seat": player.seat,
        "name": player.name,
        "colour": player.colour,
        "language": player.language,
        "pack": player.series[0].name,
        "release": player.release,
        "series": [{"pack": each.name, "release": each.release} for each in player.series],
        "right": right,
        "asked": asked,
    }


def _shown(table: Table, counts: Counter[str]) -> list[Document]:
    names = table.pack_names
    shown = []
    for question, times in sorted(counts.items()):
        pack, _slash, card = question.partition("/")
        if pack in names:
            shown.append({"pack": names[pack], "card": card, "times": times})
    return shown


class TableDetail(TableView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return _unchanged(request, kwargs["token"]) or super().dispatch(request, *args, **kwargs)

    @extend_schema(
        summary="A stored game as it stands",
        description="To follow a game, poll this with `If-None-Match`.",
        parameters=[LANG, OpenApiParameter("before", int, description="Events older than this version.")],
        responses={
            200: shapes.TableSerializer,
            304: OpenApiResponse(description="Nothing has changed."),
            400: documented("invalid_request", "unknown_language"),
            404: documented("unknown_table"),
            **DATABASE_ERROR,
        },
    )
    def get(self, request: Request, token: str) -> HttpResponseBase:
        asked = request.query_params.get("before")
        if asked is not None and not (asked.isdecimal() and len(asked) < 10):
            raise invalid({"before": _("This must be a version.")})
        before = None if asked is None else int(asked)
        unchanged = caching.unchanged(request, token, self.variant(before))
        return unchanged or self.reply(self.latest(token), before=before)


def _unchanged(request: HttpRequest, token: str) -> HttpResponseBase | None:
    """Answers a plain poll of a table that has not changed. DRF would take as long again to do that."""
    if request.method != "GET" or "before" in request.GET:
        return None
    site, asked = snapshot.current(), request.GET.get("lang")
    language = negotiation.named(site, asked) if asked else negotiation.accepted(site, request)
    reply = caching.unchanged(request, token, language.code) if language else None
    if reply and not asked:
        reply["Vary"] = "Accept-Language"
    return reply


class Actions(TableView):
    @extend_schema(
        summary="Act at a table",
        parameters=[LANG],
        request=shapes.ActionRequestSerializer,
        examples=[OpenApiExample("A turn in one request", EXAMPLE_ACTION, request_only=True)],
        responses={
            200: shapes.TableSerializer,
            400: documented("invalid_request", "invalid_rules", "invalid_state", "unknown_language"),
            404: documented("unknown_table"),
            409: shapes.StaleVersionSerializer,
            422: shapes.IllegalTableActionSerializer,
            **POST_ERRORS,
            **DATABASE_ERROR,
        },
    )
    def post(self, request: Request, token: str) -> Response:
        last = self.latest(token)
        body = _ACTION_REQUEST.run_validation(dict(request.data))
        action = body["action"]
        try:
            with naming_the_field(rules="action.rules", state="action"):
                return self.reply(log.append(last, body["version"], action, body["id"] or "", body["auto"]))
        except Stale:
            detail = _("Someone else was quicker. This is the table as it stands.")
            raise ApiError(409, "stale_version", detail, table=self.table(self.latest(token))) from None
        except IllegalAction as error:
            raise illegal(refusal_text(error.rule, last.state.phase), error.rule) from error
        except ActionRefused as error:
            if error.rule in {TableRule.DEALT_CARD_IS_UNNAMED, TableRule.REAL_CARD_IS_NAMED}:
                raise invalid({"action.card": wording.RULES[error.rule]}) from error
            raise illegal(str(wording.RULES[error.rule]), error.rule) from error

"""Opens a table: for a new game, or for one that a phone has begun."""

import json
from hashlib import sha256

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from quiz.api.base import LANG
from quiz.api.errors import DATABASE_ERROR, POST_ERRORS, ApiError, documented, invalid
from quiz.models import Release
from quiz.web import rate_limits

from ..colours import with_defaults
from ..defaults import site_rules
from ..engine import IllegalAction, Phase
from ..models import Deck, PackRelease, Player, Table
from ..serialization import Document
from ..tables import log, queries, sharing
from ..tables.opening import new_table, seated
from ..tables.outcomes import ActionRefused
from ..tables.questions import EARLIER_RELEASES_KEPT
from ..wording import table as wording
from ..wording.refusals import refusal_text
from . import table_serializers as shapes
from .errors import illegal, naming_the_field
from .rulings import state_of_request
from .tables import TableView

EXAMPLE_TABLE = {"players": [{"seat": 0}, {"seat": 2, "colour": "green"}], "deck": "real"}
EXAMPLE_LOG = {"first": 0, "log": [{"action": {"type": "draw", "card": "ace"}, "auto": True}]}

ACTIONS_A_TABLE = 50  # for the rate limit, so many actions of a log count as one more table


class Tables(TableView):
    @extend_schema(
        summary="Start a stored game",
        parameters=[LANG],
        request=shapes.NewTableSerializer,
        examples=[
            OpenApiExample("Two players", EXAMPLE_TABLE, request_only=True),
            OpenApiExample("A game that has begun", EXAMPLE_TABLE | EXAMPLE_LOG, request_only=True),
        ],
        responses={
            201: shapes.TableSerializer,
            400: documented("invalid_request", "invalid_rules", "invalid_state", "unknown_language"),
            404: documented("unknown_pack"),
            422: shapes.IllegalTableActionSerializer,
            **POST_ERRORS,
            **DATABASE_ERROR,
        },
    )
    def post(self, request: Request) -> Response:
        body = self.read(shapes.NewTableSerializer)
        # With the whole body in the key, a phone that played on after a lost reply does not get its past.
        key = sha256(json.dumps(body, sort_keys=True).encode()).hexdigest() if body["id"] else ""
        table = sharing.opened_by(key)
        if table is None:
            with naming_the_field():
                rules = site_rules().changed(**body["rules"])
            table = new_table(self.players(body), rules, body["deck"])
            table.request_key = key
            for _share in range(1 + len(body["log"]) // ACTIONS_A_TABLE):
                rate_limits.spend(request, rate_limits.TABLES)
            table = _replayed(table, body).save()
        if body["continues"]:
            log.point_on(body["continues"], table)
        return self.reply(self.latest(table.token), 201)

    def players(self, body: Document) -> list[Player]:
        colours = with_defaults({each["seat"]: each.get("colour") for each in body["players"]})
        releases = self.named_releases(body)
        players = []
        for each in body["players"]:
            seat, name, language = each["seat"], each["name"], each["language"]
            if "series" in each:
                series = [releases[named["pack"], named["release"]] for named in each["series"]]
                if len({release.pack for release in series}) < len(series):
                    raise invalid({"players": _("This list names something twice.")})
                players.append(Player.with_series(seat, name, colours[seat], series, language))
            else:
                release = self.find_release(each.get("pack", body.get("pack")))
                players.append(seated(seat, name, colours[seat], release, language))
        return players

    def named_releases(self, body: Document) -> dict[tuple[str, int], PackRelease]:
        """The releases of the players' series. The table that is continued vouches for its own."""
        vouched_for: dict[tuple[str, int], PackRelease] = {}
        if continued := queries.latest(body["continues"] or ""):
            for player in continued.table.players.values():
                vouched_for |= {(each.name, each.release): each for each in player.series}
        named = set()
        for each in body["players"]:
            named |= {(release["pack"], release["release"]) for release in each.get("series", ())}
        found = {}
        earlier = 0
        for name, number in sorted(named):
            live = self.site.release_of(name)
            if live is None or live.number != number:
                earlier += 1
            if earlier > EARLIER_RELEASES_KEPT:
                detail = _("A table can have at most %(limit)d releases that are no longer the latest.")
                raise invalid({"players": detail % {"limit": EARLIER_RELEASES_KEPT}})
            found[name, number] = vouched_for.get((name, number)) or self.published(name, number)
        return found

    def published(self, name: str, number: int) -> PackRelease:
        live = self.find_release(name)
        if number != live.number and not Release.objects.filter(pack=live.pack_id, number=number).exists():
            raise ApiError(404, "unknown_pack", _("This pack has no such release."))
        return PackRelease(live.pack.slug, number, link="" if name == live.pack.slug else name)


def _replayed(table: Table, body: Document) -> sharing.Replay:
    try:
        with naming_the_field(state="start.state"):
            replay = sharing.Replay(table, _start(table, body))
    except ActionRefused as error:
        raise invalid({"start.state": wording.RULES[error.rule]}, "invalid_state") from error
    for index, logged in enumerate(body["log"]):
        try:
            with naming_the_field(rules=f"log.{index}.action.rules", state=f"log.{index}.action"):
                replay.act(logged["action"], auto=logged["auto"])
        except IllegalAction as error:
            phase = replay.entries[-1].state.phase
            raise illegal(refusal_text(error.rule, phase), error.rule, index) from error
        except ActionRefused as error:
            raise illegal(str(wording.RULES[error.rule]), error.rule, index) from error
    return replay


def _start(table: Table, body: Document) -> sharing.Start:
    """Reads where the log begins, and gives the table the cards and questions that came before."""
    given = body["start"]
    slugs = {name: slug for slug, name in table.pack_names.items()}
    for each in given.get("shown", ()):
        if each["pack"] in slugs:
            table.shown_earlier[f"{slugs[each['pack']]}/{each['card']}"] = each["times"]
    if table.deck == Deck.DEALT:
        table.known_cards = list(given.get("dealt", ()))
    start = sharing.Start(first=body["first"], drew_for_first=given.get("drew_for_first", ()))
    start.scores = {each["seat"]: [each["right"], each["asked"]] for each in given.get("scores", ())}
    if "state" not in given:
        return start
    state = start.state = state_of_request(given["state"])
    if state.phase is Phase.ANSWER and state.duel and state.duel.defender in table.players:
        defender = table.players[state.duel.defender]
        pack = slugs.get(given["question"]) if given["question"] else defender.pack
        if pack not in [each.pack for each in defender.series]:
            raise invalid({"start.question": _("This pack is not one of the defender’s.")})
        start.question = f"{pack}/{state.card}"
    return start

"""What the benchmark asks of a server."""

from collections.abc import Callable
from functools import partial
from itertools import product

from quiz.cards import CARDS
from tests.game.tables import Game, over_http
from tests.servers import Server

from . import wrk
from .wrk import Result

SECONDS = 1
TABLES = 30
LANGUAGES = ("de", "fr", "it", "en")

Load = Callable[[], Result]


def loads_on(server: Server, tokens: list[str]) -> dict[str, Load]:
    lookups = list(product(LANGUAGES, CARDS))
    api_cards = [f"/api/v1/cards/{card}/?lang={code}" for code, card in lookups]
    card_pages = [f"/{code}/cards/{card}/" for code, card in lookups]
    api_tables = [f"/api/v1/tables/{token}/" for token in tokens]
    for path in api_cards + card_pages:  # a first round is too short to fill the reply cache
        assert server.get(path).status == 200
    return {
        "API lookup": partial(reads, server, api_cards),
        "Question page": partial(reads, server, card_pages),
        "Table poll": partial(_polls, server, api_tables),
        "Table action": partial(_actions, server, tokens),
    }


def open_tables(server: Server) -> list[str]:
    """Half with real cards and half dealt, each far enough into its game for a full page of events."""
    players = [{"seat": seat, "name": f"Player {seat}"} for seat in range(4)]
    games = [Game(over_http(server), players, deck=deck) for deck in ("real", "dealt") * (TABLES // 2)]
    for game in games:
        game.act("set_board", pawns=[["home", 0, 20]] * 4, turn=0)
    tokens = [game.token for game in games]
    for _ in range(15):
        _actions(server, tokens, seconds=2)
        if min(game.read()["version"] for game in games) >= 40:
            return tokens
    raise SystemExit("This machine is too slow to fill the tables.")


def reads(server: Server, paths: list[str]) -> Result:
    return wrk.run(server, "reads.lua", paths, SECONDS)


def _polls(server: Server, paths: list[str]) -> Result:
    etags = {path: server.get(path).headers["ETag"] for path in paths}
    assert server.get(paths[0], {"If-None-Match": etags[paths[0]]}).status == 304
    return reads(server, [f"{path} {etag}" for path, etag in etags.items()])


def _actions(server: Server, tokens: list[str], seconds: int = SECONDS) -> Result:
    tables = [server.get(f"/api/v1/tables/{token}/").text for token in tokens]
    return wrk.run(server, "actions.lua", tables, seconds)

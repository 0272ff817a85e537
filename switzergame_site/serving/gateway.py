"""Stands between the network and Django, so that no request thread ever waits for a phone.

Granian's own WSGI mode reads a body, and writes a reply, in the thread that runs the view, and with no
deadline. Here the event loop waits, and a thread gets a request only once all of it has arrived. The
interface is ASGI, as Granian's RSGI drops a header with a non-ASCII byte and hides a broken body.

A body or a reply of one piece, such as a tap or a lookup, always passes. A larger one needs room in a
budget for as long as it waits. Editors have budgets of their own, which no visitor can use up.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from copy import copy
from functools import lru_cache
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core.handlers.wsgi import WSGIRequest
from django.db import Error as DatabaseError
from django.db import close_old_connections
from django.http import HttpRequest

from quiz.web.rate_limits import client_address

from . import errors, middleware, senders
from .budget import Budget, NoRoom
from .threads import Result, Threads
from .wsgi_calls import Application, Environ, Reply, environ_of

PIECE_BYTES = 16 * 1024
BYTES_IN_GRANIAN = 8 * PIECE_BYTES  # what it has taken of a reply by the time that it makes us wait
BODY_BYTES_IN_MEMORY = 256 * 1024  # more goes to a temporary file
VISITORS_BODY_BYTES = 32 * 1024 * 1024
VISITORS_REPLY_BYTES = 64 * 1024 * 1024
EDITORS_BODY_BYTES = 2 * senders.MAX_CARD_PICTURES_BYTES
EDITORS_REPLY_BYTES = 128 * 1024 * 1024

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class Gateway:
    """Serves a WSGI application from a few threads. `patience` is the longest pause within a body."""

    def __init__(self, application: Application, threads: int, patience: float) -> None:
        self._application = application
        self._patience = patience
        self._threads = Threads(threads)
        self._visitors_bodies = Budget(VISITORS_BODY_BYTES, reserved=VISITORS_BODY_BYTES // 2)
        self._visitors_replies = Budget(VISITORS_REPLY_BYTES, reserved=VISITORS_REPLY_BYTES // 2)
        self._editors_bodies = Budget(EDITORS_BODY_BYTES)
        self._editors_replies = Budget(EDITORS_REPLY_BYTES)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = environ_of(scope)
        if "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ:
            reply = await self._answer_with_body(environ, receive)
        else:
            reply = await self._run(environ, Reply, self._application, environ)
        if len(reply.body) <= PIECE_BYTES:
            await _send_whole(reply, send)
        else:
            await self._send_large(environ, reply, receive, send)
        if isinstance(environ.get(middleware.BODY_ERROR), NoRoom):
            # A browser reads no reply until it has sent everything.
            with suppress(TimeoutError):
                await asyncio.wait_for(_discard_body(receive), self._patience)

    def _run(self, environ: Environ, job: Callable[..., Result], *arguments: Any) -> Awaitable[Result]:
        return self._threads.run(_address(environ), job, *arguments)

    async def _answer_with_body(self, environ: Environ, receive: Receive) -> Reply:
        if environ.pop("HTTP_TRANSFER_ENCODING", None):
            environ.pop("CONTENT_LENGTH", None)
        announced = int(environ.get("CONTENT_LENGTH", 0))
        is_editor, limit = False, senders.MAX_BODY_BYTES
        if announced > PIECE_BYTES:
            is_editor, limit = await self._run(environ, _look_up_sender, environ)
        budget = self._editors_bodies if is_editor else self._visitors_bodies
        body = SpooledTemporaryFile(BODY_BYTES_IN_MEMORY)  # noqa: SIM115  (closing it may fail)
        try:
            with budget.account(_address(environ)) as take:
                try:
                    if announced > limit:
                        raise NoRoom
                    await self._receive(environ, receive, body, limit, take)
                except (OSError, NoRoom) as error:
                    # A copy has no traceback, which would keep the connection until a garbage collection.
                    environ[middleware.BODY_ERROR] = copy(error)
                return await self._run(environ, Reply, self._application, environ)
        finally:
            with suppress(OSError):  # on a full disk
                body.close()

    async def _receive(
        self, environ: Environ, receive: Receive, body: IO[bytes], limit: int, take: Callable[[int], None]
    ) -> None:
        received = 0
        has_more = True
        async with asyncio.timeout(self._patience) as deadline:
            while has_more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ConnectionError("The body is broken, or the connection ended within it.")
                chunk, has_more = message["body"], message["more_body"]
                received += len(chunk)
                if received > limit:
                    environ["CONTENT_LENGTH"] = str(received)  # by which the application words its refusal
                    raise NoRoom
                if received > PIECE_BYTES:
                    take(len(chunk))
                body.write(chunk)
                if str(received) == environ.get("CONTENT_LENGTH"):
                    break
                deadline.reschedule(asyncio.get_running_loop().time() + self._patience)
        body.seek(0)
        environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(received)}

    async def _send_large(self, environ: Environ, reply: Reply, receive: Receive, send: Send) -> None:
        is_editor = False
        if environ["PATH_INFO"].startswith("/admin/"):
            is_editor, _limit = await self._run(environ, _look_up_sender, environ)
        budget = self._editors_replies if is_editor else self._visitors_replies
        try:
            with budget.account(_address(environ)) as take, suppress(TimeoutError):
                take(len(reply.body) + BYTES_IN_GRANIAN)
                await self._send_in_pieces(environ, reply, receive, send)
        except NoRoom:
            reply.body = b""
            await _send_whole(await self._run(environ, Reply, _say_busy, environ), send)
        finally:
            if reply.has_more:
                await self._run(environ, reply.close)

    async def _send_in_pieces(self, environ: Environ, reply: Reply, receive: Receive, send: Send) -> None:
        """Granian cannot be told to close a connection, so `server.py` has the system end an unread one.

        Where that does not, the deadline here lets go of the reply. Its length shows that it is not whole.
        """
        gone = asyncio.create_task(_wait_for_disconnect(receive))
        try:
            await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
            while True:
                for start in range(0, len(reply.body), PIECE_BYTES):
                    if gone.done():
                        return
                    piece = reply.body[start : start + PIECE_BYTES]
                    async with asyncio.timeout(3 * self._patience):
                        await send({"type": "http.response.body", "body": piece, "more_body": True})
                if not reply.has_more:
                    break
                await self._run(environ, reply.read_on)
            await send({"type": "http.response.body", "body": b""})
        finally:
            gone.cancel()


async def _send_whole(reply: Reply, send: Send) -> None:
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    await send({"type": "http.response.body", "body": reply.body})


async def _discard_body(receive: Receive) -> None:
    while (await receive()).get("more_body"):
        pass


async def _wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _address(environ: Environ) -> str:
    return _address_behind(environ["REMOTE_ADDR"], environ.get("HTTP_X_FORWARDED_FOR", ""))


@lru_cache(maxsize=256)
def _address_behind(peer: str, forwarded_for: str) -> str:
    request = HttpRequest()
    request.META = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded_for}
    return client_address(request)


def _look_up_sender(environ: Environ) -> tuple[bool, int]:
    """Whether an editor sends the request, and the limit of its body."""
    try:
        if senders.is_invited_to_restore(environ):
            return True, senders.MAX_BACKUP_BYTES
        editor = senders.editor_of(environ)
        return editor is not None, senders.body_limit(environ["PATH_INFO"], editor)
    except DatabaseError:  # the application will say so
        return False, senders.MAX_BODY_BYTES
    finally:
        close_old_connections()


def _say_busy(environ: Environ, start: Callable[..., Any]) -> Iterable[bytes]:
    """The WSGI application that answers in place of a reply for which there is no room."""
    answer = middleware.set_content_security_policy(middleware.open_api_to_any_origin(errors.busy))
    response: Any = answer(WSGIRequest(environ | {"CONTENT_TYPE": ""}))
    start(str(response.status_code), list(response.items()))
    return [response.content]

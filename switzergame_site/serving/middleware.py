"""The site's own middleware. `settings.MIDDLEWARE` has their order."""

from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware
from django.middleware.gzip import GZipMiddleware
from django.urls import resolve

from quiz.live import restores, snapshot
from quiz.web import rate_limits
from quiz.web.pages import PAGE_POLICY
from quiz.web.reply_cache import Handler

from . import errors, network, senders

BODY_ERROR = "switzergame.body_error"  # in a request's META: why the server could not receive all of it

PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "GET, HEAD, POST, OPTIONS",
    "Access-Control-Allow-Headers": "Accept-Language, Content-Type, If-None-Match, *",
    "Access-Control-Max-Age": "86400",
}
CONTENT_SECURITY_POLICY = f"{PAGE_POLICY}; frame-ancestors 'self'"


def set_content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        return response

    return middleware


class CompressPages(GZipMiddleware):
    """Leaves a download its length, by which a browser knows whether all of it has come."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        return response if response.streaming else super().process_response(request, response)


class CheckHostAndSlash(CommonMiddleware):
    """Lets a platform's probe through, which calls a node by whatever name it has there."""

    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        return None if request.path_info == "/healthz" else super().process_request(request)


def keep_desk_to_this_machine(get_response: Handler) -> Handler:
    """On a server for the room, where a password would cross the network in the clear."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith("/admin/"):
            return get_response(request)
        if settings.DESK_IS_CLOSED:
            return errors.reply(request, 403, "desk_is_local", "desk_is_closed")
        if settings.DESK_IS_LOCAL and not network.is_this_machine(request.META["REMOTE_ADDR"]):
            return errors.reply(request, 403, "desk_is_local")
        return get_response(request)

    return middleware


def open_api_to_any_origin(get_response: Handler) -> Handler:
    """Sends the same CORS headers to everyone, so that a cache needs no copy for each origin."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith("/api/"):
            return get_response(request)
        if request.method == "OPTIONS":
            response: HttpResponseBase = HttpResponse(status=204, headers=PREFLIGHT_HEADERS)
        else:
            response = get_response(request)
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Expose-Headers"] = "ETag, Retry-After"
        return response

    return middleware


def limit_size(get_response: Handler) -> Handler:
    """Keeps a body that is too large, or that did not arrive whole, from every view."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        announced = request.META.get("CONTENT_LENGTH") or ""
        length = int(announced) if announced.isdecimal() else 0
        if length > senders.upload_limit(request.path_info):
            is_upload = request.path_info.startswith(senders.UPLOADS_PATH)
            return errors.reply(request, 413, "too_large", "upload_too_large" if is_upload else None)
        if length > senders.MAX_BODY_BYTES and not senders.is_invited_to_restore(request.META):
            editor = senders.editor_of(request.META)
            if length > senders.body_limit(request.path_info, editor):
                return errors.reply(request, 413, "too_large", None if editor else "upload_needs_login")
        if BODY_ERROR in request.META:
            return errors.body_not_received(request, request.META[BODY_ERROR])
        return get_response(request)

    return middleware


def limit_rate(get_response: Handler) -> Handler:
    """Counts every POST. What stores more than a tap has a lower limit too, which its view spends."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method == "POST":
            is_login = request.path_info == "/admin/login/"
            try:
                rate_limits.spend(request, rate_limits.LOGINS if is_login else rate_limits.POSTS)
            except rate_limits.TooOften as refusal:
                return errors.try_later(request, 429, "rate_limited", refusal.seconds)
        return get_response(request)

    return middleware


def refuse_writes_across_a_restore(get_response: Handler) -> Handler:
    """All but the request that restores, which then writes its own login."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or request.path_info == senders.RESTORE_PATH:
            return get_response(request)
        restored_at = None
        with suppress(DatabaseError):  # the view meets it too, and can then keep what was typed
            restored_at = snapshot.current().restored_at
        with restores.guard(restored_at):
            return get_response(request)

    return middleware


def answer_public_requests(get_response: Handler) -> Handler:
    """Calls a public view directly. It never meets a session or a cookie, so its reply can be cached."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith("/admin/"):
            return get_response(request)
        match = request.resolver_match = resolve(request.path_info)
        try:
            response: HttpResponseBase = match.func(request, *match.args, **match.kwargs)
        except rate_limits.TooOften as refusal:
            return errors.try_later(request, 429, "rate_limited", refusal.seconds)
        return response

    return middleware

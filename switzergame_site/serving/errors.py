"""Errors that no view answered: JSON under /api/, a page elsewhere. None needs the database."""

import logging
import sqlite3
import sys
from typing import Any
from urllib.parse import parse_qsl

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from quiz.api.errors import NO_STORE, ApiError
from quiz.live import snapshot
from quiz.live.restores import RestoredMeanwhile
from quiz.web import negotiation
from quiz.web.rate_limits import TOO_OFTEN

from ..database import storage
from ..desk.nonce import CSRF_FIELD
from . import typed_text
from .budget import NoRoom

RETRY_SECONDS = 5

DETAILS = {
    "invalid_request": _("The request could not be understood."),
    "unknown_host": _("The site is not set up for this address. Its operator can set SITE_URL or use --lan."),
    "forbidden": _("You are not allowed to do this."),
    "foreign_form": _(
        "The form was refused, as it did not come from this site. If it did, the operator can set SITE_URL."
    ),
    "not_found": _("There is nothing at this address."),
    "too_large": _("The request is too large."),
    "upload_too_large": _(
        "This is too large for this page. If it is a backup, an administrator brings it back with "
        "“Restore a backup”, on the desk’s start page."
    ),
    "login_ended": _("Your login has ended."),
    "upload_needs_login": _(
        "Your login has ended. Log in again in another tab, then reload this page to send the form again."
    ),
    "desk_is_local": _(
        "The editors’ desk opens only on the computer that runs this site. Its operator can use --lan-desk."
    ),
    "desk_is_closed": _("The editors’ desk opens only by the program’s icon, on the computer that runs it."),
    "busy": _("The site is busy. Please try again shortly."),
    "request_timeout": _("The request did not arrive in full, so nothing was changed. Please try again."),
    "rate_limited": TOO_OFTEN,
    "locked_out": _(
        "There were too many wrong passwords. Please try again in ten minutes, "
        "or ask an administrator for a password link."
    ),
    "server_error": _("Something went wrong on our side. Please try again."),
    "database_unavailable": _(
        "The database cannot be reached at the moment. Please try again shortly. "
        "Questions can still be looked up."
    ),
    "restored_meanwhile": _(
        "This was not saved, as the site was being restored from a backup. "
        "See how things stand now before you send it again."
    ),
    "disk_full": _(
        "The disk of the computer that runs this site is full, so nothing can be saved until there is room. "
        "Questions can still be looked up."
    ),
    "read_only": _(
        "The site’s data directory is read-only, so nothing can be saved. Questions can still be looked up."
    ),
}

logger = logging.getLogger(__name__)


def reply(request: HttpRequest, status: int, code: str, cause: str | None = None) -> HttpResponse:
    """An error in the request's language. A `cause` has more exact words for it than its `code`."""
    language = _language(request)
    with translation.override(language):
        detail = str(DETAILS[cause or code])
        if request.path_info.startswith("/api/"):
            return ApiError(status, code, detail).response()
        at_the_desk = request.path_info.startswith("/admin/") and code != "desk_is_local"
        context = {"detail": detail, "lang": language, "at_the_desk": at_the_desk}
        if at_the_desk and request.method == "POST" and (status >= 500 or status == 429):
            context |= _unsent_form(request)
        page = render_to_string("error.html", context)
        return HttpResponse(page, status=status, headers=NO_STORE)


def _unsent_form(request: HttpRequest) -> dict[str, Any]:
    """What the page needs to send the form again. One that may be another site's gets no button for that."""
    if not getattr(request, "csrf_processing_done", False) or CSRF_FIELD not in request.POST:
        return {"can_reload": True}
    form = typed_text.given_back(request, is_editor=False)
    if form["is_too_large"] or form["holds_a_secret"]:
        return form | {"can_reload": True}
    return form | {"action": request.get_full_path(), "posted_token": request.POST[CSRF_FIELD]}


def _language(request: HttpRequest) -> str:
    """The interface's language for the request, found without the database."""
    asked = request.path_info[1:].partition("/")[0]
    is_api = asked == "api"
    if is_api:  # not from request.GET, which may be what failed
        query = dict(parse_qsl(request.META.get("QUERY_STRING", "")))
        asked = query.get("lang", "")
    site = snapshot.last_loaded()
    if site:
        language = negotiation.named(site, asked)
        if is_api and not language:
            language = negotiation.accepted(site, request)
        if language:
            return language.interface
    if asked in dict(settings.LANGUAGES):
        return asked
    return translation.get_language_from_request(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return reply(request, 413, "too_large")
    return reply(request, 400, "unknown_host" if isinstance(exception, DisallowedHost) else "invalid_request")


def body_not_received(request: HttpRequest, error: OSError | NoRoom) -> HttpResponse:
    if isinstance(error, NoRoom):
        return busy(request)
    if not isinstance(error, TimeoutError | ConnectionError):
        raise error
    response = reply(request, 408, "request_timeout")
    response["Connection"] = "close"
    return response


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return reply(request, 403, "forbidden")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return reply(request, 404, "not_found")


def try_later(
    request: HttpRequest, status: int, code: str, seconds: int, cause: str | None = None
) -> HttpResponse:
    response = reply(request, status, code, cause)
    response["Retry-After"] = seconds
    return response


def busy(request: HttpRequest) -> HttpResponse:
    if request.path_info.startswith(settings.STATIC_URL):  # nobody would see a page
        return HttpResponse(status=429, headers={**NO_STORE, "Retry-After": RETRY_SECONDS})
    return try_later(request, 429, "rate_limited", RETRY_SECONDS, "busy")


def locked_out(request: HttpRequest, *_details: object) -> HttpResponse:
    return try_later(request, 429, "locked_out", settings.AXES_COOLOFF_TIME.seconds)


def server_error(request: HttpRequest) -> HttpResponse:
    """Answers what a view or a middleware raised. Django calls this while it handles the exception."""
    error = sys.exception()
    if isinstance(error, RestoredMeanwhile):
        return _unavailable(request, "restored_meanwhile")
    if isinstance(error, OperationalError | InterfaceError):
        return database_unavailable(request, error)
    if isinstance(error, OSError | sqlite3.Error) and storage.behind(error):
        return database_unavailable(request, error)
    if isinstance(error, DataError):  # PostgreSQL refuses even to look for a NUL character
        return reply(request, 400, "invalid_request")
    return reply(request, 500, "server_error")


def database_unavailable(request: HttpRequest, error: Exception) -> HttpResponse:
    trouble = storage.behind(error)
    cause = storage.explain(trouble) if trouble else str(error).partition("\n")[0]
    logger.error("The database is unavailable: %s", cause)
    return _unavailable(request, trouble)


def _unavailable(request: HttpRequest, cause: str | None) -> HttpResponse:
    response = try_later(request, 503, "database_unavailable", RETRY_SECONDS, cause)
    vars(response)["_has_been_logged"] = True  # or each poll of each phone would log a traceback
    return response

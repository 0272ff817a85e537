"""Who may send how much. It goes by a request's head alone, so it is known before a body is taken."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import User
from django.http import HttpRequest, QueryDict, parse_cookie

from ..accounts import first_admin

MAX_BODY_BYTES = 2 * 1024 * 1024
MAX_UPLOAD_BYTES = 64 * 1024 * 1024
MAX_CARD_PICTURES_BYTES = 512 * 1024 * 1024  # a whole deck of photos, straight from a phone
MAX_BACKUP_BYTES = 512 * 1024 * 1024
RESTORE_PATH = "/admin/restore/"
UPLOADS_PATH = "/admin/quiz/"


def editor_of(environ: Mapping[str, Any]) -> User | None:
    """The person who is logged in to the desk, if the request goes there."""
    key = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
    if not key or not environ["PATH_INFO"].startswith("/admin/"):
        return None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = auth.get_user(request)
    return user if isinstance(user, User) and user.is_staff else None


def is_invited_to_restore(environ: Mapping[str, Any]) -> bool:
    """Whether a backup comes by the one-time link of a site that has no administrator."""
    if environ["PATH_INFO"] != RESTORE_PATH:
        return False
    return first_admin.is_invited(QueryDict(environ.get("QUERY_STRING", "")).get("token", ""))


def upload_limit(path: str) -> int:
    """The most bytes that anybody may send there. The desk's pages have lower limits of their own."""
    if path == RESTORE_PATH:
        return MAX_BACKUP_BYTES
    if path == "/admin/quiz/motif/import/":
        return MAX_CARD_PICTURES_BYTES
    return MAX_UPLOAD_BYTES if path.startswith(UPLOADS_PATH) else MAX_BODY_BYTES


def body_limit(path: str, editor: User | None) -> int:
    """The most bytes that this person, or a visitor, may send there."""
    if editor is None or (path == RESTORE_PATH and not editor.is_superuser):
        return MAX_BODY_BYTES
    if editor.has_perm("quiz.change_motif"):
        return upload_limit(path)
    if any(name.startswith("quiz.change_") for name in editor.get_all_permissions()):
        return min(upload_limit(path), MAX_UPLOAD_BYTES)
    return MAX_BODY_BYTES

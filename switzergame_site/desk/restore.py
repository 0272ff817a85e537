"""Restoring at the desk: choose a backup, compare it with the site, and confirm.

The chosen file waits in the data directory under a name that only the chooser's session knows.
"""

import logging
import secrets
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import admin, auth
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.management.base import CommandError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from quiz.desk_frame import render_in_frame
from quiz.file_locks import hold
from quiz.live import snapshot

from ..accounts import first_admin
from ..backups import apart, restoring, saving
from ..backups.contents import Contents
from ..database import migrating, preparing, storage
from ..serving.senders import MAX_BACKUP_BYTES

CHOSEN = "chosen_backup"  # in the session
RESTORED = "restored_backup"
SECONDS_KEPT = 24 * 60 * 60

logger = logging.getLogger(__name__)


def view(request: HttpRequest) -> HttpResponseBase:
    if "confirmed" not in request.POST:
        return _page_for_those_who_may(request)
    # A second click waits before its login is looked at, which the first one ends and makes anew.
    lock_file = settings.DATA_DIR / "restore_lock"
    with closing(sqlite3.connect(lock_file, timeout=migrating.SECONDS_TO_WAIT)) as lock:
        hold(lock)
        return _page_for_those_who_may(request)


def _page_for_those_who_may(request: HttpRequest) -> HttpResponseBase:
    """For an administrator, and for the one-time link of a site that has none."""
    if first_admin.is_invited(request.GET.get("token", "")):
        return never_cache(_page)(request)
    response: HttpResponseBase = admin.site.admin_view(_page_for_administrators)(request)
    return response


def _page_for_administrators(request: HttpRequest) -> HttpResponse:
    if not getattr(request.user, "is_superuser", False):
        raise PermissionDenied
    return _page(request)


def _page(request: HttpRequest) -> HttpResponse:
    if "done" in request.GET and RESTORED in request.session:
        return _render(request, "done", {"title": _("The backup is restored")})
    if request.method != "POST":
        return _choice(request)
    try:
        return _restore(request) if "confirmed" in request.POST else _preview(request)
    except restoring.Unusable as refusal:
        return _choice(request, _(refusal.advice))
    except (CommandError, sqlite3.Error, OSError) as error:
        logger.exception("A backup could not be restored.")
        if storage.behind(error) == storage.Trouble.DISK_FULL:
            return _choice(request, _("The disk has no room for this backup. Nothing was changed."))
        return _choice(request, _("The backup could not be restored: %(cause)s") % {"cause": error})


def _choice(request: HttpRequest, error: str = "") -> HttpResponse:
    kept = []
    for name, path in _kept_here().items():
        kept.append((datetime.fromtimestamp(path.stat().st_mtime, UTC), name))
    kept.sort(reverse=True)
    return _render(request, "choose", {"error": error, "kept": kept, "limit": MAX_BACKUP_BYTES})


def _kept_here() -> dict[str, Path]:
    return {path.name: path for path in saving.folder().glob("*.sqlite3")}


def _preview(request: HttpRequest) -> HttpResponse:
    kept = _kept_here().get(request.POST.get("kept", ""))
    source: Any = kept.open("rb") if kept else request.FILES.get("file")
    if source is None:
        return _choice(request, _("Choose a backup."))
    _remove_earlier_choices(request)
    key = secrets.token_hex(16)
    path = _waiting_folder() / key
    try:
        with source, path.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        theirs = apart.run(partial(restoring.look_into, path))
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    request.session.cycle_key()  # it may become an administrator's
    request.session[CHOSEN] = key
    context = {"key": key, "name": Path(source.name).name, "sides": [theirs, Contents.load()]}
    return _render(request, "preview", context)


def _waiting_folder() -> Path:
    folder = Path(settings.DATA_DIR, "restoring")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def _remove_earlier_choices(request: HttpRequest) -> None:
    for path in _waiting_folder().iterdir():
        if path.name == request.session.get(CHOSEN) or time.time() - path.stat().st_mtime > SECONDS_KEPT:
            path.unlink(missing_ok=True)


def _restore(request: HttpRequest) -> HttpResponse:
    """Acts once by itself, as the receipts of the desk's forms are among what it replaces."""
    key = request.POST["confirmed"]
    if key == request.session.get(CHOSEN) and (path := _waiting_folder() / key).exists():
        apart.run(partial(restoring.restore, path, overwrite=True))
        _stay_logged_in(request, key)
        path.unlink()
        _add_shipped_packs()
        snapshot.expire()
    elif key != request.session.get(RESTORED):
        return _choice(request, _("This page is out of date. Choose the backup again."))
    return redirect(f"{request.path}?done")


def _add_shipped_packs() -> None:
    try:
        apart.run(preparing.prepare)
    except Exception:  # the backup is in place, and the next start does this again
        logger.exception("The shipped packs could not be brought up to date.")


def _stay_logged_in(request: HttpRequest, key: str) -> None:
    """Under the same cookie, as after a double click the browser drops the reply that would bring another."""
    account = _account_after(request.user)
    session = request.session
    session.clear()
    session[auth.SESSION_KEY] = str(account.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = account.get_session_auth_hash()
    session[RESTORED] = key
    session.save(must_create=True)


def _account_after(before: Any) -> User:
    """Whoever has logged in with a password keeps it, whatever the backup says of that name."""
    if not isinstance(before, User) or not before.has_usable_password():
        return first_admin.find_or_make()
    account = User.objects.filter(username=before.username).first() or User(username=before.username)
    account.password = before.password
    account.is_active = account.is_staff = account.is_superuser = True
    account.save()
    return account


def _render(request: HttpRequest, step: str, context: dict[str, Any]) -> HttpResponse:
    context = {"title": _("Restore a backup")} | context
    return render_in_frame(request, f"admin/restore/{step}.html", context)

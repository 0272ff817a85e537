"""The admin's frame: its titles, its own pages and its start page."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Case, Subquery, When
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_protect
from django.views.i18n import set_language

from quiz.editorial import roles
from quiz.live.appearance import SiteAppearance
from quiz.live.site_texts import DEFAULT_NAME
from quiz.models import Report, Site, SiteText
from quiz.online.standing import Standing
from quiz.website import exports

from .. import __version__
from . import download, menu, start
from .once import acts_once
from .unsent import keeps_typed_text


def _way_and_own_name() -> tuple[str, str]:
    """The way of publishing, and the site's name in the desk's language. One query, as every page asks."""
    preference = Case(
        When(language=get_language(), then=0), When(language=settings.LANGUAGE_CODE, then=1), default=2
    )
    names = SiteText.objects.exclude(name="").order_by(preference, "language").values("name")
    way, name = Site.objects.values_list("way", Subquery(names[:1])).get()
    return way, name or DEFAULT_NAME


def _state_of_the_website(way: str) -> dict[str, Any]:
    standing = Standing.load() if way == Site.Way.WEB_SPACE else None
    is_uploaded_from_here = standing is not None and bool(standing.space.folder)
    return {
        "standing": standing,
        "why_website_is_behind": "" if is_uploaded_from_here else exports.why_behind(),
    }


class Desk(admin.AdminSite):
    site_header = site_title = _("Editors’ desk")
    index_title = _("What would you like to work on?")
    index_template = "admin/start.html"

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Every page of the desk comes through here, so each form acts once and keeps what was typed."""
        return csrf_protect(keeps_typed_text(super().admin_view(acts_once(view), cacheable)))

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        way, own_name = _way_and_own_name()
        context["available_apps"] = menu.for_way(context["available_apps"], way)
        context["is_desktop"] = settings.IS_DESKTOP
        return context | {"appearance": SiteAppearance.load(), "own_name": own_name, "way": way}

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # Their package registers with this site, once that exists.
        from quiz.admin.online.qr_codes import QrCodePage
        from quiz.admin.online.upload import OnlinePage
        from quiz.admin.online.way import WayPage
        from quiz.admin.online.web_space import FolderPage, KeyPage, LoginPage
        from quiz.admin.online.website import WebsitePage

        from .guide import GuidePage

        return [
            # Needs no account, so that the login page can offer it.
            path("language/", set_language, name="set_language"),
            path("guide/", self.admin_view(GuidePage.as_view()), name="guide"),
            path("qr-code/", self.admin_view(QrCodePage.as_view()), name="qr_code"),
            path("website/", self.admin_view(WebsitePage.as_view()), name="website"),
            path("way/", self.admin_view(WayPage.as_view()), name="way"),
            path("online/", self.admin_view(OnlinePage.as_view()), name="online"),
            path("online/login/", self.admin_view(LoginPage.as_view()), name="web_space"),
            path("online/key/", self.admin_view(KeyPage.as_view()), name="web_space_key"),
            path("online/folder/", self.admin_view(FolderPage.as_view()), name="web_space_folder"),
            path("backup/", self.admin_view(download.backup), name="backup"),
            *super().get_urls(),
        ]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        return apps if app_label else menu.arrange(apps, request.user)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        context = {
            "version": __version__,
            "backups": download.standing(),
            "tiles": start.tiles(request.user),
            "open_reports": Report.objects.filter(done=False),
        }
        page = super().index(request, context | (extra_context or {}))
        if page.context_data and isinstance(request.user, User) and request.user.has_perm(roles.PUBLISH):
            page.context_data |= _state_of_the_website(page.context_data["way"])
        return page

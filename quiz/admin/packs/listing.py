"""The list of packs, their settings, and the addresses of each pack's pages."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from ...cards import DECK
from ...editorial import drafts, offering, pack_settings, question_pictures
from ...editorial.drafts import Change, Reason
from ...models import Pack, Release, Site
from ..common.base import DeskAdmin
from ..common.notices import mention_stored_copies
from ..imports.filling import FillAction
from ..imports.pages import ImportedPage, ImportPage
from ..machine.drafts import MachineDraftsPage
from ..machine.review import MachineReviewPage
from ..machine.secret import SecretPage
from .answers import AnswersPage
from .export import ExportPage, template
from .forms import PLACE, NewPackForm, SettingsForm, title_fields
from .history import HistoryPage, StepPage
from .pages import OfferAction, OverviewPage
from .printing import PrintPage
from .releases import ConfirmAction, PublishPage, ReleasePage, ReleasesPage
from .shipped import ShippedPacksPage

PAGES = [
    ("overview", "", OverviewPage),
    ("publish", "publish/", PublishPage),
    ("confirm", "publish/confirm/", ConfirmAction),
    ("fill", "publish/fill/", FillAction),
    ("releases", "releases/", ReleasesPage),
    ("release", "releases/<int:number>/", ReleasePage),
    ("answers", "answers/", AnswersPage),
    ("print", "print/", PrintPage),
    ("export", "export/", ExportPage),
    ("machine", "machine/", MachineDraftsPage),
    ("machine_review", "machine/<slug:lang>/", MachineReviewPage),
    ("history", "history/", HistoryPage),
    ("step", "history/<moment>/", StepPage),
    ("imported", "imported/", ImportedPage),
    ("offer", "offer/<slug:action>/", OfferAction),
]


@admin.register(Pack)
class PackAdmin(DeskAdmin):
    list_display = ["name", "slug", "source_language", "filled", "release", "standing"]
    list_display_links = None
    list_select_related = ["source_language"]
    ordering = ["retired", "id"]
    actions = None

    def get_urls(self) -> list[URLPattern]:
        at_desk = self.admin_site.admin_view
        pages = [
            path(f"<int:pk>/{route}", at_desk(page.as_view()), name=f"quiz_pack_{name}")
            for name, route, page in PAGES
        ]
        pages += [
            path("import/", at_desk(ImportPage.as_view()), name="quiz_pack_import"),
            path("shipped/", at_desk(ShippedPacksPage.as_view()), name="quiz_pack_shipped"),
            path("deepl/", at_desk(SecretPage.as_view()), name="quiz_machine_secret"),
            path("template/", at_desk(template), name="quiz_pack_template"),
        ]
        return pages + [url for url in super().get_urls() if url.name != "quiz_pack_history"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pack]:
        newest_first = Release.objects.filter(pack=OuterRef("pk")).order_by("-number")
        packs: QuerySet[Pack] = super().get_queryset(request)
        return packs.annotate(
            question_count=Count("questions"),
            release_number=Subquery(newest_first.values("number")[:1]),
            is_default=Exists(Site.objects.filter(default_pack=OuterRef("pk"))),
        )

    @admin.display(description=_("title"))
    def name(self, pack: Pack) -> str:
        return format_html(
            '<a href="{}"><b>{}</b></a>', reverse("admin:quiz_pack_overview", args=[pack.pk]), pack
        )

    @admin.display(description=_("questions"), ordering="question_count")
    def filled(self, pack: Any) -> str:
        return f"{pack.question_count}/{len(DECK)}"

    @admin.display(description=_("release"))
    def release(self, pack: Any) -> Any:
        return pack.release_number

    @admin.display(description=_("for players"))
    def standing(self, pack: Any) -> Any:
        if pack.retired:
            return _("retired")
        if not pack.release_number:
            return _("not published yet")
        if pack.unlisted:
            return _("unlisted")
        return _("default pack") if pack.is_default else _("on offer")

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Pack | None:
        pack: Pack | None = super().get_object(request, object_id, from_field)
        if pack and request.method == "POST":
            drafts.lock(pack)  # so that no import changes the settings between the merge and the save
            pack = super().get_object(request, object_id, from_field)
        return pack

    def get_fields(self, request: HttpRequest, obj: Pack | None = None) -> Any:
        settings = ["slug", *title_fields(), "source_language", *PLACE]
        return settings if obj else ["copy_of", *settings]

    def get_readonly_fields(self, request: HttpRequest, obj: Pack | None = None) -> list[str]:
        if obj is None:
            return []
        # A page opened before the pack was first published has these fields.
        # A change in them is refused, not dropped.
        were_sent = any(name in request.POST for name in PLACE)
        return ["slug"] if were_sent or pack_settings.may_place(request.user, obj) else ["slug", *PLACE]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        """Plain fields, without the admin's buttons that add or change another pack."""
        if db_field.name in PLACE:
            return db_field.formfield()
        return super().formfield_for_dbfield(db_field, request, **options)

    def get_form(
        self, request: HttpRequest, obj: Pack | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        if obj and not self.has_change_permission(request, obj):
            raise PermissionDenied
        base = SettingsForm if obj else NewPackForm
        form = type("PackForm", (base,), {**title_fields(), "user": request.user})
        return super().get_form(request, obj, change, form=form, **kwargs)

    def save_model(self, request: HttpRequest, obj: Pack, form: Any, change: bool) -> None:
        if change:
            drafts.write(obj, form.content, Change(Reason.EDIT, request.user))
        else:
            obj.pk = drafts.create(form.content, Change(Reason.CREATE, request.user)).pk
            if original := form.cleaned_data["copy_of"]:
                Pack.objects.filter(pk=obj.pk).update(borrowed=original.borrowed)
        if form.place:
            offering.place(obj, **form.place)
        if obj.releases.exists() and set(PLACE) & set(form.changed_data):
            mention_stored_copies(request, is_unlisted=obj.unlisted and "unlisted" not in form.changed_data)
        obj.refresh_from_db()

    def response_post_save_change(self, request: HttpRequest, obj: Pack) -> HttpResponseRedirect:
        return self.response_post_save_add(request, obj)

    def response_post_save_add(self, request: HttpRequest, obj: Pack) -> HttpResponseRedirect:
        return redirect("admin:quiz_pack_overview", obj.pk)

    def has_delete_permission(self, request: HttpRequest, obj: Pack | None = None) -> bool:
        was_published = obj is not None and obj.releases.exists()
        return super().has_delete_permission(request, obj) and not was_published

    def delete_model(self, request: HttpRequest, obj: Pack) -> None:
        super().delete_model(request, obj)
        question_pictures.remove_unused()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A draft goes with its pack: it needs no permission and no list of its own."""
        counts = {_("questions"): sum(pack.question_count for pack in objs)}
        return [str(pack) for pack in objs], counts, set(), []

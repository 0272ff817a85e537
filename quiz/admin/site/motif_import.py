"""All card pictures at once: choose the files, look at the matches, confirm. And their names as a sheet."""

from base64 import b64encode
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.mixins import PermissionRequiredMixin
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.generic import FormView, TemplateView, View

from ...cards import CARDS, Card
from ...desk_frame import FrameMixin
from ...editorial import motifs
from ...editorial.motifs import MotifChange
from ...exporting.csv_file import csv_file
from ...exporting.motif_names import motif_names
from ...exporting.workbook import workbook
from ...importing.motifs import files, planning
from ...importing.motifs.plans import MotifPlan
from ...live.motifs import CardMotif
from ...models import Language, Motif
from ..common.downloads import download
from ..common.notices import mention_stored_copies
from ..common.waiting import Waiting

PERMISSION = "quiz.change_motif"
TITLE = _("All card pictures at once")
MAX_UPLOAD_MEGABYTES = 500  # 55 photos straight from a phone
KIND = "motifs"


class _SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class _SeveralFilesField(forms.Field):
    widget = _SeveralFilesInput


class _UploadForm(forms.Form):
    upload = _SeveralFilesField(label=_("Files"), error_messages={"required": _("Choose a file.")})
    language = forms.ModelChoiceField(
        Language.objects.all(),
        label=_("Language of the names"),
        help_text=_("For the motifs’ names in the names of the files."),
        empty_label=None,
    )


class UploadPage(FrameMixin, PermissionRequiredMixin, FormView):
    permission_required = PERMISSION
    template_name = "admin/quiz/motif_upload.html"
    title = TITLE
    form_class = _UploadForm

    def get_initial(self) -> dict[str, Any]:
        return {"language": get_language()}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        own = {
            "example_card": CARDS["hearts-8"],
            "example_joker": CARDS["joker-2"],
            "max_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
            "max_megabytes": MAX_UPLOAD_MEGABYTES,
        }
        return super().get_context_data(**own, **context)

    def form_valid(self, form: _UploadForm) -> HttpResponse:
        try:
            given = files.in_uploads(form.cleaned_data["upload"])
            plan = planning.plan(given, form.cleaned_data["language"].code)
        except files.Unusable as problem:
            form.add_error("upload", str(problem))
            return self.form_invalid(form)
        return redirect("admin:quiz_motif_preview", Waiting(self.request.user, KIND).keep(plan.as_json()))


@dataclass(frozen=True)
class _PreviewRow:
    card: Card
    file_name: str
    old_picture: str | None
    new_picture: str | None
    names: list[tuple[str, str, str]]  # the language, the name until now, the new one


class PreviewPage(FrameMixin, PermissionRequiredMixin, TemplateView):
    permission_required = PERMISSION
    template_name = "admin/quiz/motif_preview.html"
    title = TITLE

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        content = Waiting(request.user, KIND).content(kwargs["upload"])
        if content is None:
            return self._no_longer_waiting()
        plan = MotifPlan.from_json(content)
        stored = Motif.objects.defer("picture", "thumbnail").in_bulk()
        rows = [_row(change, stored.get(change.card) or Motif(), plan) for change in plan.changes]
        return self.render_to_response({"plan": plan, "rows": rows})

    def post(self, request: HttpRequest, upload: UUID) -> HttpResponse:
        waiting = Waiting(request.user, KIND)
        with transaction.atomic():
            content = waiting.content(upload)
            if content is None or not waiting.remove(upload):
                return self._no_longer_waiting()
            changes = self._ticked(MotifPlan.from_json(content)) if "confirm" in request.POST else []
            motifs.store(changes)
        if changes:
            done = ngettext("%(count)d card was changed.", "%(count)d cards were changed.", len(changes))
            messages.success(request, done % {"count": len(changes)})
            mention_stored_copies(request)
        else:
            messages.info(request, _("No card was changed."))
        return redirect("admin:quiz_motif_changelist")

    def _ticked(self, plan: MotifPlan) -> list[MotifChange]:
        cards, names = self.request.POST.getlist("cards"), self.request.POST.getlist("names")
        changes = []
        for change in plan.changes:
            change.names = {
                code: name for code, name in change.names.items() if f"{change.card} {code}" in names
            }
            if change.card in cards and (change.picture or change.names):
                changes.append(change)
        return changes

    def _no_longer_waiting(self) -> HttpResponse:
        message = _("These files no longer wait: they were imported, discarded, or left for over a day.")
        messages.warning(self.request, message)
        return redirect("admin:quiz_motif_changelist")


def _row(change: MotifChange, motif: Motif, plan: MotifPlan) -> _PreviewRow:
    old_picture = new_picture = None
    if change.picture:
        old_picture = CardMotif.of(motif).thumbnail
        new_picture = "data:image/webp;base64," + b64encode(change.picture.thumbnail).decode()
    names = [(code, motif.names.get(code, ""), name) for code, name in change.names.items()]
    return _PreviewRow(
        CARDS[change.card], plan.file_names.get(change.card, ""), old_picture, new_picture, names
    )


class NamesDownload(PermissionRequiredMixin, View):
    permission_required = PERMISSION

    def get(self, request: HttpRequest) -> FileResponse:
        if request.GET.get("format") == "csv":
            content, name = csv_file(motif_names(), ","), "motifs.csv"
        else:
            content, name = workbook(motif_names(), title=str(capfirst(_("card motifs")))), "motifs.xlsx"
        return download(content, name)

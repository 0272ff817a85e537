"""Downloading a pack's draft, and the empty template."""

from typing import Any

from django import forms
from django.http import FileResponse, HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from ... import exporting
from ...editorial import drafts, roles
from ...models import Language
from ..common.downloads import download
from .pages import PackPage


class ExportForm(forms.Form):
    format = forms.ChoiceField(
        label=_("Format"),
        choices=exporting.Format.choices,
        initial=exporting.Format.XLSX,
        widget=forms.RadioSelect,
    )
    language = forms.ModelChoiceField(
        Language.objects.all(), required=False, label=_("language"), empty_label=_("All")
    )


class ExportPage(PackPage):
    template_name = "admin/quiz/pack/export.html"
    permission_required = "quiz.view_question"
    title = _("Export")

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        self.form = ExportForm(request.GET or None, initial=self._usual_choices())
        if self.form.is_valid():
            format, language = self.form.cleaned_data["format"], self.form.cleaned_data["language"]
            code = language.code if language else ""
            draft, site_languages = drafts.read(self.pack), Language.objects.values_list("code", flat=True)
            try:
                return _download(exporting.export(draft, format, code, site_languages, self.pack.borrowed))
            except exporting.CannotExport as refusal:
                self.form.add_error("language", str(refusal))
        return super().get(request, *args, **kwargs)

    def _usual_choices(self) -> dict[str, str]:
        """A translator comes for a sheet in their own language."""
        own = roles.own_languages(self.request.user) - {self.pack.source_language_id}
        if not own:
            return {}
        return {"format": exporting.Format.TRANSLATOR, "language": own.pop() if len(own) == 1 else ""}

    def details(self) -> dict[str, Any]:
        return {"form": self.form}


def template(request: HttpRequest) -> FileResponse:
    """Downloads the empty template, in the language in which somebody uses the desk."""
    codes = list(Language.objects.values_list("code", flat=True))
    language = get_language() or ""
    return _download(exporting.template(language if language in codes else codes[0]))


def _download(file: exporting.File) -> FileResponse:
    return download(file.data, file.name, file.media_type)

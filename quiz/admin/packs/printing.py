"""Printing a pack's booklet, and the table card."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Model
from django.http import FileResponse, HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from ...editorial import offering
from ...models import Language, Pack, Release
from ...web.addresses import is_local, public_url
from ..common.downloads import download
from ..online.qr_codes import pack_address, pack_warnings, remembered_address
from .pages import PackPage


class ReleaseField(forms.ModelChoiceField):
    def label_from_instance(self, release: Model) -> str:
        return _("Release %(number)d") % {"number": self.prepare_value(release)}


class PrintForm(forms.Form):
    language = forms.ModelChoiceField(Language.objects.all(), label=_("language"), empty_label=None)

    def __init__(self, pack: Pack, data: Any, *, with_release: bool) -> None:
        super().__init__(data, initial={"language": pack.source_language_id}, auto_id=False)
        if with_release:
            releases = pack.releases.defer("data").order_by("-number")
            self.fields["release"] = ReleaseField(
                releases, label=Release._meta.verbose_name, to_field_name="number", empty_label=None
            )


class PrintPage(PackPage):
    template_name = "admin/quiz/pack/print.html"
    permission_required = "quiz.view_release"
    title = _("Print")

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        from ...printing.typography import Unprintable

        self.address = public_url(request, reverse("home"))
        if is_local(self.address):
            self.address = remembered_address(request) or self.address
        self.booklet_form, self.card_form = self.form("booklet"), self.form("card")
        try:
            if self.booklet_form.is_valid():
                return self.booklet(**self.booklet_form.cleaned_data)
            if self.card_form.is_valid():
                return self.table_card(**self.card_form.cleaned_data)
        except Unprintable as refusal:
            messages.error(request, str(refusal))
        return super().get(request, *args, **kwargs)

    def form(self, document: str) -> PrintForm:
        asked = self.request.GET if self.request.GET.get("document") == document else None
        return PrintForm(self.pack, asked, with_release=document == "booklet")

    def booklet(self, release: Release, language: Language) -> FileResponse:
        from ...printing.booklet import booklet

        return download(booklet(release, language), f"{self.pack.slug}-{release.number}-{language.code}.pdf")

    def table_card(self, language: Language) -> FileResponse:
        from ...printing.table_card import table_card

        named_pack = None if offering.is_default(self.pack) else self.pack
        pdf = table_card(self._card_address(language), language, named_pack)
        return download(pdf, f"table-card-{language.code}.pdf")

    def _card_address(self, language: Language) -> str:
        """The site's start page shows the default pack. Any other has an address of its own."""
        if offering.is_default(self.pack):
            return self.address
        return pack_address(self.address, self.pack, language)

    def details(self) -> dict[str, Any]:
        return {
            "booklet_form": self.booklet_form if self.pack.releases.exists() else None,
            "card_form": self.card_form,
            "address": self._card_address(self.pack.source_language),
            "warnings": pack_warnings(self.pack),
            "address_is_local": is_local(self.address),
        }

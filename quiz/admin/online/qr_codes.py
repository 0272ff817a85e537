"""The QR code of the site or of one pack, for an address that the owner types."""

from base64 import b64encode
from datetime import timedelta
from typing import Any
from urllib.parse import urljoin

from django import forms
from django.contrib import messages
from django.contrib.auth.mixins import PermissionRequiredMixin
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from ...desk_frame import FrameMixin
from ...models import Language, Pack, WebSpace
from ...printing import qr_files
from ...web.addresses import is_local, public_url
from ..common.downloads import download
from .site_address import SiteAddressField, site_folder

# A cookie, as the session ends at each logout, and as anybody at the desk may try out an address.
ADDRESS_COOKIE = "site_address"
ADDRESS_KEPT_FOR = timedelta(days=400)  # the longest that browsers allow


def remembered_address(request: HttpRequest) -> str:
    """The address of the site for which this browser last made a code, or else that of the web space."""
    return request.get_signed_cookie(ADDRESS_COOKIE, default="") or WebSpace.load().public_address


def pack_address(site_address: str, pack: Pack, language: Language) -> str:
    """Where a pack opens on the site at that address, be it served or exported."""
    path = reverse("pack-picker", args=[language.code, pack.public_name])
    return urljoin(site_folder(site_address), path.removeprefix(reverse("home")))


def pack_warnings(pack: Pack) -> list[Any]:
    """Why the code of this pack may lead nowhere."""
    warnings = []
    if pack.retired or not pack.releases.exists():
        warnings.append(_("Players do not see this pack at the moment. Its code works once they do."))
    if pack.unlisted:
        warnings.append(
            _("A downloaded website leaves out unlisted packs. This code needs the address of this server.")
        )
    return warnings


class _QrCodeForm(forms.Form):
    address = SiteAddressField()
    pack = forms.ModelChoiceField(
        Pack.objects.all(),
        label=_("The code opens"),
        to_field_name="slug",
        required=False,
        empty_label=_("the whole site"),
    )
    language = forms.ModelChoiceField(
        Language.objects.all(),
        label=_("Language"),
        help_text=_("For the table card, and for the first page of a pack."),
        empty_label=None,
    )

    def target(self) -> str:
        """The address that the code holds."""
        address, pack = self.cleaned_data["address"], self.cleaned_data["pack"]
        return pack_address(address, pack, self.cleaned_data["language"]) if pack else str(address)


class QrCodePage(FrameMixin, PermissionRequiredMixin, TemplateView):
    permission_required = "quiz.view_release"
    template_name = "admin/quiz/qr_code.html"
    title = _("QR code")

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = _QrCodeForm(request.GET if "address" in request.GET else None, initial=self._initial())
        context = {"form": form}
        if not form.is_valid():
            return self.render_to_response(context)
        file = _asked_file(request, form)
        response = file or self.render_to_response(context | _preview(form))
        response.set_signed_cookie(
            ADDRESS_COOKIE,
            form.cleaned_data["address"],
            max_age=ADDRESS_KEPT_FOR,
            path=reverse("admin:index"),
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
        return response

    def _initial(self) -> dict[str, Any]:
        own_address = public_url(self.request, reverse("home"))
        reachable_address = "" if is_local(own_address) else own_address
        return {
            "address": remembered_address(self.request) or reachable_address,
            "pack": self.request.GET.get("pack"),
            "language": self.request.GET.get("language", get_language()),
        }


def _preview(form: _QrCodeForm) -> dict[str, Any]:
    target, pack = form.target(), form.cleaned_data["pack"]
    warnings = pack_warnings(pack) if pack else []
    if is_local(target):
        warnings.append(_("Phones cannot open this address, as it works on this computer only."))
    picture = "data:image/svg+xml;base64," + b64encode(qr_files.as_svg(target)).decode()
    return {"target": target, "picture": picture, "warnings": warnings}


def _asked_file(request: HttpRequest, form: _QrCodeForm) -> HttpResponseBase | None:
    kind = request.GET.get("download", "")
    pack, language = form.cleaned_data["pack"], form.cleaned_data["language"]
    subject = f"{pack.slug}-{language.code}" if pack else "site"
    if kind == "svg":
        content, name = qr_files.as_svg(form.target()), f"qr-code-{subject}.svg"
    elif kind == "png":
        content, name = qr_files.as_png(form.target()), f"qr-code-{subject}.png"
    elif kind == "card":
        from ...printing.table_card import table_card
        from ...printing.typography import Unprintable

        try:
            content, name = table_card(form.target(), language, pack), f"table-card-{subject}.pdf"
        except Unprintable as refusal:
            messages.error(request, str(refusal))
            return None
    else:
        return None
    return download(content, name)

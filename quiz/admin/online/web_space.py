"""Where an administrator sets up the web space: its login, its server's key, and the folder."""

import posixpath
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from ...models import WebSpace
from ...online import web_space
from ...upload import folders, login
from ...upload.destination import Protocol
from ...upload.errors import Cause, UploadFailed
from ..common.base import AdministratorsPage
from .site_address import SiteAddressField, site_folder

AS_TYPED = {"class": "vTextField", "autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


class _LoginForm(forms.Form):
    server = forms.CharField(
        label=_("Server"),
        help_text=_("Such as ftp.example.ch. Add a port only if the letter names one: example.ch:2222"),
        max_length=255,
        widget=forms.TextInput(AS_TYPED),
    )
    user = forms.CharField(label=_("User name"), max_length=255, widget=forms.TextInput(AS_TYPED))
    password = forms.CharField(
        label=_("Password"),
        max_length=255,
        required=False,
        strip=False,
        # Or a browser would fill in the password of the desk.
        widget=forms.PasswordInput({"class": "vTextField", "autocomplete": "new-password"}),
    )
    public_address = SiteAddressField()

    def __init__(self, stored: WebSpace, data: Any = None) -> None:
        initial = {"server": stored.server, "user": stored.user, "public_address": stored.public_address}
        super().__init__(data, initial=initial)
        if web_space.password(stored):
            self.fields["password"].help_text = _("Leave it empty to keep the stored one.")


@method_decorator(sensitive_post_parameters(), name="dispatch")
class LoginPage(AdministratorsPage):
    template_name = "admin/quiz/online/login.html"
    title = _("Your web space")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        stored = WebSpace.load()
        return {"space": stored, "form": kwargs.get("form") or _LoginForm(stored)}

    def post(self, request: HttpRequest) -> HttpResponseBase:
        if "forget" in request.POST:
            web_space.forget()
            messages.success(request, _("The login is forgotten. Your website stays as it is."))
            return redirect("admin:web_space")
        form = _LoginForm(WebSpace.load(), request.POST)
        if form.is_valid():
            try:
                return self._take(**form.cleaned_data)
            except UploadFailed as failure:
                form.add_error(None, str(failure))
            except forms.ValidationError as error:
                form.add_error("password", error)
        return self.render_to_response(self.get_context_data(form=form))

    def _take(self, server: str, user: str, password: str, public_address: str) -> HttpResponseBase:
        found = login.find(server, user, password)
        space = web_space.with_login(found)
        space.public_address = site_folder(public_address)
        password = password or web_space.password(space)
        if not password:
            raise forms.ValidationError(_("Type the password for this server and user."))
        if not space.offered_key:
            login.check(replace(found, password=password))
        web_space.store(space, password)
        return _next_step(space)


class KeyPage(AdministratorsPage):
    """The password goes to an SFTP server only once its key has been accepted here."""

    template_name = "admin/quiz/online/key.html"
    title = _("Is this your server?")

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:  # type: ignore[override]
        space = WebSpace.load()
        return self.render_to_response({"space": space}) if space.offered_key else _next_step(space)

    def post(self, request: HttpRequest) -> HttpResponseBase:
        space = WebSpace.load()
        if not space.offered_key or request.POST.get("key") != space.offered_key:
            return _next_step(space)
        space.fingerprint, space.offered_key = space.offered_key, ""
        web_space.save(space)
        try:
            login.check(web_space.login(space))
        except UploadFailed as failure:
            messages.error(request, str(failure))
            if failure.cause == Cause.WRONG_PASSWORD:
                hint = _(
                    "If the password is right, this user may only have FTP. Type the server as %(server)s"
                )
                messages.info(request, hint % {"server": f"{Protocol.FTPS.value}://{space.host}"})
            return redirect("admin:web_space")
        return _next_step(space)


class _FolderForm(forms.Form):
    folder = forms.RegexField(r"^/", max_length=1000, strip=False, widget=forms.HiddenInput)
    name = forms.CharField(
        label=_("Name of a new folder"), max_length=100, required=False, widget=forms.TextInput(AS_TYPED)
    )


class FolderPage(AdministratorsPage):
    template_name = "admin/quiz/online/folder.html"
    title = _("The folder of your website")

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:  # type: ignore[override]
        space = WebSpace.load()
        if not _can_log_in(space):
            return _next_step(space)
        asked = _FolderForm(request.GET)
        return self._show(space, asked.cleaned_data["folder"] if asked.is_valid() else "")

    def post(self, request: HttpRequest) -> HttpResponseBase:
        space, form = WebSpace.load(), _FolderForm(request.POST)
        if not _can_log_in(space):
            return _next_step(space)
        if not form.is_valid():
            return redirect("admin:web_space_folder")
        folder, name = form.cleaned_data["folder"], form.cleaned_data["name"]
        try:
            chosen = folders.make(web_space.login(space, folder), name) if "make" in request.POST else folder
            folders.check(web_space.login(space, chosen))
        except UploadFailed as failure:
            return self._show(space, folder, refusal=str(failure), name=name)
        space.folder = chosen
        web_space.save(space)
        messages.success(request, _("Your web space is set up."))
        return redirect("admin:online")

    def _show(self, space: WebSpace, folder: str, refusal: str = "", name: str = "") -> HttpResponseBase:
        try:
            folder = folder or login.check(web_space.login(space))
            names = folders.inside(web_space.login(space, folder))
        except UploadFailed as failure:
            return self.render_to_response({"space": space, "refusal": str(failure)})
        context = {
            "space": space,
            "refusal": refusal,
            "folder": folder,
            "parent": posixpath.dirname(folder) if folder != "/" else "",
            "inside": [(each, posixpath.join(folder, each)) for each in names],
            "form": _FolderForm(initial={"folder": folder, "name": name}),
        }
        return self.render_to_response(context)


def _can_log_in(space: WebSpace) -> bool:
    return bool(web_space.password(space)) and not space.offered_key


def _next_step(space: WebSpace) -> HttpResponseBase:
    if not web_space.password(space):
        return redirect("admin:web_space")
    if space.offered_key:
        return redirect("admin:web_space_key")
    return redirect("admin:online" if space.folder else "admin:web_space_folder")

"""Where an administrator enters the secret for DeepL. No page ever shows it again."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from ...machine import secret
from ...machine.errors import CannotTranslate
from ...models import Pack
from ..common.base import AdministratorsPage


class _SecretForm(forms.Form):
    secret = forms.CharField(
        label=_("DeepL API key"),
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "off", "class": "vTextField"}),
    )

    def clean_secret(self) -> str:
        from ...machine.service import connect

        typed: str = self.cleaned_data["secret"]
        try:
            with connect(typed) as service:
                service.check_secret()
        except CannotTranslate as error:
            raise forms.ValidationError(str(error)) from error
        return typed


@method_decorator(sensitive_post_parameters(), name="dispatch")
class SecretPage(AdministratorsPage):
    template_name = "admin/quiz/machine/secret.html"
    title = _("DeepL API key")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {
            "form": kwargs.get("form") or _SecretForm(),
            "has_secret": secret.exists(),
            "is_from_environment": secret.is_from_environment(),
        }

    def post(self, request: HttpRequest) -> HttpResponse:
        if secret.is_from_environment():
            return self.get(request)
        if "remove" in request.POST:
            secret.remove()
            messages.success(request, _("The key is removed. Nothing more is sent to DeepL."))
            return redirect(request.path)
        form = _SecretForm(request.POST)
        if not form.is_valid():
            return self.get(request, form=form)
        secret.store(form.cleaned_data["secret"])
        if pack := Pack.objects.filter(slug=request.GET.get("pack")).first():  # the one that led here
            messages.success(request, _("DeepL accepts the key."))
            return redirect("admin:quiz_pack_machine", pack.pk)
        messages.success(request, _("DeepL accepts the key. Open a pack, and choose “Machine drafts”."))
        return redirect("admin:index")

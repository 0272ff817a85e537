"""Asks by which way players get the questions, so that the desk shows only what belongs to it."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from ...models import Site
from ..common.base import AdministratorsPage


class WayPage(AdministratorsPage):
    template_name = "admin/quiz/online/way.html"
    title = _("Where do players find your questions?")

    def post(self, request: HttpRequest) -> HttpResponseBase:
        if (way := request.POST.get("way")) in Site.Way.values:
            Site.objects.update(way=way)
        return redirect("admin:index")

"""The bases of the desk's admins, and of the pages that only an administrator may open."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.mixins import UserPassesTestMixin
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.views.generic import TemplateView

from ...desk_frame import FrameMixin


class AdministratorsPage(FrameMixin, UserPassesTestMixin, TemplateView):
    def test_func(self) -> bool:
        return bool(getattr(self.request.user, "is_superuser", False))


def wait_for_other_saves(model: type[Model]) -> None:
    """Lets one transaction at a time save this model's forms. Its content type stands in for a new row."""
    content_type = ContentType.objects.get_for_model(model)
    ContentType.objects.select_for_update(no_key=True).get(pk=content_type.pk)


class DeskAdmin(admin.ModelAdmin):
    """Takes its forms one at a time, so that what a form checks still holds when it is saved.

    Otherwise PostgreSQL lets two find the same name free, or write back what the other has just changed.
    """

    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, *args, **options)
        with transaction.atomic():
            wait_for_other_saves(self.model)
            return super().changeform_view(request, *args, **options)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        context["show_save_and_add_another"] = False  # nothing here is added in batches
        return super().render_change_form(request, context, *args, **options)

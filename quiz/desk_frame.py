"""Puts a page of our own into the desk's frame: its header, its menu and the site's look.

It stands outside `quiz.admin`, which cannot be imported until the desk exists.
"""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.views.generic.base import TemplateResponseMixin


def render_in_frame(
    request: HttpRequest, template: str | list[str], context: dict[str, Any], **options: Any
) -> TemplateResponse:
    return TemplateResponse(request, template, admin.site.each_context(request) | context, **options)


class FrameMixin(TemplateResponseMixin):
    """The same for one of Django's generic views. A title in its context wins over that of its class."""

    title: Any = ""

    def render_to_response(self, context: dict[str, Any], **options: Any) -> TemplateResponse:
        context = {"title": self.title, **context}
        return render_in_frame(self.request, self.get_template_names(), context, **options)

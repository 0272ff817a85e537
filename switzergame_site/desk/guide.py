"""The owner's way from a spreadsheet to her own website, in the desk's languages."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from quiz.desk_frame import FrameMixin
from quiz.models import Pack, Site


class GuidePage(FrameMixin, TemplateView):
    template_name = "admin/guide.html"
    title = _("From a spreadsheet to your website")

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return {"pack": _own_pack()}


def _own_pack() -> Pack | None:
    """The pack that the guide's links lead to: the newest that did not come with the product."""
    shipped = Site.objects.get().loaded_packs
    return Pack.objects.filter(retired=False).exclude(slug__in=shipped).order_by("id").last()

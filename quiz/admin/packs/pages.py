"""What the pages of one pack share, and its overview."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.mixins import PermissionRequiredMixin
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from ...desk_frame import FrameMixin
from ...editorial import offering, roles
from ...models import Language, Pack
from ...web.addresses import public_url
from ..common.notices import mention_stored_copies
from . import overview

PAGE_SIZE = 50


def source_first(pack: Pack) -> list[Language]:
    return sorted(Language.objects.all(), key=lambda each: each.code != pack.source_language_id)


class PackPage(FrameMixin, PermissionRequiredMixin, TemplateView):
    permission_required = "quiz.view_pack"
    permission_to_post = roles.PUBLISH

    def get_permission_required(self) -> list[str]:
        to_post = [self.permission_to_post] if self.request.method == "POST" else []
        return [*super().get_permission_required(), *to_post]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.pack = get_object_or_404(Pack, pk=kwargs["pk"])
        return super().dispatch(request, *args, **kwargs)

    def details(self) -> dict[str, Any]:
        """The page's own context."""
        return {}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = {"pack": self.pack}
        if self.pack.unlisted:
            path = reverse("pack-picker", args=[self.pack.source_language_id, self.pack.public_name])
            context["own_link"] = public_url(self.request, path)
        return context | self.details()


class OverviewPage(PackPage):
    template_name = "admin/quiz/pack/overview.html"

    def details(self) -> dict[str, Any]:
        context = overview.page_context(self.request, self.pack, source_first(self.pack))
        return context | {"title": str(self.pack), "is_default": offering.is_default(self.pack)}


class OfferAction(PackPage):
    http_method_names = ["post"]
    ACTIONS = {
        "default": (offering.make_default, _("This pack is now the default.")),
        "retire": (offering.retire, _("The pack is retired. Running games keep it.")),
        "bring-back": (offering.bring_back, _("The pack is no longer retired.")),
        "new-link": (offering.renew_link, _("The pack has a new link. The old one no longer works.")),
    }

    def post(self, request: HttpRequest, pk: int, action: str) -> HttpResponse:
        if action not in self.ACTIONS:
            raise Http404
        act, done = self.ACTIONS[action]
        try:
            act(self.pack)
        except offering.CannotOffer as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, done)
            mention_stored_copies(request, is_unlisted=self.pack.unlisted)
        return redirect("admin:quiz_pack_overview", pk)

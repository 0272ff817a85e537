"""Publishing a pack, and its releases. Nothing here changes or deletes one."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from ...cards import CARDS
from ...editorial import confirming, drafts, offering, publishing, roles
from ...models import Language, Pack, Release, Site
from ...online import runs, web_space
from ...packs import review
from ..common.changes import shown_between
from ..common.notices import mention_stored_copies
from ..common.proposals import announce_confirmed, side_by_side
from .pages import PAGE_SIZE, PackPage

PUBLISHED = _("Release %(number)d is published.")


def _announce(request: HttpRequest, release: Release) -> None:
    if release.pack.retired:
        text = _("Release %(number)d is made. Players get it when the pack is brought back.")
        messages.success(request, text % {"number": release.number})
    else:
        messages.success(request, PUBLISHED % {"number": release.number})
        mention_stored_copies(request, is_unlisted=release.pack.unlisted)


class PublishPage(PackPage):
    template_name = "admin/quiz/pack/publish.html"
    permission_required = roles.EDIT
    title = _("Publish")

    def details(self) -> dict[str, Any]:
        draft, release = drafts.read(self.pack), publishing.latest_release(self.pack)
        content = draft.for_players()
        return {
            "release": release,
            "differences": shown_between(release.content, content) if release else [],
            "faults": review.faults(content),
            "donors": self.donors() if len(draft.entries) < len(CARDS) else [],
            "concerns": review.concerns(draft, dict(Language.objects.values_list("code", "name"))),
            "about_to_be_lost": side_by_side(confirming.about_to_be_lost(draft, release)),
            "fingerprint": draft.fingerprint(),
            "could_be_default": offering.could_be_default(self.pack) and not offering.is_default(self.pack),
            "could_go_online": self.could_go_online(),
        }

    def donors(self) -> list[Pack]:
        """The packs that could fill this one's empty cards, the default one first."""
        others = Pack.objects.exclude(pk=self.pack.pk).filter(questions__isnull=False).distinct()
        return sorted(others, key=lambda pack: not offering.is_default(pack))

    def could_go_online(self) -> bool:
        is_in_the_website = not self.pack.retired and not self.pack.unlisted
        return is_in_the_website and Site.chosen_way() != Site.Way.SERVER and bool(web_space.destination())

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        release = self.publish_as_shown()
        if release is None:
            messages.warning(request, _("Nothing was published, as the pack has changed. Please look again."))
            return redirect("admin:quiz_pack_publish", pk)
        if "default" in request.POST:
            try:
                offering.make_default(self.pack)
                messages.success(request, _("This pack is now the default."))
            except offering.CannotOffer as refusal:
                messages.warning(request, str(refusal))
        if "online" in request.POST and self.could_go_online():
            messages.success(request, PUBLISHED % {"number": release.number})
            runs.stop()  # one that is running has an export without this release
            runs.start()
            return redirect("admin:online")
        _announce(request, release)
        return redirect("admin:quiz_pack_overview", pk)

    def publish_as_shown(self) -> Release | None:
        shown, by = self.request.POST, self.request.user.get_username()
        try:
            compared_with = int(shown["compared_with"]) if shown.get("compared_with") else None
        except ValueError as error:
            raise BadRequest from error
        try:
            return publishing.publish_as_shown(self.pack, by, shown.get("fingerprint", ""), compared_with)
        except (publishing.DraftChanged, publishing.NotPublishable):
            return None


class ConfirmAction(PackPage):
    """Confirms the translations that were ticked on the page for publishing."""

    http_method_names = ["post"]
    permission_to_post = roles.EDIT

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        ticked = set(request.POST.getlist("read"))
        confirmed = confirming.confirm_before_publishing(self.pack, ticked, request.user)
        announce_confirmed(request, confirmed, ticked)
        return redirect("admin:quiz_pack_publish", pk)


class ReleasesPage(PackPage):
    template_name = "admin/quiz/pack/releases.html"
    permission_required = "quiz.view_release"
    title = _("The pack’s history")

    def details(self) -> dict[str, Any]:
        releases = self.pack.releases.defer("data", "identities", "question_digests").order_by("-number")
        return {"page": Paginator(releases, PAGE_SIZE).get_page(self.request.GET.get("page"))}


class ReleasePage(PackPage):
    template_name = "admin/quiz/pack/release.html"
    permission_required = "quiz.view_release"

    def details(self) -> dict[str, Any]:
        release = get_object_or_404(self.pack.releases, number=self.kwargs["number"])
        latest = publishing.latest_release(self.pack) or release
        return {
            "title": _("Release %(number)d") % {"number": release.number},
            "release": release,
            "differences": shown_between(latest.content, release.content),
        }

    def post(self, request: HttpRequest, pk: int, number: int) -> HttpResponse:
        earlier = get_object_or_404(self.pack.releases, number=number)
        _announce(request, publishing.make_live_again(earlier, request.user.get_username()))
        return redirect("admin:quiz_pack_releases", pk)

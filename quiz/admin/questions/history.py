"""Who changed what in one card's question, and the way back."""

from dataclasses import replace
from datetime import datetime

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ...editorial import drafts, history, roles
from ..common.changes import shown_between_drafts
from ..common.notices import NOTHING_TO_RESTORE
from .views import CardView


class History(CardView):
    def get(self, request: HttpRequest) -> HttpResponse:
        draft = drafts.read(self.pack)
        versions = history.versions(self.pack, draft, self.card.code, deleted_languages=True)
        earlier = [version for _step, version in versions[1:]] + [replace(draft, entries={})]
        rows = []
        for (step, version), before in zip(versions, earlier, strict=False):
            changes = shown_between_drafts(before, version)
            rows.append((step, [change for change in changes if change.card]))
        return self.page("history.html", {"steps": rows})

    def post(self, request: HttpRequest) -> HttpResponse:
        self.require(roles.EDIT)
        card = self.card.code
        try:
            chosen = datetime.fromisoformat(request.POST.get("moment", ""))
            latest_seen = datetime.fromisoformat(request.POST["latest"]) if "latest" in request.POST else None
        except ValueError as error:
            raise BadRequest from error
        try:
            has_changed = history.restore(self.pack, card, chosen, request.user, latest_seen)
        except history.CannotGoBack as refusal:
            messages.error(request, _("Nothing was restored. %(cause)s") % {"cause": refusal})
            return redirect("admin:quiz_question_versions", self.pack.pk, card)
        if has_changed:
            messages.success(request, _("The earlier version is back in the draft."))
        else:
            messages.warning(request, NOTHING_TO_RESTORE)
        return self.to_screen(card)

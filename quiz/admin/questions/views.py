"""What the pages of one card's question share."""

from typing import Any, cast

from django.contrib.auth.models import User
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views import View

from ...cards import CARDS
from ...desk_frame import render_in_frame
from ...editorial import drafts
from ...models import Pack
from ...packs.draft import DraftQuestion
from ..packs.pages import source_first
from .form import QuestionForm, unseal


class ExpiredForm(BadRequest):
    """Nothing tells which question it showed, as when it was opened before an upgrade."""


class CardView(View):
    """A view of one card of a pack's draft."""

    def dispatch(self, request: HttpRequest, pack_id: int, card: str) -> Any:
        self.user = cast(User, request.user)
        self.require("quiz.view_question")
        if card not in CARDS:
            raise Http404
        self.pack, self.card = get_object_or_404(Pack, pk=pack_id), CARDS[card]
        self.source = self.pack.source_language_id
        self.languages = source_first(self.pack)
        return super().dispatch(request)

    def stored(self) -> DraftQuestion:
        """The card's question, or what an empty card begins with."""
        card = self.card.code
        return drafts.read_card(self.pack, card) or drafts.read(self.pack).blank(card)

    def require(self, permission: str) -> None:
        if not self.user.has_perm(permission):
            raise PermissionDenied

    def form(self, seen: DraftQuestion, shown: DraftQuestion, data: Any = None) -> QuestionForm:
        files = None if data is None else self.request.FILES
        return QuestionForm(data, files, seen, shown, self.languages, self.request.user)

    def posted_form(self) -> QuestionForm:
        seen = self._sealed("seen")
        shown = self._sealed("shown") if self.request.POST.get("shown") else seen
        return self.form(seen, shown, self.request.POST)

    def _sealed(self, field: str) -> DraftQuestion:
        try:
            question = unseal(self.request.POST.get(field, ""))
        except BadSignature as error:
            raise ExpiredForm from error
        if question.card != self.card.code:
            raise BadRequest
        return question

    def page(self, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
        frame = {"title": f"{self.card.name} · {self.pack}", "pack": self.pack, "card": self.card}
        context = frame | context | {"is_nav_sidebar_enabled": False}
        return render_in_frame(self.request, f"admin/quiz/question/{template}", context, status=status)

    def to_screen(self, card: str) -> HttpResponse:
        return redirect("admin:quiz_question_edit", self.pack.pk, card)

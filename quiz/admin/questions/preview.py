"""The phone beside the question screen."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_sameorigin

from ...live import snapshot
from ...live.lookup import look_up
from ...models import Release
from ...packs.content import PackContent, Wording
from ...packs.draft import DraftQuestion
from ...packs.validation import card_faults
from ...web.pages import render_page
from .picture import address_at_desk
from .views import CardView


@method_decorator(xframe_options_sameorigin, name="dispatch")
class Preview(CardView):
    """The phone's own page, with the draft's text or with what has been typed and not yet saved."""

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show(self.stored(), request.GET.get("preview", ""))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = self.posted_form()
        form.full_clean()
        return self.show(form.edit().mine, request.POST.get("preview", ""), form.errors.get("picture", ()))

    def show(self, entry: DraftQuestion, code: str, refusals: Iterable[object] = ()) -> HttpResponse:
        by_code = {each.code: each for each in self.languages}
        language = by_code.get(code, self.languages[0])
        notes = [*refusals, *self._notes(entry, language.code)]
        lettered = entry.lettered()
        wordings = {self.source: Wording("…", ("…", "…", "…")), **lettered.translations}
        entries = {entry.card: replace(lettered, translations=wordings)}
        unreleased = Release(
            pack=self.pack, number=0, data=PackContent(self.pack.slug, {}, self.source, entries).to_json()
        )
        context: dict[str, Any] = {
            "notes": notes,
            "notes_language": translation.get_language(),
            "has_key": not (language.code in entry.texts and entry.needs_pick(language.code)),
        }
        with translation.override(language.interface):
            lookup = look_up(unreleased, self.card, language.code, snapshot.current().effects)
            if lookup.picture:  # it need not be public yet
                at_desk = address_at_desk(entry.picture)
                lookup = replace(lookup, picture=replace(lookup.picture, url=at_desk))
            context["lookup"] = lookup
            return render_page(self.request, language, "admin/quiz/question/preview.html", context)

    def _notes(self, entry: DraftQuestion, language: str) -> list[str]:
        """Why the preview is not yet a whole question."""
        if not entry.texts:
            return [_("This card has no question yet. Type one, then press a language above the preview.")]
        shown = language if language in entry.texts else self.source
        faults = card_faults(self.card, entry.lettered(), self.source)
        notes = [fault.message for fault in faults if fault.language in ("", shown)]
        if shown in entry.texts and entry.is_held_back(shown):
            notes.append(_("This translation is held back. Players get the source language."))
        return notes

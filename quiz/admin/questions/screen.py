"""One screen a question."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ...cards import CARDS, DECK
from ...editorial import drafts, editing, edits, merging, roles
from ...editorial.edits import Edit
from ...feedback.reports import open_reports
from ...models import Language
from ...packs.content import CATEGORIES, LETTERS, category_name
from ...packs.differences import changes_in_source, part_labels
from ...packs.draft import DraftQuestion
from ...packs.progress import state_of, unfinished_texts
from ...packs.review import Concern
from ...packs.texts import NO_TEXT
from ...packs.validation import Fault, card_faults
from .form import ANSWERS, PARTS, QuestionForm
from .picture import thumbnail
from .views import CardView, ExpiredForm


class Screen(CardView):
    def get(self, request: HttpRequest) -> HttpResponse:
        stored = self.stored()
        return self.show(self.form(stored, stored))

    def post(self, request: HttpRequest) -> HttpResponse:
        self.require(roles.TRANSLATE)
        try:
            form = self.posted_form()
        except ExpiredForm:
            return self._begin_again(self.stored(), _("This page had expired."), status=400)
        if not form.is_valid():
            return self.show(form)
        edit = form.edit()
        try:
            saved = editing.save(self.pack, edit, request.user)
        except editing.FaultyEdit as refusal:
            form.add_faults(refusal.faults)
            return self.show(form)
        except editing.OtherSourceLanguage as change:
            self._follow_to(change.theirs.card)
            cause = _("The pack has another source language by now.")
            return self._begin_again(change.theirs, cause, status=409)
        except editing.Clash as clash:
            self._follow_to(clash.theirs.card)
            return self.show(self.form(clash.theirs, clash.mine), 409, clashes=self._both_versions(clash))
        self._announce(edit, saved)
        if "_publish" in request.POST:
            return redirect("admin:quiz_pack_publish", self.pack.pk)
        return self.onward(form) if "_next" in request.POST else self.to_screen(self.card.code)

    def _begin_again(self, stored: DraftQuestion, cause: str, status: int) -> HttpResponse:
        """What was typed cannot be merged, so it stands above a fresh form, to be copied."""
        unsaved, sent = [], list(self.request.POST.items())
        for language in self.languages:
            texts = [str(text) for name, text in sent if name.startswith(f"{language.code}-")]
            if typed := [text for text in texts if text.strip() and text not in ("on", *ANSWERS)]:
                unsaved.append((language, typed))
        sent_form, fresh = self.form(stored, stored, self.request.POST), self.form(stored, stored)
        sent_form.full_clean()
        fresh.initial["chosen_picture"] = sent_form.cleaned_data.get("chosen_picture")
        return self.show(fresh, status, cause=cause, unsaved=unsaved)

    def _follow_to(self, card: str) -> None:
        if card != self.card.code:
            names = {"first": self.card.name, "second": CARDS[card].name}
            text = _("In the meantime this question was moved from %(first)s to %(second)s.")
            messages.info(self.request, text % names)
            self.card = CARDS[card]

    def _announce(self, edit: Edit, saved: DraftQuestion) -> None:
        request = self.request
        self._follow_to(saved.card)
        card = {"card": self.card.name}
        if not saved.texts:
            messages.warning(request, _("%(card)s has no question in the draft.") % card)
            return
        messages.success(request, _("%(card)s is saved in the draft.") % card)
        if (saved.texts, saved.picture) != (edit.mine.texts, edit.mine.picture):
            text = _(
                "%(card)s was also changed by somebody else. Both changes are kept: please read it again."
            )
            messages.warning(request, text % card)
        names = {language.code: language.name for language in self.languages}
        notes: list[Fault | Concern] = [*card_faults(self.card, saved.lettered(), self.source)]
        notes += edits.concerns(edit)
        for note in notes:
            messages.warning(request, f"{self.card.name}, {names.get(note.language, '')}: {note.message}")
        self._announce_held_back(edit, saved, names)

    def _announce_held_back(self, edit: Edit, saved: DraftQuestion, names: dict[str, str]) -> None:
        """Of the translations that this save concerned."""
        concerned = saved.texts if self.source in edit.languages else edit.languages
        held_back = [names[code] for code in concerned if code in saved.texts and not saved.is_current(code)]
        if held_back:
            text = _("%(card)s: held back until brought up to date in %(languages)s.")
            messages.warning(self.request, text % {"card": self.card.name, "languages": ", ".join(held_back)})

    def onward(self, form: QuestionForm) -> HttpResponse:
        """To the next card that this person has work on."""
        draft = drafts.read(self.pack)
        languages = (draft.languages | {self.source}) if form.may_edit else form.writable
        with_work = {card for card, _language in unfinished_texts(draft, languages)}
        if form.may_edit:
            with_work |= CARDS.keys() - draft.entries.keys()
            with_work |= {card for card, _language in open_reports(self.pack, draft)}
        for card in DECK[self.card.number :] + DECK[: self.card.number - 1]:
            if card.code in with_work:
                return self.to_screen(card.code)
        messages.info(self.request, _("No other question needs your work."))
        return redirect("admin:quiz_pack_overview", self.pack.pk)

    def _both_versions(self, clash: editing.Clash) -> list[tuple[str, str, str]]:
        """Each row's name, their version and this person's. A language that clashes is shown whole."""
        theirs, mine = clash.theirs, clash.mine
        rows = []
        if merging.CATEGORY in clash.parts:
            rows.append((_("category"), category_name(theirs.category), category_name(mine.category)))
        if merging.PICTURE in clash.parts:
            rows.append((_("picture"), thumbnail(theirs.picture), thumbnail(mine.picture)))
        for language in self.languages:
            if language.code in clash.parts:
                their_text, my_text = (each.texts.get(language.code, NO_TEXT) for each in (theirs, mine))
                parts = zip(part_labels(), their_text.all_parts, my_text.all_parts, strict=True)
                for label, old, new in parts:
                    if old or new:
                        rows.append((f"{language}, {label}", old, new))
        return rows

    def show(self, form: QuestionForm, status: int = 200, **context: Any) -> HttpResponse:
        columns = [_column(form, language) for language in form.languages]
        context |= {
            "form": form,
            "columns": columns,
            "rows": _rows(form, columns),
            "first_writable": next((each.code for each in self.languages if each.code in form.writable), ""),
            "categories": CATEGORIES.values(),
            "deck": DECK,
            "previous": DECK[self.card.number - 2],
            "next": DECK[self.card.number % len(DECK)],
        }
        return self.page("screen.html", context, status)


def _column(form: QuestionForm, language: Language) -> dict[str, Any]:
    entry, code = form.shown, language.code
    is_read_only = form.fields[f"{code}-question"].disabled
    column = {
        "language": language,
        "state": state_of(entry, code),
        "is_source": code == entry.source_language,
        # A narrow screen shows a translator only the source and their own languages.
        "is_somebody_elses": is_read_only and bool(form.writable) and code != entry.source_language,
    }
    text = entry.texts.get(code)
    if text is None or entry.source is None:
        return column
    has_old_description = entry.has_old_description(code)
    column["has_other_picture"] = has_old_description and text.description.picture != entry.picture
    if code == entry.source_language:
        column["confirm"] = form[f"{code}-confirm"] if has_old_description else None
    elif text.has_machine_draft or entry.needs_revising(code):
        has_other_source = text.original.parts != entry.source.parts
        column |= {
            "machine_draft": text.has_machine_draft,
            "changes": changes_in_source(text, entry.source),
            "outcome": _outcome(entry, code),
            "needs_pick": entry.needs_pick(code),
            "confirm": form[f"{code}-confirm"],
            "can_confirm": text.has_machine_draft or has_old_description or has_other_source,
        }
    return column


def _outcome(entry: DraftQuestion, language: str) -> list[str]:
    """What players get of a translation that is not done."""
    if not entry.is_current(language):
        return [_("This translation is held back. Players get the source language.")]
    if entry.texts[language].is_machine_draft:
        return [_("Machine-translated. Players do not get this text until somebody confirms or revises it.")]
    lines = []
    if not entry.has_current_explanation(language):
        lines.append(_("Players get this translation without its explanation."))
    if entry.texts[language].description.is_machine_draft:
        lines.append(_("The description of the picture is machine-translated."))
    if entry.picture and not entry.description_for_players(language).words:
        lines.append(_("Players get the description of the picture in the source language."))
    return lines


def _rows(form: QuestionForm, columns: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The question, its answers in the order in which players get them, and the other parts."""
    labels, order = dict(zip(PARTS, part_labels(), strict=True)), form.shown.order
    rows = []
    parts = ["question", *(ANSWERS[role] for role in order), "explanation"]
    is_described = any(form[f"{language.code}-description"].value() for language in form.languages)
    if form.may_edit or form.shown_picture or is_described:
        parts.append("description")
    for part in parts:
        row: dict[str, Any] = {"part": part, "label": labels[part], "cells": []}
        role = ANSWERS.index(part) if part in ANSWERS else None
        if role is not None:
            row |= {"letter": LETTERS[order.index(role)], "move_down": _moved_down(order, role)}
        for column in columns:
            code = column["language"].code
            buttons, button = form["right" if column["is_source"] else f"{code}-pick"], None
            if role is not None and form.shown.source and not buttons.field.disabled:
                button = buttons[role]
            row["cells"].append((column, form[f"{code}-{part}"], button))
        rows.append(row)
    return rows


def _moved_down(order: Sequence[int], role: int) -> str:
    """The order with this answer one letter further on. It is empty for the last."""
    moved, position = list(order), order.index(role)
    if position == len(order) - 1:
        return ""
    moved[position], moved[position + 1] = moved[position + 1], moved[position]
    return "".join(map(str, moved))

"""The list of all questions, with its search. A question opens on its own screen."""

from collections import defaultdict
from typing import Any

from django.contrib import admin
from django.db.models import Case, Exists, OuterRef, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from ...cards import CARDS, DECK
from ...models import Question, Report, Site, Translation
from ...packs.content import category_name
from ...packs.draft import DraftQuestion
from ...packs.progress import State, state_of
from ...packs.texts import ROLES, Text
from ...text import fold
from . import history, picture, preview, references, screen, swap

REPORTED = "reported"


def _translations_of(questions: QuerySet[Question]) -> QuerySet[Translation]:
    return Translation.objects.filter(question__in=questions.order_by().values("pk"))


class CategoryFilter(admin.SimpleListFilter):
    title = _("category")
    parameter_name = "category"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        used = Question.objects.exclude(category="").values_list("category", flat=True).distinct()
        choices = [(category, category_name(category)) for category in used]
        return sorted(choices, key=lambda choice: fold(choice[1]))

    def queryset(self, request: HttpRequest, questions: QuerySet[Question]) -> QuerySet[Question]:
        return questions.filter(category=self.value()) if self.value() else questions


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, Any]]:
        if Site.chosen_way() == Site.Way.WEB_SPACE:
            return [*State.choices]
        return [*State.choices, (REPORTED, _("reported"))]

    def queryset(self, request: HttpRequest, questions: QuerySet[Question]) -> QuerySet[Question]:
        if self.value() == REPORTED:
            reports = Report.objects.filter(pack=OuterRef("pack"), identity=OuterRef("identity"), done=False)
            return questions.filter(Exists(reports))
        if not self.value():
            return questions
        # A question is done when all its languages are. For the other states, one is enough.
        holds = all if self.value() == State.DONE else any

        # Rows, not a prefetch, which takes a second with 50 packs.
        texts: dict[int, dict[str, Text]] = defaultdict(dict)
        for each in _translations_of(questions):
            texts[each.question_id][each.language_id] = each.content

        # As in a pack's overview, a language that the pack has not begun does not count.
        begun: dict[int, set[str]] = defaultdict(set)
        for pack, language in Translation.objects.values_list("question__pack", "language").distinct():
            begun[pack].add(language)

        fitting = []
        rows = questions.values_list("pk", "card", "pack", "pack__source_language", "picture")
        for pk, card, pack, source, digest in rows:
            entry = DraftQuestion("", card, "", ROLES, source, texts[pk], digest or "")
            if holds(state_of(entry, code) == self.value() for code in begun[pack] | {source}):
                fitting.append(pk)
        return questions.filter(pk__in=fitting)


@admin.register(Question)
class QuestionAdmin(admin.ModelAdmin):
    list_display = ["card_name", "text", "pack", "category_name"]
    list_display_links = ["card_name", "text"]
    list_filter = ["pack", CategoryFilter, StateFilter]
    search_fields = ["translations__text"]
    search_help_text = _("Finds any text in any language, with or without accents.")
    show_facets = admin.ShowFacets.NEVER
    list_per_page = len(DECK)
    ordering = ["pack_id", Case(*(When(card=card.code, then=card.number) for card in DECK)).asc()]
    actions = None

    def get_urls(self) -> list[URLPattern]:
        views = {
            "edit": screen.Screen,
            "preview": preview.Preview,
            "swap": swap.Swap,
            "versions": history.History,
        }
        at_desk = self.admin_site.admin_view
        urls = [
            path("", at_desk(self.changelist_view), name="quiz_question_changelist"),
            path("<int:pk>/change/", at_desk(self.open_screen), name="quiz_question_change"),
            path("picture/<slug:digest>.webp", at_desk(picture.picture), name="quiz_question_picture"),
        ]
        for name, view in views.items():
            route = f"<int:pack_id>/<slug:card>/{name}/"
            urls.append(path(route, at_desk(view.as_view()), name=f"quiz_question_{name}"))
        return urls

    def open_screen(self, request: HttpRequest, pk: int) -> HttpResponse:
        question = get_object_or_404(Question, pk=pk)
        return redirect("admin:quiz_question_edit", question.pack_id, question.card)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # an empty card of the overview opens the same screen

    def get_queryset(self, request: HttpRequest) -> QuerySet[Question]:
        return super().get_queryset(request).select_related("pack").prefetch_related("translations")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Question], search_term: str
    ) -> tuple[QuerySet[Question], bool]:
        """Finds the questions that have all the words. It runs in Python, as SQLite cannot ignore accents."""
        if named := references.named_in(search_term):
            return queryset.filter(named), False
        words = fold(search_term).split()
        if not words:
            return queryset, False
        texts = _translations_of(queryset).values_list(
            "question_id",
            "text",
            "right_answer",
            "wrong_answer_1",
            "wrong_answer_2",
            "explanation",
            "description",
        )
        found = set()
        for question, *parts in texts:
            text = fold(" ".join(parts))
            if all(word in text for word in words):
                found.add(question)
        return queryset.filter(pk__in=found), False

    @admin.display(description=_("card"))
    def card_name(self, question: Question) -> str:
        return CARDS[question.card].name

    @admin.display(description=_("question"))
    def text(self, question: Question) -> str:
        texts = {each.language_id: each.text for each in question.translations.all()}
        return texts.get(get_language() or "") or texts.get(question.pack.source_language_id, "")

    @admin.display(description=_("category"), ordering="category")
    def category_name(self, question: Question) -> str:
        return category_name(question.category)

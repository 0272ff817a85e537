"""The draft: what editors change, and players never read."""

import secrets
from itertools import permutations
from typing import Any

from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from ..cards import CARDS, DECK
from ..packs.content import MAX_ANSWER, MAX_CATEGORY, MAX_DESCRIPTION, MAX_EXPLANATION, MAX_QUESTION, Origin
from ..packs.texts import Asked, Description, Text
from .languages import Language
from .pictures import QuestionPicture
from .site import VisibleToPlayers

MAX_IDENTITY = 12
ORDERS = ["".join(order) for order in permutations("012")]


def card_choices() -> list[tuple[str, str]]:
    return [(card.code, card.name) for card in DECK]


def new_link_code() -> str:
    return secrets.token_hex(8)


class Pack(VisibleToPlayers):
    slug = models.SlugField(_("short name"), unique=True, help_text=_("Used in addresses and file names."))
    title = models.JSONField(_("title"), default=dict, blank=True)
    source_language = models.ForeignKey(
        Language, models.PROTECT, related_name="+", verbose_name=_("source language")
    )
    retired = models.BooleanField(
        _("retired"), default=False, help_text=_("No longer offered to players. Running games keep it.")
    )
    unlisted = models.BooleanField(
        _("unlisted"),
        default=False,
        help_text=_("For one class or event: only people who have its link or QR code find it."),
    )
    # Empty for a pack that has been unlisted since before links had a random part.
    link_code = models.CharField(max_length=16, blank=True, default=new_link_code, editable=False)
    continues = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="continuations",
        verbose_name=_("continues"),
        help_text=_("Players get one button for both, and a card’s next question comes from this pack."),
    )
    # The digests of the wordings with which it was topped up. One that is rewritten becomes the pack's own.
    borrowed = models.JSONField(default=list, editable=False)

    history = HistoricalRecords(excluded_fields=["borrowed"])

    class Meta:
        verbose_name = _("pack")
        verbose_name_plural = _("packs")
        ordering = ["id"]
        permissions = [("publish_pack", _("Can publish packs"))]

    def __str__(self) -> str:
        return str(self.title.get(get_language()) or self.title.get(self.source_language_id) or self.slug)

    def save(self, **options: Any) -> None:
        if not self.unlisted and not self.link_code:
            self.link_code = new_link_code()
        super().save(**options)

    @property
    def private_name(self) -> str:
        return f"{self.slug}-{self.link_code}" if self.link_code else self.slug

    @property
    def public_name(self) -> str:
        """What players' addresses and the API call it. The desk, commands and stored games use the slug."""
        return self.private_name if self.unlisted else self.slug


class Question(models.Model):
    """What a card holds. A swap leaves the rows on their cards, and exchanges all the rest."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="questions", verbose_name=_("pack"))
    card = models.CharField(_("card"), max_length=14, choices=card_choices)
    category = models.CharField(_("category"), max_length=MAX_CATEGORY, blank=True)
    identity = models.CharField(max_length=MAX_IDENTITY, editable=False)
    order = models.CharField(max_length=3, editable=False)  # the roles under A, B and C; 0 is the right one
    picture = models.ForeignKey(QuestionPicture, models.PROTECT, null=True, editable=False, related_name="+")

    history = HistoricalRecords()

    class Meta:
        verbose_name = _("question")
        verbose_name_plural = _("questions")
        constraints = [
            models.UniqueConstraint(fields=["pack", "card"], name="one_question_a_card"),
            models.CheckConstraint(condition=models.Q(card__in=list(CARDS)), name="card_is_in_the_deck"),
            models.CheckConstraint(condition=models.Q(order__in=ORDERS), name="order_has_each_role"),
        ]

    def __str__(self) -> str:
        return CARDS[self.card].name if self.card else ""


class Translation(models.Model):
    question = models.ForeignKey(Question, models.CASCADE, related_name="translations")
    language = models.ForeignKey(Language, models.PROTECT, related_name="+", verbose_name=_("language"))
    text = models.CharField(_("question"), max_length=MAX_QUESTION, blank=True)
    right_answer = models.CharField(_("right answer"), max_length=MAX_ANSWER, blank=True)
    wrong_answer_1 = models.CharField(_("wrong answer"), max_length=MAX_ANSWER, blank=True)
    wrong_answer_2 = models.CharField(_("wrong answer"), max_length=MAX_ANSWER, blank=True)
    explanation = models.CharField(_("explanation"), max_length=MAX_EXPLANATION, blank=True)
    origin = models.CharField(_("origin"), max_length=30, choices=Origin.choices, default=Origin.EDITOR)
    made_from = models.JSONField(null=True, editable=False)
    explanation_made_from = models.TextField(blank=True, editable=False)
    awaits_pick = models.BooleanField(default=False, editable=False)
    description = models.CharField(max_length=MAX_DESCRIPTION, blank=True)
    described_picture = models.CharField(max_length=16, blank=True, editable=False)
    description_made_from = models.TextField(blank=True, editable=False)
    description_is_draft = models.BooleanField(default=False, editable=False)

    history = HistoricalRecords()

    class Meta:
        verbose_name = _("translation")
        verbose_name_plural = _("translations")
        constraints = [
            models.UniqueConstraint(fields=["question", "language"], name="one_translation_a_language")
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def content(self) -> Text:
        return Text(
            Asked(self.text, self.right_answer, (self.wrong_answer_1, self.wrong_answer_2)),
            self.explanation,
            self.origin,
            Asked.from_json(self.made_from) if self.made_from else None,
            self.explanation_made_from,
            self.awaits_pick,
            Description(
                self.description,
                self.described_picture,
                self.description_made_from,
                self.description_is_draft,
            ),
        )

    def holding(self, text: Text) -> "Translation":
        self.text, self.explanation, self.origin = text.asked.question, text.explanation, text.origin
        self.right_answer, self.wrong_answer_1, self.wrong_answer_2 = text.asked.answers
        self.made_from = text.made_from.to_json() if text.made_from else None
        self.explanation_made_from, self.awaits_pick = text.explanation_made_from, text.awaits_pick
        description = text.description
        self.description, self.described_picture = description.words, description.picture
        self.description_made_from = description.made_from
        self.description_is_draft = description.is_machine_draft
        return self

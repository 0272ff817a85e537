import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from .. import serialization
from ..colours import COLOURS
from ..engine import Rules, State
from ..serialization import Document
from .compact import CompactDecoder, CompactEncoder

TOKEN_PATTERN = "[A-Za-z0-9_-]{22}"


def new_secret() -> str:
    return secrets.token_urlsafe(16)


class Deck(models.TextChoices):
    REAL = "real", _("Real cards")
    DEALT = "dealt", _("The referee deals")


class PackRelease(NamedTuple):
    pack: str  # its slug
    release: int
    link: str = ""  # an unlisted pack's name when the game began

    @property
    def name(self) -> str:
        """What the table calls the pack. A link that was made later is not for its players to know."""
        return self.link or self.pack


@dataclass(frozen=True)
class Player:
    seat: int
    name: str
    colour: str
    pack: str
    release: int  # the number of the pack's release that this player's questions come from
    continuations: tuple[PackRelease, ...] = ()  # of the packs that continue theirs, in order
    link: str = ""
    language: str | None = None  # of their duels, if it is not that of the phone which shows them

    @classmethod
    def with_series(
        cls, seat: int, name: str, colour: str, series: Sequence[PackRelease], language: str | None = None
    ) -> "Player":
        own, *later = series
        return cls(seat, name, colour, own.pack, own.release, tuple(later), own.link, language)

    @classmethod
    def from_json(cls, seat: Document) -> "Player":
        own = PackRelease(seat["pack"], seat["release"], seat.get("link", ""))
        later = [PackRelease(*each) for each in seat.get("continuations", ())]
        return cls.with_series(
            seat["seat"], seat["name"], seat["colour"], [own, *later], seat.get("language")
        )

    @property
    def series(self) -> tuple[PackRelease, ...]:
        return PackRelease(self.pack, self.release, self.link), *self.continuations

    @property
    def colour_name(self) -> str:
        return str(COLOURS[self.colour])

    def __str__(self) -> str:
        return f"{self.name} ({self.colour_name})" if self.name else self.colour_name


class Table(models.Model):
    """What is settled when a game begins. The game itself is its entries."""

    token = models.CharField(max_length=22, unique=True, default=new_secret, editable=False)
    seats = models.JSONField(editable=False)
    settings = models.JSONField(default=dict, editable=False, help_text="The rules that the game began with.")
    shown_earlier = models.JSONField(
        default=dict, editable=False, help_text="How often the games before a rematch showed each question."
    )
    game_number = models.PositiveIntegerField(
        default=1, editable=False, help_text="One more with each rematch."
    )
    deck = models.CharField(_("deck"), max_length=5, choices=Deck.choices)
    seed = models.CharField(max_length=22, default=new_secret, editable=False)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, editable=False, related_name="+")
    known_cards = models.JSONField(
        default=list, editable=False, help_text="What a phone dealt before it shared the game."
    )
    request_key = models.CharField(max_length=64, blank=True, default="", editable=False)
    continued_at = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="+")
    created_at = models.DateTimeField(_("started at"), auto_now_add=True)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        constraints = [
            models.UniqueConstraint(
                fields=["request_key"], condition=~models.Q(request_key=""), name="one_table_a_request"
            )
        ]

    def __str__(self) -> str:
        return _("Table %(number)d") % {"number": self.pk}

    @cached_property
    def players(self) -> dict[int, Player]:
        return {each["seat"]: Player.from_json(each) for each in self.seats}

    @property
    def pack_names(self) -> dict[str, str]:
        """What the table calls each pack of its players' series, by slug."""
        names: dict[str, str] = {}
        for player in self.players.values():
            names |= {each.pack: each.name for each in player.series}
        return names

    @cached_property
    def rules(self) -> Rules:
        """The rules that the game began with."""
        return Rules(**self.settings)


class Entry(models.Model):
    """One line of a table's log: what happened, and all that it led to. Nothing is ever replayed."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    version = models.PositiveIntegerField()
    request_id = models.CharField(max_length=100, blank=True)
    events = models.JSONField(encoder=CompactEncoder, decoder=CompactDecoder)
    created_at = models.DateTimeField(auto_now_add=True)

    # An undo copies these from the entry that it returns to.
    standing = models.PositiveIntegerField(help_text="The version whose action led to this position.")
    parent = models.PositiveIntegerField(null=True, help_text="The version that an undo returns to.")
    changed_settings = models.JSONField(
        db_column="settings", default=dict, encoder=CompactEncoder, help_text="What replaces the table's."
    )
    position = models.JSONField(encoder=CompactEncoder, decoder=CompactDecoder)
    question = models.TextField(
        blank=True, default="", help_text="The one that awaits an answer, as pack/card."
    )
    cards_dealt = models.PositiveIntegerField(default=0)
    scores = models.JSONField(
        encoder=CompactEncoder, help_text="For each seat, the questions answered correctly and those asked."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "version"], name="one_entry_a_version"),
            models.UniqueConstraint(
                fields=["table", "request_id"], condition=~models.Q(request_id=""), name="one_entry_a_request"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id}.{self.version}"

    @property
    def settings(self) -> Document:
        """The rules in force, as JSON. The row holds only those that differ from the table's."""
        first, changed = self.table.settings, self.changed_settings
        values = first.get("values", {}) | changed.get("values", {})
        return {**first, **changed, "values": values}

    @settings.setter
    def settings(self, settings: Document) -> None:
        first = self.table.settings
        changed = _differing(settings, first)
        if "values" in changed:
            changed["values"] = _differing(settings["values"], first.get("values", {}))
        self.changed_settings = changed

    @property
    def rules(self) -> Rules:
        return Rules(**self.settings) if self.changed_settings else self.table.rules

    @property
    def state(self) -> State:
        return serialization.to_state(self.position)


def _differing(document: Document, other: Document) -> Document:
    return {name: value for name, value in document.items() if other.get(name) != value}

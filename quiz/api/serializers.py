from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from ..cards import JOKER, RANKS, SUITS, Card
from ..live.effects import Effect
from ..live.lookup import Lookup
from ..live.motifs import CardMotif
from ..packs.content import LETTERS, Origin


def card_with_values(card: Card, effect: Effect, motifs: dict[str, CardMotif]) -> dict[str, Any]:
    motif = motifs.get(card.code, CardMotif())
    shown = {"motif": motif.name.text or None, "picture": motif.picture}
    return {**vars(card), "name": card.name, "values": effect.values, **shown}


class LanguageSerializer(serializers.Serializer):
    code = serializers.CharField()
    name = serializers.CharField()


class CardSerializer(serializers.Serializer):
    code = serializers.CharField()
    number = serializers.IntegerField(min_value=1, max_value=55)
    suit = serializers.ChoiceField(SUITS, allow_null=True)
    rank = serializers.ChoiceField([*RANKS, JOKER])
    name = serializers.CharField()
    values = serializers.ListField(child=serializers.IntegerField(), help_text="Squares; below 0 is back.")
    motif = serializers.CharField(allow_null=True, help_text="The name of what the card shows.")
    picture = serializers.CharField(allow_null=True, help_text="The path of a small picture on this site.")


class AnswerSerializer(serializers.Serializer):
    letter = serializers.ChoiceField(LETTERS)
    text = serializers.CharField()


class ConsequenceSerializer(serializers.Serializer):
    right = serializers.CharField()
    wrong = serializers.CharField()


class PictureSerializer(serializers.Serializer):
    url = serializers.CharField(help_text="The path of a WebP on this site.")
    description = serializers.CharField(help_text="In the pack's source language until it is translated.")


class QuestionSerializer(serializers.Serializer):
    """A lookup that does not give the answer away."""

    card = serializers.SerializerMethodField()
    pack = serializers.CharField()
    release = serializers.IntegerField()
    language = serializers.CharField(help_text="Of the question, its answers and its explanation.")
    fallback = serializers.BooleanField(help_text="True if that is not the language that was asked for.")
    category = serializers.CharField()
    question = serializers.CharField(source="wording.question")
    picture = PictureSerializer(
        allow_null=True, help_text="The question's own. Show it in place of the card's."
    )
    answers = AnswerSerializer(many=True)
    origin = serializers.ChoiceField(Origin.values, source="wording.origin")
    consequence = ConsequenceSerializer(source="effect")

    @extend_schema_field(CardSerializer)
    def get_card(self, lookup: Lookup) -> dict[str, Any]:
        return CardSerializer(card_with_values(lookup.card, lookup.effect, self.context["motifs"])).data


class LookupSerializer(QuestionSerializer):
    """A card's question with its right answer."""

    correct = serializers.ChoiceField(LETTERS)
    explanation = serializers.CharField(source="wording.explanation")


class PackHeadSerializer(serializers.Serializer):
    slug = serializers.CharField()
    title = serializers.CharField()
    release = serializers.IntegerField()


class PackSummarySerializer(PackHeadSerializer):
    languages = serializers.ListField(child=serializers.CharField())
    default = serializers.BooleanField()
    continues = serializers.CharField(allow_null=True, help_text="The slug of the pack that it continues.")


class PackSerializer(PackHeadSerializer):
    cards = LookupSerializer(many=True)

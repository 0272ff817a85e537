"""A draft as plain values. A question has an identity, and its answers have roles: letters are derived."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

from ..cards import CARDS
from .content import LETTERS, PackContent, QuestionContent
from .texts import NO_DESCRIPTION, RIGHT, ROLES, Asked, Description, Text


def new_identity(seed: str, taken: Collection[str] = ()) -> str:
    """An identity that is not taken. It is no random one, as an import's preview and its write must agree.

    The "q" keeps a spreadsheet from taking it for a number.
    """
    identity = "q" + sha256(seed.encode()).hexdigest()[:11]
    return new_identity(identity, taken) if identity in taken else identity


def order_with_right_at(letter: str) -> tuple[int, ...]:
    order = [role for role in ROLES if role != RIGHT]
    order.insert(LETTERS.index(letter), RIGHT)
    return tuple(order)


@dataclass(frozen=True)
class DraftQuestion:
    """One question in all its languages."""

    identity: str = field(compare=False)  # stays with it on any card, and in a copy of its pack
    card: str
    category: str
    order: tuple[int, ...]  # the roles of the answers that players get as A, B and C
    source_language: str
    texts: dict[str, Text]
    picture: str = ""  # its digest

    @property
    def source(self) -> Text | None:
        return self.texts.get(self.source_language)

    @property
    def correct(self) -> str:
        """The right answer's letter."""
        return LETTERS[self.order.index(RIGHT)]

    def is_held_back(self, language: str) -> bool:
        """Whether a release would leave this text out."""
        return self.texts[language].is_machine_draft or not self.is_current(language)

    def is_current(self, language: str) -> bool:
        """Whether its question and answers are the source's, or translate them as they now stand."""
        if language == self.source_language:
            return True
        text = self.texts[language]
        return text.is_current(self.source) if self.source else text.made_from is None

    def is_out_of_date(self, language: str) -> bool:
        """Whether its question and answers are, or only its explanation."""
        return not self.is_current(language) or not self.has_current_explanation(language)

    def needs_revising(self, language: str) -> bool:
        """Whether any part lags behind the source, the description of the picture included."""
        return self.is_out_of_date(language) or not self.has_current_description(language)

    def has_current_explanation(self, language: str) -> bool:
        if language == self.source_language or self.source is None:
            return True
        return self.texts[language].has_current_explanation(self.source)

    def has_current_description(self, language: str) -> bool:
        """Whether it describes today's picture as the source does. Without a picture, none is needed."""
        if not self.picture:
            return True
        description = self.texts[language].description
        if not description.words or description.picture != self.picture:
            return False
        if language == self.source_language or self.source is None:
            return True
        return description.translates(self.source.description)

    def has_old_description(self, language: str) -> bool:
        """Whether one was written, and is out of date."""
        return bool(self.texts[language].description.words) and not self.has_current_description(language)

    def description_for_players(self, language: str) -> Description:
        description = self.texts[language].description
        is_shown = self.picture and self.has_current_description(language)
        return description if is_shown and not description.is_machine_draft else NO_DESCRIPTION

    def needs_pick(self, language: str) -> bool:
        if language == self.source_language:
            return False
        if self.source is None:
            return language in self.texts and self.texts[language].awaits_pick
        return self.texts[language].needs_pick(self.source)

    def with_text(self, language: str, text: Text) -> "DraftQuestion":
        return replace(self, texts=self.texts | {language: text})

    def with_description(self, language: str, description: Description) -> "DraftQuestion":
        return self.with_text(language, replace(self.texts[language], description=description))

    def without_picture(self) -> "DraftQuestion":
        if not self.picture and not any(text.description.words for text in self.texts.values()):
            return self
        texts = {language: replace(text, description=NO_DESCRIPTION) for language, text in self.texts.items()}
        return replace(self, picture="", texts=texts)

    def with_source(
        self, text: Text, *, keeping: Collection[str] = (), roles_changed: bool = False
    ) -> "DraftQuestion":
        """The question with this source text, which leaves its translations out of date.

        Those in `keeping` stay as current as they were, unless the roles changed: then all await a pick.
        """
        before = self.source
        if before and before.asked.has_other_roles_than(text.asked):
            roles_changed = True
        texts = {self.source_language: text.translating(None)}
        for language, translation in self.texts.items():
            if language == self.source_language:
                continue
            made_from = translation.made_from
            if roles_changed or (made_from and made_from.has_other_roles_than(text.asked)):
                translation = replace(translation, awaits_pick=True)
            elif before and language in keeping and translation.is_current(before):
                description = translation.description.following(before.description, text.description)
                translation = replace(translation, made_from=text.asked, description=description)
                if translation.has_current_explanation(before):
                    translation = replace(translation, explanation_made_from=text.explanation)
            texts[language] = translation
        return replace(self, texts=texts)

    def can_have_source(self, language: str) -> bool:
        """As the source, a text that is out of date or unconfirmed would count as right."""
        if language == self.source_language or language not in self.texts:
            return True
        if self.picture and self.description_for_players(language) != self.texts[language].description:
            return False
        return not self.is_held_back(language) and self.has_current_explanation(language)

    def with_source_language(self, language: str) -> "DraftQuestion":
        """What was current stays so. Ask `can_have_source` first."""
        if language == self.source_language:
            return self
        assert self.can_have_source(language)
        new_source = self.texts.get(language)
        if new_source is None:
            return replace(self, source_language=language)
        texts = {}
        for code, text in self.texts.items():
            texts[code] = text.translating(None) if code == language else self._beside(code, new_source)
        return replace(self, source_language=language, texts=texts)

    def _beside(self, language: str, new_source: Text) -> Text:
        """This language's text, as current beside the new source as it is beside the present one."""
        text = self.texts[language]
        if self.source and self.is_current(language):
            text = replace(text, made_from=new_source.asked)
            if self.has_current_explanation(language):
                text = replace(text, explanation_made_from=new_source.explanation)
        elif text.made_from and self.needs_pick(language):
            text = replace(text, awaits_pick=True)  # which the new source's words would not show

        description = text.description
        if language == self.source_language:
            description = replace(description, made_from=description.words)  # it translates itself
        if self.source and description.translates(self.source.description):
            text = replace(text, description=replace(description, made_from=new_source.description.words))
        return text

    def lettered(self) -> QuestionContent:
        """All its texts with letters, those that are held back too."""
        wordings = {language: text.wording(self.order) for language, text in self.texts.items()}
        return QuestionContent(self.card, self.category, self.correct, wordings, self.picture)

    def for_players(self) -> QuestionContent:
        """What a release holds of it. An outdated explanation or description is left out by itself."""
        wordings = {}
        for language, text in self.texts.items():
            if self.is_held_back(language):
                continue
            if not self.has_current_explanation(language):
                text = replace(text, explanation="")
            wording = text.wording(self.order)
            if wording.description:
                wording = replace(wording, description=self.description_for_players(language).words)
            wordings[language] = wording
        return QuestionContent(self.card, self.category, self.correct, wordings, self.picture)

    @classmethod
    def from_letters(cls, content: QuestionContent, source_language: str, identity: str) -> "DraftQuestion":
        """A finished question, such as a release's, whose languages all say the same."""
        order = order_with_right_at(content.correct)
        texts = {}
        for language, wording in content.translations.items():
            answers = [wording.answers[order.index(role)] for role in ROLES]
            text = Text(Asked.of(wording.question, answers), wording.explanation, wording.origin)
            if wording.description:
                text = replace(text, description=Description(wording.description, content.picture))
            texts[language] = text
        source = texts.get(source_language)
        for language, text in texts.items():
            if language != source_language:
                texts[language] = text.translating(source)
        return cls(identity, content.card, content.category, order, source_language, texts, content.picture)

    def to_json(self) -> dict[str, Any]:
        """All that is known of it, which is more than `==` compares."""
        data = {
            "identity": self.identity,
            "card": self.card,
            "category": self.category,
            "order": list(self.order),
            "source_language": self.source_language,
            "texts": {language: text.to_json() for language, text in self.texts.items()},
        }
        if self.picture:
            data["picture"] = self.picture
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "DraftQuestion":
        texts = {language: Text.from_json(each) for language, each in data["texts"].items()}
        order, picture = tuple(data["order"]), data.get("picture", "")
        return cls(
            data["identity"], data["card"], data["category"], order, data["source_language"], texts, picture
        )


class CannotBeSource(Exception):
    """On these cards the language's text does not yet say what the source says."""

    def __init__(self, cards: list[str]) -> None:
        super().__init__(cards)
        self.card_names = ", ".join(CARDS[card].name for card in cards)


@dataclass(frozen=True)
class Draft:
    slug: str
    title: dict[str, str]
    source_language: str
    entries: dict[str, DraftQuestion]  # by card

    @property
    def languages(self) -> set[str]:
        codes: set[str] = set()
        for entry in self.entries.values():
            codes.update(entry.texts)
        return codes

    @property
    def identities(self) -> dict[str, str]:
        """By card."""
        return {card: entry.identity for card, entry in self.entries.items()}

    @property
    def pictures(self) -> set[str]:
        """The digests of its questions' pictures."""
        return {entry.picture for entry in self.entries.values() if entry.picture}

    def find(self, identity: str) -> DraftQuestion | None:
        """That question, on whichever card it is."""
        for entry in self.entries.values():
            if entry.identity == identity:
                return entry
        return None

    def blank(self, card: str) -> DraftQuestion:
        """What a card without a question begins with. Its right answer has the letter that is used least."""
        used = [entry.correct for entry in self.entries.values()]
        order = order_with_right_at(min(LETTERS, key=used.count))
        return DraftQuestion("", card, "", order, self.source_language, {})

    def with_entries(self, changes: Mapping[str, DraftQuestion | None]) -> "Draft":
        """The pack with these cards' questions replaced, in card order. None leaves a card without one."""
        entries = {}
        for card in CARDS:
            entry = changes.get(card, self.entries.get(card))
            if entry:
                entries[card] = entry if entry.card == card else replace(entry, card=card)
        return replace(self, entries=entries)

    def with_text(self, card: str, language: str, text: Text) -> "Draft":
        return self.with_entries({card: self.entries[card].with_text(language, text)})

    def with_source_language(self, language: str) -> "Draft":
        if language == self.source_language:
            return self
        behind = [card for card, entry in self.entries.items() if not entry.can_have_source(language)]
        if behind:
            raise CannotBeSource(behind)
        entries = {card: entry.with_source_language(language) for card, entry in self.entries.items()}
        return replace(self, source_language=language, entries=entries)

    def lettered(self) -> PackContent:
        entries = {card: entry.lettered() for card, entry in self.entries.items()}
        return PackContent(self.slug, self.title, self.source_language, entries)

    def for_players(self) -> PackContent:
        """What a release of this draft holds."""
        entries = {card: entry.for_players() for card, entry in self.entries.items()}
        return PackContent(self.slug, self.title, self.source_language, entries)

    @classmethod
    def from_letters(cls, content: PackContent, identities: Mapping[str, str]) -> "Draft":
        """A finished pack, such as a release. `identities` is by card."""
        entries = {}
        for card, entry in content.entries.items():
            entries[card] = DraftQuestion.from_letters(entry, content.source_language, identities[card])
        return cls(content.slug, content.title, content.source_language, entries)

    def title_in(self, language: str) -> str:
        return self.title.get(language) or self.title.get(self.source_language) or self.slug

    def fingerprint(self) -> str:
        """Changes with anything in it: it shows whether a draft is still the one that was looked at."""
        questions = [entry.to_json() for entry in self.entries.values()]
        everything = [self.slug, self.title, self.source_language, questions]
        return sha256(json.dumps(everything, sort_keys=True).encode()).hexdigest()

"""Our own JSON: a pack as `exporting.json_file` writes it, or as a person has typed it."""

from base64 import b64decode
from dataclasses import replace
from functools import cache
from itertools import starmap
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ..cards import names as card_names
from ..editorial import question_pictures
from ..packs.content import FORMAT, LETTERS, MAX_CATEGORY, MAX_TITLE, Origin
from ..packs.texts import Description
from . import banks
from .decoding import json_value, tidy, without_twins
from .names import Languages, category_from_name
from .records import UNTOLD, Context, Mistakes, QuestionText, Reading, Record
from .remarks import remark, shortened
from .versions import Version, was_reworded

MAX_QUOTED = 40
PACK_FIELDS = ("format", "slug", "continues", "title", "source_language", "questions", "borrowed")
QUESTION_FIELDS = ("card", "category", "correct", "translations", "picture", "version")
TEXT_FIELDS = (
    "question",
    "answers",
    "explanation",
    "origin",
    "made_from",
    "awaits_pick",
    "description",
    "described",
)


def read(text: str, context: Context) -> Reading:
    pack = _fields(json_value(text))
    version = pack.get("format", FORMAT)
    if type(version) is int and version > FORMAT:
        raise Mistakes(_("This file is from a newer version of the software. Update this site to import it."))
    if version != FORMAT:
        raise Mistakes(_("“format” must be the number %(number)d.") % {"number": FORMAT})
    if not isinstance(pack.get("questions"), list):
        raise Mistakes(
            _("This JSON is neither a pack nor from Open Trivia DB. Export a pack to see the form it needs.")
        )
    return _Reader(context).pack(pack)


def _fields(value: Any) -> dict[str, Any]:
    """What stands within a pair of braces, by its names in lower case."""
    if not isinstance(value, dict):
        return {}
    return without_twins([(name.strip().lower(), each) for name, each in value.items()])


def _quoted(value: Any) -> str:
    return "…" if isinstance(value, list | dict) else tidy(str(value))[:MAX_QUOTED]


class _Reader:
    """Reads a pack, and goes on after a mistake so that all are listed."""

    def __init__(self, context: Context) -> None:
        self.context, self.languages = context, Languages(context.languages)
        self.code_of = cache(self.languages.named)
        self.mistakes: list[str] = []
        self.places: dict[str, str] = {}  # by card

    def complain(self, place: str, message: str, /, **values: object) -> None:
        self.mistakes.append(remark(place, message, **values))

    def ask_about_unknown(self, place: str, fields: dict[str, Any], known: tuple[str, ...]) -> None:
        """A misspelt “correct” would leave the draft's right answer as it is."""
        if unknown := [name for name in fields if name not in known]:
            message = _("Not read: %(names)s. The fields that can stand here are %(known)s.")
            names = shortened(", ".join(map(_quoted, unknown)))
            asked = _("Some fields are not known. Mend the file if one is misspelt.")
            where = remark(place, message, names=names, known=", ".join(known))
            self.context.doubts.ask("fields", asked, {"omit": _("Leave these fields out")}, where)

    def pack(self, pack: dict[str, Any]) -> Reading:
        self.ask_about_unknown("", pack, PACK_FIELDS)
        named = pack.get("source_language")
        source_language = self.language("source_language", named) if named else UNTOLD
        title = self.title(pack.get("title") or {}, source_language or self.context.language)
        reading = banks.collected(starmap(self.record, enumerate(pack["questions"], 1)), self.context)
        records = [record for record in reading.records if not record.unusable]
        return replace(
            reading,
            records=records,
            mistakes=self.mistakes,
            title=title,
            source_language=source_language,
            borrowed=self.borrowed(pack.get("borrowed") or []),
        )

    def borrowed(self, digests: Any) -> frozenset[str]:
        if isinstance(digests, list) and all(isinstance(each, str) for each in digests):
            return frozenset(digests)
        self.complain("", _("Leave “%(field)s” as it was exported, or delete it."), field="borrowed")
        return frozenset()

    def title(self, title: Any, language: str) -> dict[str, str]:
        if isinstance(title, str) and language:
            title = {language: title}
        if isinstance(title, dict) and all(
            isinstance(each, str) and len(each) <= MAX_TITLE for each in title.values()
        ):
            return {self.language("title", name): tidy(text) for name, text in title.items()}
        self.complain(
            "title", _("Give a text of at most %(limit)d characters for each language."), limit=MAX_TITLE
        )
        return {}

    def language(self, place: str, name: Any) -> str:
        code = self.code_of(_quoted(name)) if isinstance(name, str) else UNTOLD
        if not code:
            self.complain(place, self.languages.lacks(_quoted(name)))
        return code

    def record(self, number: int, entry: Any) -> Record:
        """One with a mistake is unusable."""
        place, question, earlier = banks.at_question(number), _fields(entry), len(self.mistakes)
        self.ask_about_unknown(place, question, QUESTION_FIELDS)
        category = self.optional_text(place, question, "category")
        record = Record(
            place,
            card=self.card(place, question.get("card")),
            category=category and category_from_name(category),
            could_hold_picture=True,
        )
        if "picture" in question and len(self.mistakes) == earlier:  # so at most one a card is decoded
            record.picture = self.picture(place, question["picture"])
        if category and len(category) > MAX_CATEGORY:
            self.complain(place, _("The category is longer than %(limit)d characters."), limit=MAX_CATEGORY)
        correct = (self.optional_text(place, question, "correct") or "").upper()
        if correct and correct not in LETTERS:
            self.complain(place, _("“correct” must be A, B or C."))
        version = self.optional_text(place, question, "version") or ""
        translations = question.get("translations")
        if not translations or not isinstance(translations, dict):
            self.complain(place, _("“translations” must hold the question in at least one language."))
            translations = {}
        for name, wording in translations.items():
            own_place, language = f"{place}, {_quoted(name)}", self.language(place, name)
            if language and language in record.texts:
                self.complain(own_place, _("This language is given twice. Keep one of the two."))
            if text := self.translation(own_place, _fields(wording), correct, version):
                record.texts[language] = replace(text, shares_key=len(translations) > 1)
        record.unusable = " ".join(self.mistakes[earlier:])
        return record

    def card(self, place: str, name: Any) -> str:
        cards = card_names.find(str(name), digits_are_numbers=True) if isinstance(name, str | int) else []
        if len(cards) != 1:
            self.complain(place, _("“card” must name exactly one card, such as hearts-8."))
            return ""
        first = self.places.setdefault(cards[0].code, place)
        if first != place:
            self.complain(place, _("This card is already in %(place)s. Keep one of the two."), place=first)
        return cards[0].code

    def picture(self, place: str, address: Any) -> bytes:
        if not address:
            return b""
        head, _comma, encoded = str(address).partition(",")
        try:
            content = b64decode(encoded) if head.startswith("data:") and head.endswith(";base64") else b""
        except ValueError:
            content = b""
        if not content:
            self.complain(place, _("“picture” must hold the file itself, as in “data:image/jpeg;base64,…”."))
            return b""
        try:
            return question_pictures.taken_over(content)
        except ValidationError as refusal:
            self.complain(f"{place}, picture", refusal.messages[0])
            return b""

    def described(self, place: str, described: Any) -> Description | None:
        match described:
            case None:
                return None
            case {"picture": str(picture), "made_from": str(words), "machine_draft": bool(is_draft)}:
                is_a_digest = question_pictures.DIGEST.match(picture)
                return Description("", picture if is_a_digest else "", tidy(words), is_draft)
        self.complain(place, _("Leave “%(field)s” as it was exported, or delete it."), field="described")
        return None

    def translation(
        self, place: str, wording: dict[str, Any], correct: str, version: str
    ) -> QuestionText | None:
        text = self.text(place, wording)
        if text is None:
            return None
        for fault in self.context.faults(text):
            self.complain(place, fault)
        origin = self.optional_text(place, wording, "origin") or None
        if origin and origin not in Origin.values:
            message = _("Leave “origin” out, or use one of these: %(values)s.")
            self.complain(place, message, values="; ".join(Origin.values))
        source = wording.get("made_from")
        made_from = None if source is None else self.text(f"{place}, made_from", _fields(source))
        return replace(
            text,
            place=place,
            right=LETTERS.index(correct) if correct in LETTERS and not wording.get("awaits_pick") else None,
            origin=origin,
            version=Version.read(version),
            made_from=None if was_reworded(version, text.question, text.answers) else made_from,
            is_out_of_date=bool(made_from),
            description=self.optional_text(place, wording, "description"),
            described=self.described(place, wording.get("described")),
        )

    def text(self, place: str, wording: dict[str, Any]) -> QuestionText | None:
        self.ask_about_unknown(place, wording, TEXT_FIELDS)
        match wording:
            case {"question": str(question), "answers": [str(), str(), str()] as answers}:
                explanation = self.optional_text(place, wording, "explanation")
                return QuestionText(tidy(question), tuple(map(tidy, answers)), explanation)
        message = _("Give “question” as a text and “answers” as a list of three texts, all in quotes.")
        self.complain(place, message)
        return None

    def optional_text(self, place: str, fields: dict[str, Any], name: str) -> str | None:
        value = fields.get(name)
        if isinstance(value, str):
            return tidy(value)
        if value is not None:
            self.complain(place, _("“%(field)s” must be a text in quotes."), field=name)
        return None

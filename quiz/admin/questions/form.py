"""The form of the question screen: all languages at once, and what was on the screen when it was opened."""

from dataclasses import replace
from typing import Any

from django import forms
from django.conf import settings
from django.core import signing
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from ...editorial import edits, question_pictures, roles
from ...editorial.edits import Edit, Typed
from ...editorial.question_pictures import DIGEST
from ...models import Language, QuestionPicture
from ...models.packs import ORDERS
from ...packs.content import (
    CATEGORIES,
    MAX_ANSWER,
    MAX_CATEGORY,
    MAX_DESCRIPTION,
    MAX_EXPLANATION,
    MAX_QUESTION,
    category_name,
)
from ...packs.differences import part_labels
from ...packs.draft import DraftQuestion
from ...packs.texts import NO_TEXT, RIGHT, Description, Text
from ...packs.validation import Fault
from ..common.merging import FIELD_IS_GONE
from ..common.picture_forms import picture_field

ANSWERS = ("right", "wrong1", "wrong2")  # by role
PARTS = ("question", *ANSWERS, "explanation", "description")
LIMITS = (MAX_QUESTION, MAX_ANSWER, MAX_ANSWER, MAX_ANSWER, MAX_EXPLANATION, MAX_DESCRIPTION)
SALT = "question screen"


def seal(entry: DraftQuestion) -> str:
    return signing.dumps(entry.to_json(), salt=SALT, compress=True)


def unseal(sealed: str) -> DraftQuestion:
    return DraftQuestion.from_json(signing.loads(sealed, salt=SALT))


class TypedTextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _choice_of_answer(**options: Any) -> forms.ChoiceField:
    choices = [(each, each) for each in ANSWERS]
    return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, required=False, **options)


class QuestionForm(forms.Form):
    """`seen` is the stored question, and `shown` what the fields begin with. They differ after a clash.

    A field that was not sent counts as unchanged. One that the user may not change is disabled, unless
    it was sent: then their rights have changed meanwhile, and a change in it is refused, not dropped.
    """

    category = forms.CharField(
        label=_("category"),
        max_length=MAX_CATEGORY,
        required=False,
        widget=forms.TextInput({"list": "categories"}),
    )
    right = _choice_of_answer(initial=ANSWERS[RIGHT])
    order = forms.ChoiceField(choices=[(each, each) for each in ORDERS], required=False)
    keep = forms.BooleanField(required=False)
    picture = picture_field(_("picture"), _("It takes the place of the card’s picture."))
    # No page may fill a file field. So a file is stored as it arrives, and a form that comes back names it.
    chosen_picture = forms.RegexField(DIGEST, required=False, widget=forms.HiddenInput)
    remove_picture = forms.BooleanField(label=_("Remove the picture and its descriptions"), required=False)

    def __init__(
        self,
        data: Any,
        files: Any,
        seen: DraftQuestion,
        shown: DraftQuestion,
        languages: list[Language],
        user: Any,
    ) -> None:
        super().__init__(data, files, initial={"category": category_name(shown.category)})
        self.seen, self.shown, self.sealed = seen, shown, seal(seen)
        self.sealed_shown = "" if shown is seen else seal(shown)
        self.languages = sorted(languages, key=lambda each: each.code != shown.source_language)
        self.user = user
        self.may_edit = user.has_perm(roles.EDIT)
        self.writable = {each.code for each in languages if roles.may_write(user, each.code)}
        if not (self.may_edit or seen.texts):
            self.writable = set()  # there is nothing to translate yet
        for name in ("category", "right", "order"):
            self.fields[name].disabled = not self.may_edit and name not in self.data
        for language in languages:
            self._add_language(language, shown.texts.get(language.code, NO_TEXT))
        if self.is_bound:
            self._fill_in_what_was_not_sent()

    def _add_language(self, language: Language, text: Text) -> None:
        code = language.code
        was_sent = any(name.startswith(f"{code}-") for name in self.data)
        disabled = code not in self.writable and not was_sent
        self.fields[f"{code}-confirm"] = forms.BooleanField(required=False, disabled=disabled)
        self.fields[f"{code}-pick"] = _choice_of_answer(disabled=disabled)
        for part, label, limit, words in zip(PARTS, part_labels(), LIMITS, text.all_parts, strict=True):
            rows = 1 if part in ANSWERS else 3
            box = forms.Textarea({"rows": rows, "lang": code, "aria-label": f"{label}, {language}"})
            self.fields[f"{code}-{part}"] = TypedTextField(
                max_length=limit, initial=words, widget=box, required=False, disabled=disabled
            )

    def _fill_in_what_was_not_sent(self) -> None:
        initial = {name: self[name].initial for name in self.fields if self[name].initial}
        self.data = initial | dict(self.data.items())

    def can_keep(self) -> list[str]:
        """The translations that this person can confirm together with a change of the source text."""
        shown, source = self.shown, self.shown.source_language
        if shown.source is None or source not in self.writable:
            return []
        return [code for code in shown.texts if code in self.writable - {source} and shown.is_current(code)]

    def clean_category(self) -> str:
        """Ours are stored by their key, in whichever language of the desk the page named them."""
        typed: str = self.cleaned_data["category"]
        if typed == category_name(self.shown.category):
            return self.shown.category
        for interface, _name in settings.LANGUAGES:
            with translation.override(interface):
                for key, name in CATEGORIES.items():
                    if name.casefold() == typed.casefold():
                        return key
        return typed

    def clean_picture(self) -> str:
        """The digest of the file that was sent."""
        upload = self.cleaned_data["picture"]
        if not upload:
            return ""
        if not self.may_edit:
            raise forms.ValidationError(_("Only an editor can change the picture."))
        digest = question_pictures.keep(question_pictures.made_from(upload))
        self.data = {**self.data, "chosen_picture": digest, "remove_picture": False}
        return digest

    @property
    def shown_picture(self) -> str:
        """The digest of the one that was chosen, or else of the question's."""
        chosen = str(self["chosen_picture"].value() or "")
        return chosen if DIGEST.match(chosen) else self.shown.picture

    def _typed_picture(self) -> str | None:
        if self.cleaned_data.get("remove_picture"):
            return ""
        return self.cleaned_data.get("chosen_picture") or None

    def _refuse_picture_that_is_gone(self) -> None:
        digest = self._typed_picture() or self.shown.picture
        if self._typed_picture() == "" or not digest or QuestionPicture.objects.filter(pk=digest).exists():
            return
        self.data = {**self.data, "chosen_picture": ""}
        self.cleaned_data.pop("chosen_picture", None)
        self.add_error("picture", _("The picture that you chose has waited too long. Choose it again."))

    def clean(self) -> None:
        self._refuse_picture_that_is_gone()
        if self.errors:
            return
        self.add_faults(edits.faults(self.edit(), self.user))
        for name, text in self.data.items():
            is_a_text = name.rpartition("-")[2] in PARTS and "-" in name
            if is_a_text and text.strip() and name not in self.fields:  # its language was deleted
                self.add_error(None, FIELD_IS_GONE % {"text": text})

    def add_faults(self, faults: list[Fault]) -> None:
        for fault in faults:
            field = f"{fault.language}-question"
            self.add_error(field if field in self.fields else None, fault.message)

    def edit(self) -> Edit:
        """What was typed. A preview asks for it even where the form has errors."""
        given, picture = self.cleaned_data, self._typed_picture()
        texts, picks, confirmed = dict(self.shown.texts), {}, set()
        for code in (language.code for language in self.languages):
            *parts, description = (self._value(f"{code}-{part}") for part in PARTS)
            if any(parts) or (description and picture != ""):
                texts[code] = replace(Text.from_parts(parts), description=Description(description))
            else:
                texts.pop(code, None)
            if pick := given.get(f"{code}-pick"):
                picks[code] = ANSWERS.index(pick)
            if given.get(f"{code}-confirm"):
                confirmed.add(code)
        typed = Typed(
            texts,
            category=self._value("category"),
            order=tuple(map(int, given.get("order") or self.shown.order)),
            right=ANSWERS.index(given.get("right") or ANSWERS[RIGHT]),
            picks=picks,
            confirmed=frozenset(confirmed),
            kept=frozenset(self.can_keep() if given.get("keep") else ()),
            picture=picture,
        )
        return Edit(self.seen, edits.applied(self.shown, typed))

    def _value(self, name: str) -> str:
        return str(self.cleaned_data.get(name, self[name].value() or ""))

"""What the editor asks of an import, and the plan that this makes."""

from dataclasses import replace
from pathlib import PurePath
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from ...formats.choices import TableChoices
from ...formats.decoding import ENCODINGS, SQLITE, backup_advice
from ...formats.records import MAX_BYTES
from ...importing import storing
from ...importing.plans import Plan, Target
from ...models import Language, Pack
from ...packs.content import MAX_TITLE
from ..common.waiting import Waiting
from .columns import posted_answers, posted_choices

_MORE_OPTIONS = ("unlisted", "replace", "fill_from", "language", "source_language", "encoding")


class ImportForm(forms.Form):
    file = forms.FileField(label=_("File"), required=False, allow_empty_file=True)
    pack = forms.ModelChoiceField(
        Pack.objects.all(), required=False, label=_("Import into"), empty_label=_("a new pack")
    )
    title = forms.CharField(
        label=_("Title of the new pack"),
        max_length=MAX_TITLE,
        required=False,
        help_text=_("If empty, it is taken from the file."),
    )
    unlisted = forms.BooleanField(
        label=_("Keep the new pack unlisted"),
        required=False,
        help_text=_("For one class or event: only people who have its link or QR code find it."),
    )
    replace = forms.BooleanField(
        label=_("Replace the whole draft"),
        required=False,
        help_text=_("Cards, languages and explanations that the file does not name are removed."),
    )
    fill_from = forms.ModelChoiceField(
        Pack.objects.all(), required=False, label=_("Fill free cards from"), empty_label=_("leave them free")
    )
    language = forms.ModelChoiceField(
        Language.objects.all(),
        required=False,
        label=_("Language of the file"),
        empty_label=_("as the file says"),
    )
    source_language = forms.ModelChoiceField(
        Language.objects.all(),
        required=False,
        label=_("Source language"),
        empty_label=_("as the file says"),
        help_text=_("For a new pack, or a draft that is replaced."),
    )
    start = forms.IntegerField(
        label=_("Begin at question"),
        min_value=1,
        initial=1,
        required=False,
        help_text=_("To carry on with a question bank that has more questions than one pack holds."),
    )
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        choices=[("", _("automatic")), *ENCODINGS.items()],
        required=False,
        help_text=_("Choose another if the accents are garbled."),
    )
    confirm_translations = forms.BooleanField(
        label=_("The translations of these cards are still right"), required=False
    )
    file_name = forms.CharField(required=False, widget=forms.HiddenInput)
    upload = forms.UUIDField(required=False, widget=forms.HiddenInput)  # the file that waits

    def __init__(self, *args: Any, waiting: Waiting, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.waiting = waiting
        self.name = ""
        self.destination = ""  # the slug of the pack that was planned for

    def clean(self) -> None:
        chosen, kept = self.cleaned_data.get("file"), self.cleaned_data.get("upload")
        self.name = chosen.name if chosen else self.cleaned_data.get("file_name", "")
        if not chosen and not kept:
            raise forms.ValidationError({"file": _("Choose a file.")})
        content = chosen.read(MAX_BYTES + 1) if chosen else self.waiting.content(self.cleaned_data["upload"])
        if content is None:
            message = _("The file no longer waits: it was imported, or left for too long. Choose it again.")
            raise forms.ValidationError({"file": message})
        if content.startswith(SQLITE):  # of any size, and no choice on this page would help
            raise forms.ValidationError({"file": backup_advice()})
        self.content: bytes = content
        # What was ticked holds for the file that was previewed, and for no other.
        ticked = forms.MultipleHiddenInput().value_from_datadict(self.data, self.files, "older")
        self.takes_older = [] if chosen else ticked
        self.data = dict(self.data.items())
        if chosen:
            self.data["confirm_translations"] = self.cleaned_data["confirm_translations"] = False
        self.sheets: dict[int, TableChoices] = {}
        self.answers = {} if chosen else posted_answers(self.data)
        if chosen and kept:  # the choices were made for another file
            self.data["encoding"] = self.cleaned_data["encoding"] = ""
        elif "forget" not in self.data:
            self.sheets = posted_choices(self.data)
        if len(self.content) <= MAX_BYTES:
            self.cleaned_data["upload"] = self.waiting.keep(content) if chosen else kept
            self.data.update(file_name=self.name, upload=self.cleaned_data["upload"])
            self["file"].help_text = _("Leave this empty to go on with %(name)s.") % {"name": self.name}
        else:
            self.data["upload"] = ""

    def chosen_pack(self) -> Pack | None:
        """The one to import into, also before the form is sent."""
        try:
            pack: Pack | None = self.fields["pack"].clean(self["pack"].value())
        except forms.ValidationError:
            return None
        return pack

    def uses_more_options(self) -> bool:
        """Whether one of the folded fields is set, and so must be seen."""
        begins_later = self["start"].value() not in (None, "", 1, "1")
        return begins_later or any(self[name].value() for name in _MORE_OPTIONS)

    def plan(self) -> Plan:
        data = self.cleaned_data
        target = Target(
            storing.draft_of(data["pack"].slug if data["pack"] else _free_slug(self._title())),
            replace=data["replace"],
            language=data["language"].code if data["language"] else "",
            source_language=data["source_language"].code if data["source_language"] else "",
            fill_from=data["fill_from"] and storing.finished_content(data["fill_from"]),
            start=data["start"] or 1,
            unlisted=data["unlisted"] and not data["pack"],
            encoding=data["encoding"],
            sheets=self.sheets,
            answers=self.answers,
            takes_older=self.takes_older or (),
        )
        plan = storing.preview(self.content, target)
        self.destination = plan.draft.slug
        is_new_pack = not data["pack"] and self.destination == target.draft.slug
        if is_new_pack and (data["title"] or not plan.result.title):
            plan.result = replace(plan.result, title={plan.result.source_language: self._title()})
        return plan

    def possible_packs(self) -> list[Pack]:
        """Those that this form may have imported into before."""
        chosen = self.cleaned_data.get("pack")
        named = Q(pk=chosen.pk) if chosen else Q(slug__startswith=_slug_stem(self._title()))
        return list(Pack.objects.filter(named | Q(slug=self.destination)))

    def _title(self) -> str:
        return self.cleaned_data.get("title") or PurePath(self.name).stem[:MAX_TITLE]


def _slug_stem(title: str) -> str:
    return slugify(title)[:40] or "pack"


def _free_slug(title: str) -> str:
    taken = set(Pack.objects.values_list("slug", flat=True))
    slug, number = _slug_stem(title), 1
    while slug in taken:
        number += 1
        slug = f"{_slug_stem(title)}-{number}"
    return slug

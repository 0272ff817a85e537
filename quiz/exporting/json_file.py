"""A draft as our own JSON: a release's form, with what shows which texts are held back."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any

from ..formats.versions import Version, marks
from ..packs.draft import Draft, DraftQuestion


def json_file(
    draft: Draft, pictures: Mapping[str, bytes], borrowed: Sequence[str], language: str = ""
) -> bytes:
    """`pictures` is by digest. With a language, that one alone."""
    questions = []
    for entry in draft.entries.values():
        question = entry.lettered().to_json()
        texts = {code: text for code, text in question["translations"].items() if language in ("", code)}
        for code, text in texts.items():
            if entry.is_out_of_date(code):
                text["made_from"] = entry.texts[code].original.wording(entry.order).to_json()
                del text["made_from"]["origin"]
                text["made_from"].pop("description", None)
            if entry.needs_pick(code):
                text["awaits_pick"] = True
            if "description" in text:
                text["described"] = _described(entry, code)
        if entry.picture:
            question["picture"] = "data:image/webp;base64," + b64encode(pictures[entry.picture]).decode()
        if texts:
            version = " ".join(
                [str(Version.of(entry)), *filter(None, (marks(entry, code) for code in texts))]
            )
            questions.append(question | {"translations": texts, "version": version})
    document = draft.lettered().to_json()
    document.update(source_language=language or draft.source_language, questions=questions)
    if borrowed:
        document["borrowed"] = borrowed
    return f"{json.dumps(document, ensure_ascii=False, indent=1)}\n".encode()


def _described(entry: DraftQuestion, language: str) -> dict[str, Any]:
    """What a description was made from, so that it is out of date if somebody changes that in the file."""
    description = entry.texts[language].description
    return {
        "picture": description.picture if entry.has_current_description(language) else "",
        "made_from": description.made_from,
        "machine_draft": description.is_machine_draft,
    }

"""Questions with a picture, for tests. A server's shell can import this too."""

from dataclasses import replace
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw

from quiz.editorial import drafts, question_pictures
from quiz.editorial.drafts import Change, Reason
from quiz.editorial.publishing import publish
from quiz.models import Pack
from quiz.packs.texts import Description

DESCRIBED = {
    "de": "Ein spitzer Berg",
    "fr": "Un sommet pointu",
    "it": "Una cima aguzza",
    "en": "A sharp peak",
}


def photo(sky="skyblue", size=(800, 600), name="Matterhorn.jpg", **metadata):
    """A mountain, as a file that an editor has chosen."""
    width, height = size
    picture, file = Image.new("RGB", size, sky), BytesIO()
    ImageDraw.Draw(picture).polygon([(0, height), (width * 0.55, height * 0.1), (width, height)], "dimgrey")
    picture.save(file, "JPEG", **metadata)
    return SimpleUploadedFile(name, file.getvalue())


def pictured(entry, digest, described=DESCRIBED):
    """The question with that picture, and with current descriptions in these languages."""
    entry = replace(entry, picture=digest)
    source = Description(described[entry.source_language], digest)
    for code, words in described.items():
        is_source = code == entry.source_language
        entry = entry.with_description(code, source if is_source else Description(words).translating(source))
    return entry


def give_picture(pack, cards=("hearts-8",), described=DESCRIBED, **looks):
    """In the draft. Returns its digest."""
    digest = question_pictures.keep(question_pictures.made_from(photo(**looks)))
    draft = drafts.read(pack)
    entries = {card: pictured(draft.entries[card], digest, described) for card in cards}
    drafts.write(pack, draft.with_entries(entries), Change(Reason.EDIT))
    return digest


def publish_with_pictures(**looks):
    """Every question of the pack `classic` gets the same."""
    pack = Pack.objects.get(slug="classic")
    give_picture(pack, drafts.read(pack).entries, **looks)
    publish(pack)

"""A release on paper: a title page, the questions in card order, and the answers at the back."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO

from django.utils import formats, timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from PIL import Image as Pixels
from reportlab.lib.colors import Color
from reportlab.lib.pagesizes import A5
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Image, KeepInFrame, KeepTogether, PageBreak, Spacer

from ..cards import DECK
from ..editorial import question_pictures
from ..live import snapshot
from ..live.lookup import Lookup, look_up
from ..live.motifs import CardMotif
from ..models import Language, Release
from ..packs.content import Origin
from .branding import logo, text_colour
from .document import render
from .shapes import CardSign
from .typography import FONT, GREY, RED, check_printable, in_colour, paragraph, style

MARGIN = 16 * mm
INDENT = 14 * mm
PICTURE_SIZE = (A5[0] - 2 * MARGIN - INDENT, 48 * mm)  # two such questions fit a page

TITLE = style(34, spaceAfter=4 * mm)
SITE_NAME = style(13, textColor=RED, spaceAfter=30 * mm)
SUBHEADING = style(10, textColor=RED, spaceBefore=7 * mm, spaceAfter=1 * mm)
BODY = style(10, spaceAfter=1 * mm)
HEADING = style(22, textColor=RED, spaceAfter=5 * mm)
CARD_NAME = style(9, leftIndent=INDENT, textColor=GREY, spaceAfter=0.5 * mm)
NOTICE = style(8, leftIndent=INDENT, textColor=RED, spaceAfter=0.5 * mm)
QUESTION = style(11, leftIndent=INDENT, spaceAfter=1 * mm)
CHOICE = style(10, leftIndent=INDENT + 5 * mm, bulletIndent=INDENT, bulletColor=RED)
SOLUTION = style(11, leftIndent=INDENT + 5 * mm, bulletIndent=INDENT, bulletColor=RED, spaceAfter=0.5 * mm)
EXPLANATION = style(9, leftIndent=INDENT, spaceAfter=1 * mm)
CONSEQUENCE = style(8, leftIndent=INDENT, textColor=GREY)
DESCRIPTION = style(8, leftIndent=INDENT, textColor=GREY, spaceBefore=1 * mm, spaceAfter=1.5 * mm)
FOOTER = style(7.5, textColor=GREY)


def booklet(release: Release, language: Language) -> bytes:
    site, title = snapshot.current(), release.content.title_in(language.code)
    motifs = site.motifs[language.code]
    pictures = question_pictures.contents(release.content.pictures)
    colour = text_colour(site.appearance)
    with translation.override(language.interface):
        lookups = [look_up(release, card, language.code, site.effects) for card in DECK]
        check_printable(_own_texts(lookups))  # all at once, as mending them takes a release
        edition = _("Release %(number)d") % {"number": release.number}
        published = formats.date_format(timezone.localdate(release.published_at))
        title_page = [
            *logo(height=20 * mm),
            paragraph(site.words[language.code].name, in_colour(SITE_NAME, colour)),
            paragraph(title, TITLE),
            paragraph(f"{edition} · {published} · {language.name}", BODY),
            Spacer(0, 25 * mm),
            *_instructions(colour),
            *_authors(lookups, colour),
        ]
        questions, answers = [], []
        for lookup in lookups:
            picture = pictures.get(release.content.entries[lookup.card.code].picture)
            questions.append(_entry(lookup, motifs, _question(lookup, picture, colour)))
            answers.append(_entry(lookup, motifs, _answer(lookup, colour)))
        story = [
            KeepInFrame(0, 0, title_page),
            *_part(_("Questions"), questions, colour),
            *_part(_("Answers"), answers, colour),
        ]
    footer = partial(_footer, f"{title} · {edition}")
    return render(story, title=title, language=language.code, size=A5, margin=MARGIN, decorate=footer)


def _own_texts(lookups: list[Lookup]) -> Iterator[str]:
    for lookup in lookups:
        yield from lookup.wording.parts
        if lookup.picture:
            yield lookup.picture.description


def _instructions(colour: Color) -> Iterator[Flowable]:
    yield paragraph(_("How to use this booklet"), in_colour(SUBHEADING, colour))
    yield paragraph(
        _(
            "Find the card that was played, and read out its question with the three answers. "
            "Once the other player has chosen, look up the same card at the back."
        ),
        BODY,
    )
    yield paragraph(_("The cards run from ace to king in the order ♥ ♦ ♣ ♠. The jokers come last."), BODY)


def _authors(lookups: list[Lookup], colour: Color) -> Iterator[Flowable]:
    yield paragraph(_("Who wrote the questions"), in_colour(SUBHEADING, colour))
    for origin, count in Counter(each.wording.origin for each in lookups).most_common():
        line = ngettext("%(count)s text: %(label)s", "%(count)s texts: %(label)s", count)
        yield paragraph(line % {"count": count, "label": Origin(origin).label}, BODY)


def _part(heading: str, entries: list[list[Flowable]], colour: Color) -> list[Flowable]:
    first, *others = entries
    # The first entry has a new page already. Keeping a long one together would leave the heading alone.
    return [PageBreak(), paragraph(heading, in_colour(HEADING, colour)), *first, *map(KeepTogether, others)]


def _entry(lookup: Lookup, motifs: dict[str, CardMotif], body: Iterable[Flowable]) -> list[Flowable]:
    motif = motifs.get(lookup.card.code, CardMotif())
    name = f"{lookup.card.name} · {motif.name}" if motif.name else lookup.card.name
    entry = [CardSign(lookup.card), paragraph(name, CARD_NAME), *body]
    entry[-1].spaceAfter = 5 * mm  # unlike a Spacer, this never runs on to a new page
    return entry


def _question(lookup: Lookup, picture: bytes | None, colour: Color) -> Iterator[Flowable]:
    if lookup.fallback:
        notice = _("This question is not available in your language yet, so here is the original.")
        yield paragraph(notice, in_colour(NOTICE, colour))
    if picture and lookup.picture:
        yield _IndentedPicture(_on_paper(picture), *PICTURE_SIZE, kind="proportional", hAlign="LEFT")
        yield paragraph(lookup.picture.description, DESCRIPTION)
    yield paragraph(lookup.wording.question, QUESTION)
    for answer in lookup.answers:
        yield paragraph(answer.text, in_colour(CHOICE, colour), answer.letter)


class _IndentedPicture(Image):
    def draw(self) -> None:
        self.canv.translate(INDENT, 0)
        super().draw()


def _on_paper(webp: bytes) -> BytesIO:
    """As a JPEG on white. ReportLab would store any other kind pixel by pixel, at many times the size."""
    picture = Pixels.open(BytesIO(webp)).convert("RGBA")
    paper, file = Pixels.new("RGB", picture.size, "white"), BytesIO()
    paper.paste(picture, mask=picture)
    paper.save(file, "JPEG", quality=85)
    file.seek(0)
    return file


def _answer(lookup: Lookup, colour: Color) -> Iterator[Flowable]:
    yield paragraph(lookup.right_answer.text, in_colour(SOLUTION, colour), lookup.correct)
    if lookup.wording.explanation:
        yield paragraph(lookup.wording.explanation, EXPLANATION)
    if lookup.effect.right:
        yield paragraph(_("If right: %(consequence)s") % {"consequence": lookup.effect.right}, CONSEQUENCE)
        yield paragraph(_("If wrong: %(consequence)s") % {"consequence": lookup.effect.wrong}, CONSEQUENCE)


def _footer(text: str, canvas: Canvas) -> None:
    if canvas.getPageNumber() == 1:
        return
    top = MARGIN - 4 * mm
    canvas.setFont(FONT, FOOTER.fontSize)
    canvas.drawString(MARGIN, top - FOOTER.fontSize, str(canvas.getPageNumber()))
    line = paragraph(text, FOOTER)
    height = line.wrap(A5[0] - 2 * MARGIN - INDENT, top)[1]
    line.drawOn(canvas, MARGIN + INDENT, top - height)

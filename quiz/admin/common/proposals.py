"""Translations that are shown beside their source, to be confirmed."""

from collections.abc import Collection, Iterable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...cards import CARDS
from ...editorial.confirming import Proposal
from ...packs.differences import part_labels


def side_by_side(proposals: Iterable[Proposal]) -> list[dict[str, Any]]:
    """For `_proposals.html`. Each part of the source comes with the words that were translated."""
    rows = []
    for proposal in proposals:
        text, source = proposal.text, proposal.source
        translated_from = text.original if text.made_from else source
        parts = zip(part_labels(), translated_from.all_parts, source.all_parts, text.all_parts, strict=True)
        rows.append({"proposal": proposal, "card": CARDS.get(proposal.card), "parts": list(parts)})
    return rows


def announce_confirmed(request: HttpRequest, confirmed: int, ticked: Collection[str]) -> None:
    passed_over = len(ticked) - confirmed
    if confirmed:
        text = ngettext(
            "%(count)d text is confirmed. Players get it when the pack is published.",
            "%(count)d texts are confirmed. Players get them when the pack is published.",
            confirmed,
        )
        messages.success(request, text % {"count": confirmed})
    if passed_over:
        text = ngettext(
            "%(count)d text was left as it is, as somebody has changed or confirmed it meanwhile.",
            "%(count)d texts were left as they are, as somebody has changed or confirmed them meanwhile.",
            passed_over,
        )
        messages.warning(request, text % {"count": passed_over})
    if not confirmed and not passed_over:
        messages.info(request, _("No text was ticked, so none was confirmed."))

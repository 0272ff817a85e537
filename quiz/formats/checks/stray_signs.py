"""Signs that a text brought along: markup where the format has none, and accents in the wrong encoding."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from ..banks import needs_picture
from ..markup import SURELY_HTML, plain
from ..records import Context, Record
from ..remarks import remark, shortened

_GARBLED = re.compile(
    "|".join(
        [
            "[ÃÂ][\xa0-¿€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|Å[“’]|â€|(?<![A-Z])Ã(?: |$)",  # UTF-8 as Windows-1252
            "√[§∂º©®†¢™¥≤¨ßÑñúâ]|‚Ä",  # UTF-8 as Mac Roman
            "[a-z][ŸŠŽˆ‰¸˘]|[A-Z][Ÿ¸][a-z]",  # one of those two as the other
            r"[a-z][À-ÖØ-Þ]|\b(?:[Lld]|\w+ll|qu)í[aeiouhé]\w",  # likewise, a fixed space or an apostrophe
            r"[A-Za-z][ƒˆ]|[a-z][‚ÿ](?!\w)|[b-df-hj-np-tv-z]ï\b|\bpió\b",  # MS-DOS as either
            "[a-zA-Z]\\?[a-zäöü]+\\b(?![=_])|\ufffd",  # lost altogether
        ]
    )
)
# A tag or an entity that stands alone is what a question about HTML asks for.
_HTML = re.compile(
    rf"{SURELY_HTML.pattern}|\w<su[bp]>|\w ?<br ?/?>|^<(?:p|div)>\w|[\w?!.:] ?&#?\w{{2,8}};|&#?\w{{2,8}};\w",
    re.IGNORECASE,
)
# "**Bern**" as a chat program writes it, and the tick or star with which people mark the right answer.
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\w)([^*]++)\*\*(?![\w*])")
_TICK = re.compile(r"^(?:[✓✔✅]\ufe0f?|\*(?=\w))\s*+|(?<=\S)(?:\s*+[✓✔✅]\ufe0f?|(?<=\w) ?\*)$")


def _has_html(text: str) -> bool:
    return ("<" in text or "&" in text) and bool(_HTML.search(text))


def without_tags(text: str) -> str:
    return plain(text, "html").text if _has_html(text) else text


def ask_about_tags(record: Record, context: Context) -> None:
    """Asks what HTML is meant for, as a quiz about HTML needs its tags."""
    new = filter(context.is_new, record.texts.values())
    marked = [part for text in new for part in text.parts if _has_html(part)]
    if not marked or record.unusable or record.version:  # our exports hold no formatting
        return
    place = remark(record.place, shortened(marked[0]))
    if context.doubts.ask("tags", _("Some texts hold HTML code. What is it?"), _readings(), place) == "plain":
        record.change_each_part(without_tags)
        if any(plain(part, "html").has_picture for part in marked):
            record.unusable = needs_picture()


def ask_about_marks(record: Record, context: Context) -> None:
    """Left in, they would show players the right answer."""
    for language, text in record.texts.items():
        if record.unusable or (record.version and not context.drafted) or not context.is_new(text):
            continue
        bare = (
            text.with_each_part(lambda part: _BOLD.sub(r"\1", part)) if "**" in "".join(text.parts) else text
        )
        ticked = [answer for answer in bare.answers if _TICK.search(answer)]
        if len(ticked) == 1:
            bare = replace(bare, answers=tuple(_TICK.sub("", answer) for answer in bare.answers))
        marked = [part for part, without in zip(text.parts, bare.parts, strict=True) if part != without]
        if marked:
            asked = _("Some texts hold marks such as ** or ✓. What are they?")
            place = remark(record.place, shortened(marked[0]))
            if context.doubts.ask("marks", asked, _readings(), place) == "plain":
                record.texts[language] = bare


def _readings() -> dict[str, str]:
    return {"plain": _("Formatting: import the plain text"), "keep": _("Part of the quiz: keep it as typed")}


def ask_about_accents(record: Record, context: Context) -> None:
    whole = " ".join(part for text in record.texts.values() if context.is_new(text) for part in text.parts)
    found = _GARBLED.search(whole)
    if not found or record.unusable:
        return
    word = whole[: found.start()].rpartition(" ")[2] + whole[found.start() :].partition(" ")[0]
    reason = _("The accents look garbled, as in “%(word)s”.") % {"word": shortened(word)}
    question = _(
        "Another encoding may mend the accents. If none does, what should become of these questions?"
    )
    if record.version and not context.drafted:  # an export opens whole in a new pack
        record.remarks.append(remark(record.place, reason))
    elif context.doubts.skips("garbled", question, reason, place=record.place):
        record.unusable = reason

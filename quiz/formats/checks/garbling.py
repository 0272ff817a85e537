"""Notices garbled text, as when a file was once opened in the wrong encoding, or left as HTML."""

import re

from django.utils.translation import gettext as _

from ..records import Record
from ..remarks import shortened, warning

_GARBLED = re.compile(
    "|".join(
        [
            "[ÃÂ][\xa0-¿€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|Å[“’]|â€|(?<![A-Z])Ã(?: |$)",  # UTF-8 as Windows-1252
            "√[§∂º©®†¢™¥≤¨ßÑñúâ]|‚Ä",  # UTF-8 as Mac Roman
            "[a-z][ŸŠŽˆ‰¸˘]|[A-Z][Ÿ¸][a-z]",  # one of those two as the other
            "[a-zA-Z]\\?[a-zäöü]+\\b(?![=_])|\ufffd",  # lost altogether
        ]
    )
)
# Within a word, so a question about "&amp;" or "<sup>" is none.
_HTML_CODE = re.compile(r"\w&#?\w{2,8};|&[A-Za-z](?:uml|acute|grave|circ|cedil);\w|\w<su[bp]>")


def with_garbling_warning(record: Record) -> Record:
    for text in record.texts.values():
        whole = " ".join(text.parts)
        found = _GARBLED.search(whole)
        if found:
            message = _(
                "The accents look garbled, as in “%(word)s”. "
                "Choose another encoding or, if none helps, mend the text in the file."
            )
            return record.with_remarks(warning(record.place, message, word=_word_at(whole, found.start())))
        found = _HTML_CODE.search(whole)
        if found:
            message = _("“%(word)s” seems to hold HTML code, which players will see as it is typed.")
            return record.with_remarks(warning(record.place, message, word=_word_at(whole, found.start())))
    return record


def _word_at(text: str, position: int) -> str:
    return shortened(text[:position].rpartition(" ")[2] + text[position:].partition(" ")[0])

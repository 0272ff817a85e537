"""Keeps secrets out of the log."""

import logging
import re

_TABLE_TOKEN = re.compile(r"(?<=/tables/)[^/\s]+")
_PASSWORD_LINK = re.compile(r"(?<=/admin/password/)\S+")


class WithoutTokens(logging.Formatter):
    """Cuts tables' tokens and password links out of the paths that Django logs, as they let one in."""

    def format(self, record: logging.LogRecord) -> str:
        text = _TABLE_TOKEN.sub(_hide, super().format(record))
        return _PASSWORD_LINK.sub("…", text)


def _hide(match: re.Match[str]) -> str:
    is_source_file = ".py" in match[0]  # in a traceback
    return match[0] if is_source_file else "…"

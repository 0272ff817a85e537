"""Django's own strings that our pages can show, and that it leaves in English, writes with an ß or words
unlike us: its German for saving is ours for a backup.

Marking them here puts them into our catalogues, which take precedence.
"""

from django.utils.translation import gettext_noop, ngettext_lazy

STRINGS = [
    gettext_noop("Change history: %s"),
    gettext_noop("Close"),
    gettext_noop("Ensure this value is greater than or equal to %(limit_value)s."),
    gettext_noop("Error:"),
    gettext_noop("History"),
    gettext_noop(
        "Please enter the correct %(username)s and password for a staff account. "
        "Note that both fields may be case-sensitive."
    ),
    gettext_noop("Save"),
    gettext_noop("Save and continue editing"),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
]

"""Keeps the imports of earlier releases working: a moved module's old name is the very same module.

A renamed function or class keeps its old name as an alias in its own module.
"""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED_MODULES = {
    "game.documents": "game.serialization",
    "game.tables.terms": "game.tables.outcomes",
    "quiz.addresses": "quiz.web.addresses",
    "quiz.build": "quiz.web.fingerprint",
    "quiz.card_names": "quiz.cards.names",
    "quiz.content": "quiz.packs.content",
    "quiz.differences": "quiz.packs.differences",
    "quiz.drafts": "quiz.editorial.drafts",
    "quiz.editing": "quiz.editorial.editing",
    "quiz.effects": "quiz.live.effects",
    "quiz.feedback_views": "quiz.views.feedback",
    "quiz.formats.collecting": "quiz.formats.sheets.collecting",
    "quiz.formats.csv_text": "quiz.formats.sheets.csv_text",
    "quiz.formats.multilang": "quiz.formats.markup.multilang",
    "quiz.formats.number_formats": "quiz.formats.sheets.number_formats",
    "quiz.formats.references": "quiz.formats.checks.references",
    "quiz.formats.zipped": "quiz.formats.sheets.zipped",
    "quiz.history": "quiz.editorial.history",
    "quiz.limits": "quiz.web.rate_limits",
    "quiz.lookup": "quiz.live.lookup",
    "quiz.negotiation": "quiz.web.negotiation",
    "quiz.offering": "quiz.editorial.offering",
    "quiz.overview": "quiz.admin.overview",
    "quiz.own_words": "quiz.live.site_texts",
    "quiz.pack_choices": "quiz.views.pack_choices",
    "quiz.pages": "quiz.web.pages",
    "quiz.pictures": "quiz.editorial.pictures",
    "quiz.progress": "quiz.packs.progress",
    "quiz.publishing": "quiz.editorial.publishing",
    "quiz.replies": "quiz.web.reply_cache",
    "quiz.reports": "quiz.feedback.reports",
    "quiz.results": "quiz.feedback.results",
    "quiz.review": "quiz.packs.review",
    "quiz.roles": "quiz.editorial.roles",
    "quiz.shipped": "quiz.editorial.shipped",
    "quiz.snapshot": "quiz.live.snapshot",
    "quiz.tallies": "quiz.feedback.tallies",
    "quiz.templatetags.own_words": "quiz.templatetags.site_texts",
    "quiz.validation": "quiz.packs.validation",
    "switzergame_site.backups.use": "switzergame_site.backups.fresh_install",
    "switzergame_site.first_admin": "switzergame_site.accounts.first_admin",
    "switzergame_site.logins": "switzergame_site.accounts.logins",
}


class _MovedModules(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MOVED_MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        # An import returns whatever it finds under its name once the module has run.
        sys.modules[module.__name__] = import_module(MOVED_MODULES[module.__name__])


sys.meta_path.append(_MovedModules())

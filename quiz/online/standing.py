"""How the web space stands against what is published, as the desk tells it."""

import re
from dataclasses import dataclass
from functools import cached_property

from django.conf import settings
from django.utils.translation import gettext as _

from ..live import snapshot
from ..models import Pack, Upload, UploadMark, WebSpace
from ..upload.errors import Cause, UploadFailed
from ..upload.sending import Step
from ..website import exports
from . import runs, web_space

State = Upload.State

PICKER_OF_A_PACK = re.compile(rf"{settings.LANGUAGE_CODE}/packs/(?P<slug>[\w-]+)/index\.html")


@dataclass(frozen=True)
class Standing:
    space: WebSpace
    upload: Upload  # with no state before the first
    is_set_up: bool

    @classmethod
    def load(cls) -> "Standing":
        upload = Upload.objects.first() or Upload()
        return cls(WebSpace.load(), upload, is_set_up=web_space.destination() is not None)

    @property
    def lacks_only_the_password(self) -> bool:
        """As on a new computer."""
        return bool(self.space.folder) and not web_space.password(self.space)

    @property
    def is_running(self) -> bool:
        return self.upload.state == State.RUNNING

    @cached_property
    def is_up_to_date(self) -> bool:
        return self.upload.state == State.ONLINE and not self._has_changed()

    @property
    def failure(self) -> str:
        if stored := self.upload.failure:
            return str(UploadFailed(Cause(stored["cause"]), **stored["details"]))
        if self.upload.state == State.FAILED:
            return _("The upload has met an error in this program. Its log has the details.")
        return ""

    @property
    def step(self) -> str:
        words = {
            Step.EXAMINING: _("Looking at what the folder holds …"),
            Step.SENDING: _("Sending the files that have changed …"),
            Step.REMOVING: _("Removing what is no longer needed …"),
            runs.CHECKING: _("Checking what players get …"),
        }
        return words.get(self.upload.step, _("Making the website …"))

    @property
    def packs_at_stake(self) -> list[str]:
        """The short names of those that taking the folder over would remove. A list of files hides them."""
        pages = [PICKER_OF_A_PACK.fullmatch(name) for name in self.upload.at_stake.get("removed", [])]
        return sorted({page["slug"] for page in pages if page})

    @property
    def waiting(self) -> list[str]:
        """What players do not have yet."""
        if self.is_up_to_date:
            return []
        if self.upload.online_at is None:
            has_uploaded = UploadMark.objects.exists()  # a restore keeps that, but not what is online
            return [_("Whatever the folder does not have yet") if has_uploaded else _("The whole website")]
        online, lines = self.upload.releases, []
        live = {release.pack.slug: release for release in snapshot.current().listed.values()}
        for slug, release in live.items():
            if online.get(slug) != release.number:
                names = {"pack": release.pack, "number": release.number}
                lines.append(_("“%(pack)s”, release %(number)d") % names)
        for pack in Pack.objects.filter(slug__in=online.keys() - live.keys()):
            lines.append(_("Taking “%(pack)s” off the website") % {"pack": pack})
        if not lines and self._has_changed():
            lines.append(_("Changed settings, texts or pictures, or a new version of this program"))
        return lines

    def _has_changed(self) -> bool:
        return self.upload.version != exports.version_of(snapshot.current())

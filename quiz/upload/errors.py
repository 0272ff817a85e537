"""Why an upload, or a step towards one, did not work."""

from enum import StrEnum, auto
from typing import TYPE_CHECKING

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from .examining import Examination


class Cause(StrEnum):
    BAD_SERVER_NAME = auto()
    UNKNOWN_SERVER = auto()
    UNREACHABLE = auto()
    SILENT = auto()
    CUT = auto()
    BUSY = auto()
    NO_ENCRYPTION = auto()
    NO_SFTP = auto()
    BAD_CERTIFICATE = auto()
    UNKNOWN_KEY = auto()
    CHANGED_KEY = auto()
    WRONG_PASSWORD = auto()
    BAD_FOLDER_NAME = auto()
    WRONG_FOLDER = auto()
    NOT_WRITABLE = auto()
    FULL = auto()
    REFUSED = auto()
    OTHER_PAGES = auto()
    ANOTHER_SITE = auto()
    NEWER = auto()
    OUR_ZIP = auto()
    NO_EXPORT = auto()  # its `reason` is the export's own sentence, in English
    PUBLIC_UNREACHABLE = auto()
    PUBLIC_CERTIFICATE = auto()
    PUBLIC_ERROR = auto()
    PUBLIC_OTHER_PAGE = auto()
    PUBLIC_OTHER_VERSION = auto()


SENTENCES = {
    Cause.BAD_SERVER_NAME: _("“%(host)s” is not the name of a server. One looks like ftp.example.ch."),
    Cause.UNKNOWN_SERVER: _(
        "The server %(host)s was not found. Check its spelling, and that this computer is online."
    ),
    Cause.UNREACHABLE: _("The server %(host)s takes no connection. Check its name and its port."),
    Cause.SILENT: _(
        "The server %(host)s does not answer. Try again later, or from another network: "
        "a firewall may be in the way."
    ),
    Cause.CUT: _("The connection to %(host)s was cut. Try again: what has arrived is not sent twice."),
    Cause.BUSY: _("The server %(host)s takes no further connection just now. Try again in a few minutes."),
    Cause.NO_ENCRYPTION: _(
        "The server %(host)s offers no encrypted connection, so your password was not sent. "
        "Ask your host for SFTP or FTP over TLS, or download the website as a ZIP."
    ),
    Cause.NO_SFTP: _("The server %(host)s offers this user no SFTP. It may offer FTP over TLS."),
    Cause.BAD_CERTIFICATE: _(
        "The certificate of %(host)s cannot be trusted, so your password was not sent. "
        "Ask your host which server name the certificate is for. (%(reason)s)"
    ),
    Cause.UNKNOWN_KEY: _(
        "The key of %(host)s has not been accepted yet, so your password was not sent. It is %(fingerprint)s."
    ),
    Cause.CHANGED_KEY: _(
        "The server %(host)s shows another key than the accepted one, so your password was not sent. "
        "Ask your host whether %(fingerprint)s is its new key."
    ),
    Cause.WRONG_PASSWORD: _("The server %(host)s does not accept this user name and password."),
    Cause.BAD_FOLDER_NAME: _("“%(folder)s” cannot be the name of a folder."),
    Cause.WRONG_FOLDER: _("The folder %(folder)s cannot be opened or made on the server. Choose another."),
    Cause.NOT_WRITABLE: _("This user may not write in the folder %(folder)s. Choose another."),
    Cause.FULL: _("Your web space is full. Make room there, or ask your host for more, and try again."),
    Cause.REFUSED: _("The server %(host)s refused a step of the upload. It said: %(reason)s"),
    Cause.OTHER_PAGES: _(
        "The folder %(folder)s holds %(name)s, which is not part of this website. "
        "Choose a new or an empty folder."
    ),
    Cause.ANOTHER_SITE: _("The folder %(folder)s holds a website that another installation put there."),
    Cause.NEWER: _(
        "The website in the folder %(folder)s is newer than what this installation knows. "
        "It may have been restored from an older backup."
    ),
    Cause.OUR_ZIP: _("The folder %(folder)s holds a website that was copied there by hand."),
    Cause.PUBLIC_UNREACHABLE: _(
        "The files are uploaded, but %(address)s does not answer. Check the address."
    ),
    Cause.PUBLIC_CERTIFICATE: _(
        "The files are uploaded, but the certificate of %(address)s cannot be trusted. "
        "Ask your host to turn on HTTPS for it."
    ),
    Cause.PUBLIC_ERROR: _(
        "The files are uploaded, but %(address)s answers with error %(status)s. "
        "Check that the address and the folder belong together."
    ),
    Cause.PUBLIC_OTHER_PAGE: _(
        "The files are uploaded, but %(address)s shows other pages. "
        "Check that the address and the folder belong together."
    ),
    Cause.PUBLIC_OTHER_VERSION: _(
        "The files are uploaded, but %(address)s shows another version of the website. "
        "The address may belong to another folder, or your host may keep old copies for a while."
    ),
}


class UploadFailed(Exception):
    """Its text tells the owner why, in the language that is active when it is read."""

    examination: "Examination | None" = None  # if the folder was refused for what it holds

    def __init__(self, cause: Cause, **details: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.details = details

    def __str__(self) -> str:
        if self.cause == Cause.NO_EXPORT:
            return gettext(self.details["reason"])
        return str(SENTENCES[self.cause]) % self.details

    @property
    def is_passing(self) -> bool:
        """Whether another try may work, with nothing changed."""
        return self.cause in (Cause.UNKNOWN_SERVER, Cause.UNREACHABLE, Cause.SILENT, Cause.CUT, Cause.BUSY)

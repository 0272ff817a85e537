import os
from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.core.management.base import CommandError
from django.utils import translation

from quiz.models import WebSpace
from quiz.online import runs, web_space
from quiz.upload import uploading
from quiz.upload.destination import Destination
from quiz.upload.errors import Cause, UploadFailed
from quiz.upload.examining import WHATEVER_IS_THERE, Examination

from ...database import preparing
from ..interruptible import InterruptibleCommand

PASSWORD_VARIABLE = "SWITZERGAME_UPLOAD_PASSWORD"
FORM = "sftp://user@host[:port]/folder or ftps://user@host[:port]/folder"


class Command(InterruptibleCommand):
    help = "Puts the players' site on web space, by SFTP or by FTP over TLS."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "address",
            nargs="?",
            metavar="ADDRESS",
            help=f"{FORM}, with the password in {PASSWORD_VARIABLE}. Without it, the desk's web space",
        )
        parser.add_argument("--fingerprint", default="", help="the SFTP server's key, as SHA256:...")
        parser.add_argument(
            "--take-over",
            action="store_true",
            help="replace another installation's website, a newer one, or one that was copied there",
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would change, and change nothing"
        )

    @translation.override("en")
    def handle(
        self, *, address: str | None, fingerprint: str, take_over: bool, dry_run: bool, **options: Any
    ) -> None:
        destination = None if address is None else _named(address)
        preparing.prepare()
        destination = destination or _stored()
        if fingerprint:
            destination = replace(destination, fingerprint=fingerprint.strip().rstrip("="))
        consent = WHATEVER_IS_THERE if take_over else ""
        try:
            if dry_run:
                self._look(destination, consent)
            else:
                self._upload(destination, consent, is_the_desks=address is None)
        except runs.AlreadyRunning as refusal:
            raise CommandError(refusal) from refusal
        except UploadFailed as failure:
            if failure.examination and failure.examination.needs_consent:
                self._list(failure.examination)
            raise CommandError(f"{failure}{_advice(failure)}") from failure

    def _look(self, destination: Destination, consent: str) -> None:
        found = uploading.examine(destination)
        found.refuse_unless_allowed(consent)
        self._list(found)

    def _upload(self, destination: Destination, consent: str, *, is_the_desks: bool) -> None:
        with runs.alone():
            outcome = uploading.run(destination, consent)
            self.stdout.write(
                f"The website in {destination.address} has {outcome.files} files: "
                f"{outcome.sent} sent, {outcome.removed} removed."
            )
            if is_the_desks:
                runs.confirm(outcome)
                self.stdout.write(f"Players have it at {WebSpace.load().public_address}")

    def _list(self, found: Examination) -> None:
        for name in found.to_replace:
            self.stdout.write(f"Would replace {name}")
        for name in found.to_remove:
            self.stdout.write(f"Would remove {name}")
        self.stdout.write(
            f"In {found.folder}, {len(found.to_send) - len(found.to_replace)} files would be added, "
            f"{len(found.to_replace)} replaced and {len(found.to_remove)} removed. Nothing was changed."
        )


def _named(address: str) -> Destination:
    try:
        destination = Destination.from_address(address, os.environ.get(PASSWORD_VARIABLE, ""))
    except ValueError as error:  # the address is not repeated, as it may hold a password
        raise CommandError(
            f"The address cannot be used: {error}. Write {FORM}, and put the password in {PASSWORD_VARIABLE}."
        ) from error
    if not destination.password:
        raise CommandError(f"Put the password in {PASSWORD_VARIABLE}.")
    return destination


def _stored() -> Destination:
    destination = web_space.destination()
    if destination is None:
        raise CommandError(f"No web space is set up at the desk. Do that, or give an address: {FORM}.")
    return destination


def _advice(failure: UploadFailed) -> str:
    if failure.cause in (Cause.UNKNOWN_KEY, Cause.CHANGED_KEY):
        return " If that is right, name it with --fingerprint."
    if failure.examination and failure.examination.needs_consent:
        return " To replace it, add --take-over."
    return ""

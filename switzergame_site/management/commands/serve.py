import os
import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection, connections
from django.urls import reverse
from django.utils import translation

from ... import environment
from ...accounts import first_admin
from ...backups import scratch
from ...database import preparing, storage, synced_folders
from ...database.sqlite import files
from ...serving.network import Address, CannotListen
from ...serving.server import SiteServer

WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


class Command(BaseCommand):
    help = "Prepares the database and serves the site."

    opens_browser = False
    desk_is_local = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument(
            "--workers",
            type=int,
            default=min(os.cpu_count() or 1, 4),
            help="the number of processes (default: one a core, at most 4)",
        )
        parser.add_argument(
            "--lan", action="store_true", help="open the site to the local network and print a QR code"
        )
        parser.add_argument(
            "--lan-desk", action="store_true", help="as --lan, and the editors' desk answers there too"
        )
        parser.add_argument(
            "--open",
            action="store_true",
            help="open the editors' desk, or the first administrator's link, in the browser",
        )

    def handle(self, *, host: str | None, port: int, workers: int, lan: bool, **options: Any) -> None:
        if workers < 1:
            raise CommandError(f"--workers must be 1 or more, not {workers}.")
        self.opens_browser = options.get("open", False)
        lan_desk = options.get("lan_desk", False)
        # Under an https address, a proxy brings the editors, and no login works over plain HTTP.
        self.desk_is_local = lan and not lan_desk and not settings.SITE_URL.startswith("https:")
        lan = lan or lan_desk
        default_host = "0.0.0.0" if lan else "127.0.0.1"
        try:
            with suppress(KeyboardInterrupt):
                self.serve(Address.resolve(host or default_host, port), workers, lan)
        except CannotListen as error:
            raise CommandError(error) from error

    def serve(self, address: Address, workers: int, lan: bool) -> None:
        address.check_free()
        files.refuse_damaged()
        self._prepare()
        try:
            self._run(address, workers, lan)
        finally:
            connections.close_all()
            files.make_whole()

    def _prepare(self) -> None:
        scratch.remove_abandoned(settings.DATA_DIR)
        scratch.remove_abandoned(settings.DATA_DIR / "backups")
        with translation.override("en"):
            backup = preparing.prepare()
        if backup:
            self.stdout.write(f"The database was upgraded. Its earlier state is kept in {backup}")
            self.stdout.flush()  # or each worker would inherit the line, and print it again

    def _run(self, address: Address, workers: int, lan: bool) -> None:
        trouble = storage.probe()
        if trouble:
            self.stderr.write(
                f"{storage.explain(trouble)} Questions can be looked up, "
                "but nothing can be saved until there is room."
            )
        setup_path = None if trouble else first_admin.invite()
        room = [address.url(host) for host in address.room_hosts()]
        overrides: dict[str, Any] = {"LAN_URL": room[0] if room else "", "DESK_IS_LOCAL": self.desk_is_local}
        if not environment.words("ALLOWED_HOSTS"):
            overrides["ALLOWED_HOSTS"] = [*settings.ALLOWED_HOSTS, *address.allowed_hosts()]
        url = settings.SITE_URL or address.url(address.local_host)
        announce = partial(self._announce, url, room if lan or address.is_wildcard else None, setup_path)
        address.check_free()  # again, as a first start's migrations take a while
        SiteServer(address, workers, on_ready=announce).run(overrides)

    def _announce(self, url: str, room: list[str] | None, setup_path: str | None) -> None:
        self.stdout.write(f"Switzergame Companion is at {url}/")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}")
        self._warn_of_syncing()
        if room is not None:
            self.show_room(room)
        if self.desk_is_local:
            self.stdout.write("The editors' desk opens on this machine only. --lan-desk opens it to all.")
        if setup_path:
            self.stdout.write(f"\nCreate the first administrator with this one-time link:\n{url}{setup_path}")
        self.stdout.write("\nCtrl-C stops the server.")
        self.stdout.flush()
        if self.opens_browser:
            self._open_browser(url + (setup_path or reverse("admin:index")))

    def _warn_of_syncing(self) -> None:
        database = Path(connection.settings_dict["NAME"]).resolve()
        if connection.vendor == "sqlite" and (folder := synced_folders.around(database)):
            self.stdout.write(
                f"\n{folder} is synced, which can damage a running database. Stop the server, move its "
                "data out of that folder, and name the new place in SWITZERGAME_DATA_DIR."
            )

    def _open_browser(self, url: str) -> None:
        if not webbrowser.open(url):
            self.stderr.write(f"No browser could be opened. Go to {url}")

    def show_room(self, urls: list[str]) -> None:
        if not urls:
            self.stdout.write("\nNo phone can reach it: it listens on no address of a local network.")
            return
        first, *others = [settings.SITE_URL] if settings.SITE_URL else urls
        self.stdout.write(f"\nPhones on this network open {first}/")
        self.stdout.write(qr_code(f"{first}/"))
        for url in others:
            self.stdout.write(f"If that fails, try {url}/")


def qr_code(url: str) -> str:
    """The address as a QR code of block characters."""
    drawing = StringIO()
    segno.make_qr(url).terminal(drawing, compact=True)
    lines = drawing.getvalue().splitlines()
    if sys.stdout.isatty() and sys.platform != "win32":
        # The blocks are the light squares, so a terminal with a light theme would show a negative.
        lines = [WHITE_ON_BLACK.format(line) for line in lines]
    return "\n".join(lines)

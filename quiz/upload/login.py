"""Finds the way into a web space, and logs in."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from dataclasses import replace
from urllib.parse import urlsplit

from .connection import Connection, Refused
from .destination import USUAL_PORTS, Destination, Protocol
from .errors import Cause, UploadFailed
from .ftps import FtpsConnection, encrypted_line

SCHEMES = {"sftp": Protocol.SFTP, "ftp": Protocol.FTPS, "ftps": Protocol.FTPS, "ftpes": Protocol.FTPS}
# Where neither protocol works, the first of these tells the owner the most.
MOST_TELLING = [Cause.BAD_CERTIFICATE, Cause.BUSY, Cause.NO_ENCRYPTION, Cause.SILENT]


def find(server: str, user: str, password: str, protocol: Protocol | None = None) -> Destination:
    """How the server can be reached with encryption, by SFTP if both work. No password is sent.

    `server` is what the host's letter says, perhaps with a port or a scheme. For SFTP, the fingerprint
    is of the key that the server showed: use the destination only once the owner has accepted that.
    """
    candidates = _candidates(server.strip(), user, password, protocol)
    failures = []
    pool = ThreadPoolExecutor()  # side by side, as a firewall lets a closed port stay silent
    try:
        attempts = [pool.submit(_greet, candidate) for candidate in candidates]
        is_one_port = candidates[0].port == candidates[-1].port  # which speaks only one of the two
        in_turn = as_completed(attempts) if is_one_port else attempts
        for attempt in in_turn:
            try:
                return attempt.result()
            except UploadFailed as failure:
                failures.append(failure)
    finally:
        pool.shutdown(wait=False)
    for cause in MOST_TELLING:
        for failed in failures:
            if failed.cause == cause:
                raise failed
    raise failures[0]


def check(destination: Destination) -> str:
    """Logs in, and returns the folder in which the login starts."""
    with connected(destination) as connection:
        return connection.home


@contextmanager
def connected(destination: Destination) -> Iterator[Connection]:
    from .sftp import SftpConnection  # AsyncSSH is large, and most processes never upload

    kind = SftpConnection if destination.protocol == Protocol.SFTP else FtpsConnection
    try:
        with closing(kind(destination)) as connection:
            yield connection
    except Refused as refusal:
        raise UploadFailed(Cause.REFUSED, host=destination.host, reason=str(refusal)[:200]) from refusal


def _candidates(server: str, user: str, password: str, protocol: Protocol | None) -> list[Destination]:
    try:
        parts = urlsplit(server if "://" in server else f"//{server}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host or " " in host or not host.isprintable():
        raise UploadFailed(Cause.BAD_SERVER_NAME, host=server)
    by_port = {usual: each for each, usual in USUAL_PORTS.items()}
    protocol = protocol or SCHEMES.get(parts.scheme) or by_port.get(port or 0)
    protocols = [protocol] if protocol else list(Protocol)
    return [Destination(each, host, port or USUAL_PORTS[each], user, password) for each in protocols]


def _greet(destination: Destination) -> Destination:
    if destination.protocol == Protocol.FTPS:
        encrypted_line(destination.host, destination.port).close()
        return destination
    try:
        check(replace(destination, password=""))  # with no key accepted, this ends before the login
    except UploadFailed as failure:
        if failure.cause != Cause.UNKNOWN_KEY:
            raise
        return replace(destination, fingerprint=failure.details["fingerprint"])
    raise AssertionError("An unknown key was accepted.")

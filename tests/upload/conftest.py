import json
from contextlib import ExitStack, contextmanager

import pytest

from quiz.live import snapshot
from quiz.upload import uploading
from quiz.upload.errors import UploadFailed
from quiz.website import exports
from tests.upload_servers import KINDS, UploadServer


class SmallSite(dict):
    """Stands in for the export, which takes seconds: a file's content by its name."""

    def change(self, version, pages=()):
        for name in [name for name in self if name.startswith("offline/")]:
            del self[name]
        self[f"offline/{version}/de.json"] = version.encode()
        self["offline/index.json"] = json.dumps({"digest": version}).encode()
        self.update(pages)

    @property
    def exported(self):
        return {**self, exports.FILE_LIST: exports.file_list(self)}


@pytest.fixture
def site(db, monkeypatch):
    site = SmallSite()
    site.change(
        "one",
        {
            "index.html": b'<link rel="manifest" href="de/app.webmanifest">\r\n',
            "de/cards/hearts-8/index.html": b"Bern",
            "de/packs/old/index.html": b"Old",
            "static/empty.css": b"",
            "pictures/large.webp": bytes(range(256)) * 1200,
            "service-worker.js": b"worker",
        },
    )

    @contextmanager
    def prepared():
        files = site.exported
        yield exports.Export(files.__getitem__, dict.fromkeys(files), snapshot.current())

    monkeypatch.setattr(exports, "prepared", prepared)
    monkeypatch.setattr(uploading, "PAUSES", (0, 0))
    return site


@pytest.fixture
def start(monkeypatch):
    with ExitStack() as running:

        def start(kind, *settings, **limits):
            server = running.enter_context(UploadServer(kind, *settings, **limits))
            monkeypatch.setenv("SSL_CERT_FILE", server.environment["SSL_CERT_FILE"])
            return server

        yield start


@pytest.fixture(
    params=[pytest.param(kind, marks=[] if kind == "openssh" else pytest.mark.slow) for kind in KINDS]
)
def server(request, start):
    return start(request.param)


@pytest.fixture
def openssh(start):
    """For what does not depend on the protocol."""
    return start("openssh")


def files_in(folder):
    """Without the upload's record."""
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != "switzergame-upload.json"]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def place(server, files):
    for name, content in files.items():
        (server.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (server.folder / name).write_bytes(content)
    server.give_to_the_user()


def failure_of(function, *arguments, **options):
    with pytest.raises(UploadFailed) as caught:
        function(*arguments, **options)
    assert str(caught.value).strip()  # its sentence has all its details
    return caught.value

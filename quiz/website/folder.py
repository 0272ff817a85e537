"""Brings a folder up to date with the exported site, and touches nothing that is somebody else's."""

from pathlib import Path
from typing import NamedTuple

from . import exports
from .exports import FILE_LIST, CannotExportSite

# File managers leave these in any folder that they show.
LEFT_BY_THE_SYSTEM = {".DS_Store", "Thumbs.db", "desktop.ini"}
NEXT_FILE_LIST = f"{FILE_LIST}.new"


class Outcome(NamedTuple):
    files: int
    written: int
    removed: int


def update(folder: Path) -> Outcome:
    present = _own_files(folder)
    with exports.prepared() as export:
        names = export.changed_at.keys() - {FILE_LIST}
        folder.mkdir(parents=True, exist_ok=True)
        _list(folder, names | present)  # first, so that an export which is cut off still knows its own
        written = [name for name in sorted(names, key=_is_index) if _put(folder / name, export.read(name))]
        for name in present - names:
            _remove(folder, name)
        _list(folder, names)
    return Outcome(len(names), len(written), len(present - names))


def _own_files(folder: Path) -> set[str]:
    """The files that are there. Refuses the folder unless an earlier export wrote them all."""
    if folder.exists() and not folder.is_dir():
        raise CannotExportSite(f"{folder} is a file, not a folder.")
    listing = folder / FILE_LIST
    listed = set(listing.read_text(errors="replace").splitlines()) if listing.is_file() else set()
    present = set()
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        is_harmless = path.is_dir() or name in (FILE_LIST, NEXT_FILE_LIST) or _is_left_by_the_system(path)
        if path.is_symlink() or not (is_harmless or name in listed):
            raise CannotExportSite(
                f"{folder} holds {name}, which no export wrote. Choose a new or an empty folder."
            )
        if not is_harmless:
            present.add(name)
    return present


def _is_left_by_the_system(path: Path) -> bool:
    """On a USB stick or a shared drive, macOS also puts a `._name` beside each file."""
    return path.name in LEFT_BY_THE_SYSTEM or path.name.startswith("._")


def _is_index(name: str) -> bool:
    """It goes last, as phones take it for the sign of a new version."""
    return name == "offline/index.json"


def _list(folder: Path, names: set[str]) -> None:
    """In one step: with half a list, as a full disk would leave it, the folder would be refused for good."""
    content, listing = exports.file_list(names), folder / FILE_LIST
    if not listing.exists() or listing.read_bytes() != content:
        (folder / NEXT_FILE_LIST).write_bytes(content)
        (folder / NEXT_FILE_LIST).replace(listing)


def _put(target: Path, content: bytes) -> bool:
    """Returns whether it had to. An unchanged file keeps its date."""
    if target.exists() and target.read_bytes() == content:
        return False
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content)
    return True


def _remove(folder: Path, name: str) -> None:
    path = folder / name
    path.unlink()
    while path.parent != folder and not any(path.parent.iterdir()):
        path = path.parent
        path.rmdir()

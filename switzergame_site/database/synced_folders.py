"""Knows the folders that iCloud, OneDrive and Dropbox sync, as far as they lie in their usual places."""

import os
from pathlib import Path

ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")  # Windows sets them
ICLOUD_DRIVE = "Library/Mobile Documents/com~apple~CloudDocs"
IN_THE_HOME_FOLDER = (
    "Dropbox",
    "Library/CloudStorage",  # on macOS, for every service but Apple's own
    ICLOUD_DRIVE,
    f"{ICLOUD_DRIVE}/Desktop",  # these two are links, where iCloud syncs the folders of those names
    f"{ICLOUD_DRIVE}/Documents",
)


def around(path: Path) -> Path | None:
    """The synced folder that holds this path, if one is known to."""
    home = os.path.expanduser("~")  # noqa: PTH111  (`Path.home` fails for a user who has none)
    folders = [Path(home, name) for name in IN_THE_HOME_FOLDER]
    folders += [Path(os.environ[name]) for name in ONEDRIVE_VARIABLES if os.environ.get(name)]
    for folder in folders:
        if path.is_relative_to(os.path.realpath(folder)):
            return folder
    return None

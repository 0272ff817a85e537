"""A Windows user's computer, played by Wine."""

import os
import shutil
import subprocess
import time

from tests.programs import require

USER = "Käthi Müller"
# Wine 8 lacks this library of Windows. Granian takes its random numbers from there.
BCRYPT_PRIMITIVES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# Python's optional _wmi crashes Wine 8. The others would fetch Mono and Gecko, or write Linux menus.
LEFT_OUT = "_wmi.pyd,mscoree,mshtml,winemenubuilder.exe="


def wait_for(condition, what):
    deadline = time.monotonic() + 300
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.2)
    return result


class Wine:
    def __init__(self, folder):
        for program in ("wine", "x86_64-w64-mingw32-ld"):
            require(shutil.which(program), f"NOTHING RAN ON WINDOWS: {program} is not on the PATH.")
        self.folder = folder
        self.drive = folder / "prefix/drive_c"
        self.profile = self.drive / "users" / USER
        self.opened = folder / "opened.txt"
        self.environment = {
            "PATH": f"{folder}:{os.environ['PATH']}",
            "HOME": str(folder),
            "USER": USER,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": LEFT_OUT,
        }

    def start(self):
        # Or Wine would shut down after each program, and the next one might meet it halfway.
        (self.folder / "prefix").mkdir()
        subprocess.run(["wineserver", "--persistent"], env=self.environment, check=True)
        # Wine hands to xdg-open what Windows would hand to her browser.
        browser = self.folder / "xdg-open"
        browser.write_text(f'#!/bin/sh\nprintf "%s\\n" "$1" >>"{self.opened}"\n')
        browser.chmod(0o755)
        self.opened.touch()
        assert self.run("winecfg", "-v", "win10") == 0
        assert self.run("reg", "add", r"HKCR\.html", "/ve", "/d", "htmlfile", "/f") == 0  # as Gecko would
        definition = self.folder / "bcryptprimitives.def"
        definition.write_text(BCRYPT_PRIMITIVES)
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        subprocess.run(
            ["x86_64-w64-mingw32-ld", "--shared", "--entry=0", definition, "-o", library], check=True
        )

    def close(self):
        subprocess.run(["wineserver", "--kill"], env=self.environment)  # that of this prefix alone

    def run(self, *command, output=subprocess.DEVNULL):
        """Returns the exit code. Under Wine 8, Python does not start if its output is a file."""
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        return subprocess.run(["wine", *command], env=self.environment, timeout=400, **streams).returncode

    def double_click(self, icon):
        """Returns what the program has her browser open."""
        before = len(self.opened.read_text().splitlines())
        assert self.run("start", "/unix", icon) == 0
        return wait_for(lambda: self.opened.read_text().splitlines()[before:], "the browser")[0]

    def runs(self, program):
        listing = self.folder / "processes.txt"
        with listing.open("wb") as output:
            assert self.run("wmic", "process", "get", "name", output=output) == 0
        return program.encode("utf-16-le") in listing.read_bytes()

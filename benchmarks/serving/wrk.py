"""Runs wrk against a server."""

import os
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tests.servers import Server

CONNECTIONS = 16
SCRIPTS = Path(__file__).parent  # Lua looks for its modules in the working directory


class Result(NamedTuple):
    rate: float  # a second
    cost: float  # of each, in milliseconds of the server's processor time; 0 where that is not known


def run(server: Server, script: str, arguments: Iterable[str], seconds: int) -> Result:
    """Ends the benchmark if any request fails: a fast error is no result."""
    command = ["wrk", "--threads", "1", "--connections", str(CONNECTIONS), "--timeout", "30s"]
    command += ["--duration", f"{seconds}s", "--script", script]
    command += [server.url, "--", *arguments]
    before = _processor_seconds(server)
    result = subprocess.run(command, cwd=SCRIPTS, capture_output=True, text=True)
    spent = _processor_seconds(server) - before
    figures = re.search(r"(\d+) requests in .*Requests/sec: +([\d.]+)", result.stdout, re.DOTALL)
    if not figures or result.returncode or re.search("Non-2xx|Socket errors", result.stdout):
        raise SystemExit(f"Requests failed.\n{result.stdout}{result.stderr}")
    return Result(rate=float(figures[2]), cost=1000 * spent / int(figures[1]))


def megabytes(server: Server) -> float:
    """Linux's proportional set size, which counts what the parent and its worker share once."""
    kilobytes = 0
    for process in _processes(server):
        _before, _label, after = (process / "smaps_rollup").read_text().partition("Pss:")
        kilobytes += int(after.split()[0])
    return kilobytes / 1024


def _processor_seconds(server: Server) -> float:
    ticks = 0
    for process in _processes(server):
        user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
        ticks += int(user) + int(system)
    return ticks / os.sysconf("SC_CLK_TCK")


def _processes(server: Server) -> list[Path]:
    if sys.platform != "linux":
        return []
    parent = server.process.pid
    children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
    return [Path(f"/proc/{pid}") for pid in (parent, *children)]

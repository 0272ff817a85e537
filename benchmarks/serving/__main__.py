import shutil
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from tests.servers import ROOT, Server

from .loads import Load, loads_on, open_tables, reads
from .sizing import print_sizing
from .wrk import Result, megabytes

ROUNDS = 7
GROWN = ", grown"
LEAST_OF_BASELINE = {
    "API lookup": 20,
    "Question page": 20,
    # These two wait for the database, and their medians differ by a fifth between runs and processors.
    "Table poll": 10,
    "Table action": 1.4,
}
LEAST_OF_CEILING = {"API lookup": 0.5, "Question page": 0.5}
LEAST_WHEN_GROWN = 0.6  # of the usual rate. A question's page has a button for each pack, and so grows too

Results = dict[str, list[Result]]


def server_on(
    folder: Path, settings: str = "switzergame_site.settings", like: Server | None = None
) -> Server:
    if like:
        shutil.copytree(like.data_dir, folder / "data")
    env = {"DJANGO_SETTINGS_MODULE": settings, "PYTHONPATH": str(ROOT), "SWITZERGAME_RATE_LIMITS": "off"}
    return Server(folder, env=env)


def run_on(server: Server, function: str) -> str:
    """Runs a function of data.py on the server's database, and returns what it prints."""
    code = f"from benchmarks.serving import data; data.{function}()"
    result = server.manage("shell", "--verbosity", "0", "--command", code)
    assert result.returncode == 0, result.stderr
    return str(result.stdout).strip()


def measure(loads: dict[str, Load]) -> Results:
    """Each round runs every load, so a slow minute of the machine slows them all. The first only warms up."""
    results = defaultdict(list)
    for _ in range(ROUNDS + 1):
        for name, load in loads.items():
            results[name].append(load())
    return {name: each[1:] for name, each in results.items()}


def rates(results: Results, name: str) -> list[float]:
    return [result.rate for result in results[name]]


def cost_of(results: Results, name: str) -> float:
    return median(result.cost for result in results[name])


def ratios(results: Results, name: str, other: str) -> list[float]:
    return [ours.rate / theirs.rate for ours, theirs in zip(results[name], results[other], strict=True)]


def spread(values: list[float], digits: int) -> str:
    return f"{median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def print_table(results: Results) -> None:
    """Prints the table of docs/performance.md."""
    print("| Load | A second | Processor time | Times the baseline | Target | With a grown database |")
    print("|---|---|---|---|---|---|")
    for name in ("Baseline", "Ceiling", *LEAST_OF_BASELINE):
        cost = cost_of(results, name)
        cells = [name, f"{median(rates(results, name)):,.0f}", f"{cost:.2f} ms" if cost else ""]
        cells.append(spread(ratios(results, name, "Baseline"), 1) if name != "Baseline" else "")
        if name in LEAST_OF_BASELINE:
            cells += [str(LEAST_OF_BASELINE[name]), spread(ratios(results, name + GROWN, name), 2)]
        else:
            cells += ["", ""]
        print(f"| {' | '.join(cells)} |")


def misses_a_target(results: Results, name: str) -> bool:
    return (
        median(ratios(results, name, "Baseline")) < LEAST_OF_BASELINE[name]
        or median(ratios(results, name, "Ceiling")) < LEAST_OF_CEILING.get(name, 0)
        or median(ratios(results, name + GROWN, name)) < LEAST_WHEN_GROWN
    )


def main(folder: Path) -> list[str]:
    """Prints the figures, and returns the loads that missed a target."""
    usual = server_on(folder / "usual")
    run_on(usual, "add_administrator")
    sizes = run_on(server_on(folder / "sizes"), "print_sizes")
    with usual:
        tokens = open_tables(usual)
    grown = server_on(folder / "grown", like=usual)
    run_on(grown, "grow")
    baseline = server_on(folder / "baseline", "benchmarks.serving.baseline", like=usual)
    ceiling = server_on(folder / "ceiling", "benchmarks.serving.ceiling", like=usual)
    with ExitStack() as running:
        for server in (usual, grown, baseline, ceiling):
            running.enter_context(server)
        loads: dict[str, Load] = {
            "Baseline": partial(reads, baseline, [f"/questions/{number}/" for number in range(1, 56)]),
            "Ceiling": partial(reads, ceiling, ["/healthz"]),
        }
        on_grown = loads_on(grown, tokens)
        for name, load in loads_on(usual, tokens).items():
            loads |= {name: load, name + GROWN: on_grown[name]}
        results = measure(loads)
        print_table(results)
        if sys.platform == "linux":
            print_sizing({name: cost_of(results, name) for name in LEAST_OF_BASELINE})
            print(f"Memory after the run: {megabytes(usual):.0f} MB, grown {megabytes(grown):.0f} MB")
    print(sizes)
    return [name for name in LEAST_OF_BASELINE if misses_a_target(results, name)]


if __name__ == "__main__":
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk on the PATH.")
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".bench-") as scratch:  # /tmp may be in memory
        missed = main(Path(scratch))
    if missed:
        sys.exit(f"Missed a target: {', '.join(missed)}")

"""Times Parabola beside its peers, and prints Markdown tables."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import parabola as pb

from . import environments
from .card import SCENES
from .limits import CHECKS
from .race import race

SCRIPTS = ("startup", "lab", "browser")  # They print tables of their own, and run only by name.


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    known = [*SCENES, *CHECKS, *SCRIPTS]
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help=f"any of {', '.join(known)}; by default, all but the last {len(SCRIPTS)}",
    )
    parser.add_argument(
        "--install-peers",
        metavar="PYTHON3.12",
        help="only install Arcade, Pygame Zero and Box2D, each in its own environment; "
        "Box2D needs the Python 3.12 that you name here",
    )
    options = parser.parse_args()
    if options.install_peers:
        if not shutil.which(options.install_peers):
            parser.error(f"there is no program {options.install_peers}; name a Python 3.12")
        environments.install_peers(options.install_peers)
        return
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"there is no benchmark {unknown[0]!r}; choose from {', '.join(known)}")
    names = options.names or [*SCENES, *CHECKS]

    scenes = [SCENES[name] for name in names if name in SCENES]
    print(machine(scenes))
    table(
        ("scene", "goal", "library", "ms", "against Parabola", "error"),
        (row for scene in scenes for row in rows_of(scene)),
    )
    variables = dict(os.environ)
    os.environ.update(environments.QUIET)  # These draw in this process.
    table(("check", "result"), (row for name in names if name in CHECKS for row in CHECKS[name]()))
    for name in [name for name in names if name in SCRIPTS]:
        print("\n```", flush=True)
        script = Path(__file__).with_name(f"{name}.py")
        subprocess.run([sys.executable, script], env=variables, check=True)
        print("```")


def machine(scenes):
    """A sentence on the hardware and the versions."""
    processor, cpuinfo = platform.processor(), Path("/proc/cpuinfo")
    if cpuinfo.exists():
        names = [line for line in cpuinfo.read_text().splitlines() if line.startswith("model name")]
        processor = names[0].partition(":")[2].strip() if names else processor
    packages = sorted({entry.package for scene in scenes for entry in scene.entries} - {"parabola"})
    parts = [
        f"{processor} ({platform.machine()}), {os.cpu_count()} cores, {platform.system()}",
        f"Python {platform.python_version()}",
        "Parabola compiled" if pb.compiled else "Parabola NOT COMPILED",
        *(f"{name} {environments.version_of(name) or 'not installed'}" for name in packages),
    ]
    return ", ".join(parts) + "."


def rows_of(scene):
    ours, *peers = scene.entries
    entries = [ours]
    for peer in peers:
        if peer.package == "parabola" or environments.version_of(peer.package):
            entries.append(peer)
        else:
            print(f"{peer.label} is not installed: see docs/speed.md.", file=sys.stderr)
    laps = race(scene.laps, [(entry, scene.count) for entry in entries])
    for lap, results in zip(scene.laps, laps, strict=True):
        for entry, (seconds, error) in zip(entries, results, strict=True):
            heading = (lap.title, lap.goal) if entry is ours else ("", "")
            ratio = "" if entry is ours else compared(seconds / results[0].seconds)
            yield *heading, entry.label, figure(1000 * seconds), ratio, scene.error.format(error)


def compared(ratio):
    if ratio >= 1:
        return f"{figure(ratio)} times slower"
    return f"**{figure(1 / ratio)} times faster**"


def figure(value):
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}" if value >= 1 else f"{value:.2g}"


def table(heading, rows):
    """Print each row as it comes, and nothing if there are none."""
    for index, row in enumerate(rows):
        if index == 0:
            print(f"\n| {' | '.join(heading)} |\n|{' --- |' * len(heading)}")
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()

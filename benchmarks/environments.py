"""Where each contestant runs: this Python, a peer's own environment, or an uncompiled copy."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from contextlib import closing, contextmanager
from importlib.metadata import distributions
from pathlib import Path

from platformdirs import user_cache_path

import parabola

ROOT = Path(__file__).parents[1]
PEERS = user_cache_path("parabola") / "benchmark-peers"
# pgzero's pygame would overwrite pygame-ce, arcade pins an old pymunk, and box2d-python needs 3.12.
APART = ("arcade", "box2d-python", "pgzero")
QUIET = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}


def python_for(package):
    if package not in APART:
        return Path(sys.executable)
    return PEERS / package / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def version_of(package):
    """The version that would run, or None if it is not installed."""
    path = sys.path
    if package in APART:
        path = [str(folder) for folder in (PEERS / package).glob("[Ll]ib/**/site-packages")]
    return next((found.version for found in distributions(name=package, path=path)), None)


def install_peers(python312):
    """Make an environment for each peer that cannot share this one."""
    groups = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
    for package in APART:
        python = python312 if package == "box2d-python" else sys.executable
        print(f"Installing {package} in {PEERS / package}", file=sys.stderr)
        subprocess.run([python, "-m", "venv", "--clear", PEERS / package], check=True)
        pip = [python_for(package), "-m", "pip", "install", "--quiet"]
        subprocess.run([*pip, *groups[f"bench-{package}"]], check=True)


@contextmanager
def uncompiled():
    """Variables under which `import parabola` finds a copy that has no compiled modules."""
    with tempfile.TemporaryDirectory() as folder:
        ignore = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
        shutil.copytree(Path(parabola.__file__).parent, Path(folder, "parabola"), ignore=ignore)
        yield {"PYTHONPATH": folder}


@contextmanager
def real_window():
    """Variables under which windows are real: on the tests' virtual display, or else on yours."""
    sys.path.insert(0, str(ROOT / "tests"))
    from window import TOOLS, Screen

    if all(map(shutil.which, TOOLS)):
        with closing(Screen()) as screen:
            yield {name: screen.env[name] for name in ("DISPLAY", "SDL_VIDEODRIVER")}
    else:
        yield {"SDL_VIDEODRIVER": ""}

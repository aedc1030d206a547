"""Says what an install without a C compiler costs. pip hides whatever a build prints."""

import sys
from contextlib import suppress
from pathlib import Path

from parabola.desktop.storage import FileStorage

NOTICE = """\
parabola: this install is not compiled, as no C compiler with Python's headers was found.
Results are the same, and small games run well, but large swarms and piles are about a hundred
times slower. To fix that, install a compiler, then install Parabola again with --no-cache-dir.
This is said only once."""


def tell_once() -> None:
    """Print the notice, unless this install has done so before."""
    told, install = FileStorage("parabola notices"), str(Path(__file__).parents[1])
    with suppress(OSError):
        if told.read(install) is not None:
            return
        told.write(install, NOTICE)
    print(NOTICE, file=sys.stderr)

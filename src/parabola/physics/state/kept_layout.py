"""Where the numbers of `KeptManifolds` lie."""

from __future__ import annotations

from typing import Final

# For each manifold: its normal, these two, and the lever and the push of each of two points.
KEPT_RUB: Final = 2
KEPT_DEPTH: Final = 3  # of the overlap that its spring was pushing against
KEPT_FIRST: Final = 4
KEPT_SECOND: Final = 6
KEPT_DOUBLES: Final = 8
KEPT_OTHER: Final = 0  # b's slot
KEPT_NEXT: Final = 1  # of a's manifolds, which count from 1
KEPT_COLOUR: Final = 2
KEPT_INTS: Final = 3

"""The pixel loops: compiled where the install could do that, otherwise their Python source."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

__all__ = ["COMPILED", "raster", "stamp"]

COMPILED = all(find_spec(f"parabola.desktop.{name}") for name in ("_raster", "_stamp"))

if TYPE_CHECKING or not COMPILED:
    from parabola.desktop import raster, stamp
else:
    raster = import_module("parabola.desktop._raster")
    stamp = import_module("parabola.desktop._stamp")
    if stamp.can_use_avx2() and find_spec("parabola.desktop._stamp_avx2"):
        stamp = import_module("parabola.desktop._stamp_avx2")

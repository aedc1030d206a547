"""Puts the compiled core in place of its source, where it was built.

The build joins MODULES into one extension. Importing any of them then gives that extension, so the
rest of the package never knows which it has.
"""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Final

MODULES: Final = (
    "tolerances", "trig", "vec", "checks", "buffers", "mover", "shapes", "sweep", "grid", "gas",
    "agenda", "rows", "curves", "track", "scene", "neighbours", "forces", "governors", "groups",
    "support", "stepping", "flight", "impacts", "gas_impacts", "easing", "ledges", "relaxation",
    "crowd_rows", "crowd", "brief", "member_steps", "kernels", "flock", "snapshot", "events",
    "briefing", "flocking", "engine", "aiming", "options", "body", "poses",
)  # fmt: skip

# setup.py reads this file on its own, outside the package.
_spec: Final = find_spec(f"{__package__}._core") if __package__ else None
compiled: Final = _spec is not None
"""Whether the compiled core is in use. Results are the same without it, only slower."""
_kernels = ".kernels"

if _spec is not None and _spec.loader is not None:
    _core = module_from_spec(_spec)
    # Registered before it runs, since modules that it imports may import parts of it.
    sys.modules.update({f"{__package__}.{name}": _core for name in ("_core", *MODULES)})
    _spec.loader.exec_module(_core)
    if _core.avx2_available() and find_spec(f"{__package__}._kernels_avx2"):
        _kernels = "._kernels_avx2"

if __package__:
    swarm_kernel = import_module(_kernels, __package__).fly_members

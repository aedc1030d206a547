"""The simulation. Nothing here reads a file, a clock or a screen."""

# First, so that the imports below find the compiled core.
from .core import compiled

# isort: split
from .aim import Aim
from .body import Body
from .connectors import Rod, Spring
from .hits import Hit
from .lookahead import Path
from .projectile import Projectile
from .queries import RayHit
from .swarm import Swarm
from .trig import acos, asin, atan2, cos, sin, tan
from .vec import Vec
from .walker import Walker
from .world import Snapshot, World

__all__ = [
    "Aim",
    "Body",
    "Hit",
    "Path",
    "Projectile",
    "RayHit",
    "Rod",
    "Snapshot",
    "Spring",
    "Swarm",
    "Vec",
    "Walker",
    "World",
    "acos",
    "asin",
    "atan2",
    "compiled",
    "cos",
    "sin",
    "tan",
]

"""What drawing needs of all the bodies at once, with no Python code run for each."""

from __future__ import annotations

from array import array
from typing import Any

from .mover import Mover
from .native import Doubles
from .scene import Scene


def _look_alike(a: Mover, b: Mover) -> bool:
    if a.radius != b.radius or a.half_width != b.half_width or a.half_height != b.half_height:
        return False
    if a.border != b.border or a.ledge != b.ledge or (a.gm == 0.0) != (b.gm == 0.0):
        return False
    same: bool = a.look == b.look
    return same


def runs_in(scene: Scene, alpha: float, scale: float, left: float, bottom: float) -> Any:
    """The living bodies, the x, y and angle of each in a view, and where runs of them start.

    A run is neighbours that look alike. The last start is the number of bodies.
    """
    bodies: list[Any] = []
    starts: list[Any] = []
    numbers = array("d", [0.0]) * (3 * len(scene.movers) + 1)
    poses: Doubles = numbers
    back = 1.0 - alpha
    last: Mover | None = None
    for m in scene.movers:
        if m.alive:
            at = 3 * len(bodies)
            poses[at] = left + scale * (m.x - back * (m.x - m.previous_x))
            poses[at + 1] = bottom - scale * (m.y - back * (m.y - m.previous_y))
            poses[at + 2] = m.angle - back * (m.angle - m.previous_angle)
            if last is None or not _look_alike(m, last):
                starts.append(len(bodies))
            bodies.append(m.owner)
            last = m
    starts.append(len(bodies))
    return bodies, numbers, starts


def trailing_in(scene: Scene) -> list[Any]:
    """The living bodies that leave a trail."""
    bodies: list[Any] = []
    for m in scene.movers:
        if m.alive and m.look.trail:
            bodies.append(m.owner)
    return bodies

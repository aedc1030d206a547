"""What drawing needs of all the bodies at once, with no Python code run for each."""

from __future__ import annotations

from array import array
from typing import Any

from parabola.native.c_types import Doubles
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.world_state import WorldState


def _look_alike(a: BodyState, b: BodyState) -> bool:
    if a.radius != b.radius or a.half_width != b.half_width or a.half_height != b.half_height:
        return False
    if a.shaped or b.shaped or a.turns != b.turns:
        return False
    if a.border != b.border or a.ledge != b.ledge or (a.gm == 0.0) != (b.gm == 0.0):
        return False
    same: bool = a.appearance is b.appearance or a.appearance == b.appearance
    return same


def runs_in(world: WorldState, alpha: float, scale: float, left: float, bottom: float) -> Any:
    """The living bodies, the x, y and angle of each in a view, and where runs of them start.

    A run is neighbours that look alike. The last start is the number of bodies. Those that are
    fixed and unseen, of which a map has thousands, are left out.
    """
    bodies: list[Any] = []
    starts: list[Any] = []
    numbers = array("d", [0.0]) * (3 * len(world.bodies) + 1)
    poses: Doubles = numbers
    back = 1.0 - alpha
    last: BodyState | None = None
    for body in world.bodies:
        if body.alive and not (body.fixed and body.appearance.opacity == 0.0):
            at = 3 * len(bodies)
            poses[at] = left + scale * (body.x - back * (body.x - body.previous_x))
            poses[at + 1] = bottom - scale * (body.y - back * (body.y - body.previous_y))
            poses[at + 2] = body.angle - back * (body.angle - body.previous_angle)
            if last is None or not _look_alike(body, last):
                starts.append(len(bodies))
            bodies.append(body.owner)
            last = body
    starts.append(len(bodies))
    return bodies, numbers, starts


def trailing_in(world: WorldState) -> list[Any]:
    """The living bodies that leave a trail."""
    bodies: list[Any] = []
    look: Any = None
    trails = False
    for body in world.bodies:
        if body.appearance is not look:
            look = body.appearance
            trails = bool(look.trail)
        if trails and body.alive:
            bodies.append(body.owner)
    return bodies

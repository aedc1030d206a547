"""Bringing the constraints up to date with what users and fixed bodies did since the last span."""

from __future__ import annotations

from parabola.physics.collision.distance import measure, skin_between
from parabola.physics.collision.filtering import SENSED, SOLID, response_of
from parabola.physics.collision.shape_pair import shape_of, shape_skin
from parabola.physics.dynamics.contact_rows import measure_contact
from parabola.physics.dynamics.depenetration import mend_joints
from parabola.physics.dynamics.sleeping import recall_unparked, wake, wake_crowds_in_the_way
from parabola.physics.state.body_state import OPEN_BORDER, WRAP_BORDER, contact_size
from parabola.physics.state.constraint_state import (
    CRUSHED,
    INSIDE,
    ROD,
    WELD,
    Constraint,
    ContactPoint,
    disconnect,
    is_joint,
)
from parabola.physics.state.path import sample
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import LOOSENESS, THIN_DEPTH, TOUCHING


def review_constraints(world: WorldState) -> None:
    stirred = len(world.stirring) > 0
    jointed = False
    settled = world.all_crowded and not (world.edited or world.sensors)
    bodies = world.kinematic if settled else world.active
    for body in bodies:
        if (body.asleep and not stirred) or (
            body.crowded and not (body.asleep or world.edited or world.sensors)
        ):
            continue
        for index in range(len(body.constraints) - 1, -1, -1):
            constraint = body.constraints[index]
            changed = constraint.a.touched or constraint.b.touched
            if changed:
                wake(world, body)
            jointed = jointed or constraint.kind in (ROD, WELD)
            if (changed or constraint.kind in (INSIDE, CRUSHED)) and not _still_applies(
                world, constraint
            ):
                disconnect(constraint)
    if stirred:
        wake_crowds_in_the_way(world)
    recall_unparked(world)
    if jointed:
        mend_joints(world)


def _still_applies(world: WorldState, constraint: Constraint) -> bool:
    a, b, point = constraint.a, constraint.b, constraint.point
    if is_joint(constraint) or constraint.kind == WELD:
        return True
    if constraint.kind not in (INSIDE, CRUSHED):
        in_play = not b.edge or a.border not in (OPEN_BORDER, WRAP_BORDER)
        solid = in_play and response_of(a, b) == SOLID
        return solid and (point is None or _is_where_it_was(constraint, point))
    sample(a, 0.0)
    sample(b, 0.0)
    world.gap.tie = 0.0
    measure(a, b, constraint.offset_x, constraint.offset_y, world.gap)
    response = SENSED if constraint.kind == INSIDE else SOLID
    return response_of(a, b) == response and world.gap.distance <= TOUCHING * skin_between(a, b)


def _is_where_it_was(contact: Constraint, point: ContactPoint) -> bool:
    """False if either has been resized, or put elsewhere, so that the features may be wrong."""
    a, b = contact.a, contact.b
    of_a, of_b = (point.other, point.own) if point.flipped else (point.own, point.other)
    if not (a.shaped or shape_of(a).colliders[0] is of_a):
        return False
    if not (b.shaped or shape_of(b).colliders[0] is of_b):
        return False
    sample(a, 0.0)
    sample(b, 0.0)
    measure_contact(contact, point)
    return abs(point.distance) <= THIN_DEPTH * contact_size(a, b) + LOOSENESS * shape_skin(a, b)

"""Making one rigid body of several."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum
from typing import Final, NamedTuple

from parabola.common.trig import DEGREES_PER_RADIAN, RADIANS_PER_DEGREE
from parabola.common.vec import Vec
from parabola.physics.api.body import Body
from parabola.physics.api.joints import ends_of
from parabola.physics.api.rotation_properties import carry_anchors, start_rotating
from parabola.physics.collision.shape_pair import shape_of
from parabola.physics.dynamics.sleeping import wake
from parabola.physics.geometry.colliders import (
    ARC,
    Collider,
    Shape,
    arc_collider,
    convex_collider,
    new_shape,
)
from parabola.physics.state.constraint_state import JOINT, is_joint, partner
from parabola.physics.state.world_state import WorldState

MOST_PARTS: Final = 200


class Part(NamedTuple):
    """What a combined body is drawn from: one of the bodies that it replaced, and its place."""

    body: Body
    offset: Vec
    angle: float


def check_parts(bodies: Sequence[Body]) -> None:
    if len(bodies) < 2:
        raise ValueError("combine takes two bodies or more, as in world.combine(handle, head).")
    if len({id(body) for body in bodies}) < len(bodies):
        raise ValueError("combine was given the same body twice. List each part once.")
    count = sum(len(shape_of(body._state).parts) or 1 for body in bodies)
    if count > MOST_PARTS:
        raise ValueError(
            f"A body can have {MOST_PARTS} parts at most, but this would have {count}."
        )
    for body in bodies:
        if body.shape in ("planet", "ledge", "terrain") or body._state.walks:
            kind = "walker's body" if body._state.walks else body.shape
            raise ValueError(f"A {kind} cannot be a part of another body. Use add_weld instead.")
        if body._state.laws:
            raise ValueError(
                f"{body!r} has a force from add_force, which would go on reading the old part. "
                "Combine the parts first, and add the force to the whole."
            )


def combined_shape(bodies: Sequence[Body]) -> tuple[Vec, Shape]:
    """Their centre of mass, and their shape about that."""
    mass = fsum(body.mass for body in bodies)
    origin = bodies[0].pos
    centre = origin + _total([(body.pos - origin) * (body.mass / mass) for body in bodies])
    colliders, parts = [], []
    for body in bodies:
        shape, offset = shape_of(body._state), body.pos - centre
        colliders += [_moved(collider, offset, body.angle) for collider in shape.colliders]
        parts += [
            Part(part.body, offset + part.offset.rotated(body.angle), body.angle + part.angle)
            for part in shape.parts or [Part(body, Vec(), 0.0)]
        ]
    shape = new_shape(colliders)
    shape.parts = tuple(parts)
    shape.is_line = any(shape_of(body._state).is_line for body in bodies)
    shape.gyration = fsum(
        (body.inertia + body.mass * (body.pos - centre).dot(body.pos - centre)) / mass
        for body in bodies
    )
    return centre, shape


def _total(vectors: Sequence[Vec]) -> Vec:
    return Vec(fsum(each.x for each in vectors), fsum(each.y for each in vectors))


def _moved(collider: Collider, offset: Vec, angle: float) -> Collider:
    points = [offset + Vec(vertex.x, vertex.y).rotated(angle) for vertex in collider.vertices]
    if collider.kind != ARC:
        return convex_collider(points, collider.radius)
    first, last = (Vec(wall.nx, wall.ny) for wall in collider.vertices)
    start, end = first.rotated(angle - 90.0), last.rotated(angle + 90.0)
    return arc_collider(points[0], collider.arc_radius, start, end, collider.radius)


def inherit(whole: Body, bodies: Sequence[Body]) -> None:
    """Gives it their mass, momentum and forces, and the other options of the first."""
    first = bodies[0]
    for name in _FROM_THE_FIRST:
        setattr(whole, name, getattr(first, name))
    whole._state.own_rules = first._state.own_rules
    whole.tag = first.tag
    if first._data is not None:
        whole.data = first.data
    for name in ("bounce", "friction", "rolling_friction", "draggable", "fixed"):
        setattr(whole, name, max(getattr(body, name) for body in bodies))
    whole.mass = fsum(body.mass for body in bodies)
    whole.border = None if first._state.own_border < 0 else first.border  # type: ignore[assignment]
    whole.vel = _total([body.vel * (body.mass / whole.mass) for body in bodies])
    whole.force = _total([body.force for body in bodies])
    chosen = max(body._state.own_rotates for body in bodies)
    whole.rotates = None if chosen < 0 else bool(chosen)
    if any(body._state.needs_rotation for body in bodies):
        start_rotating(whole)
    whole._state.torque = fsum(body.torque for body in bodies)
    if whole.rotates and whole.inertia > 0.0:
        spins = (
            body.inertia * body.spin
            + body.mass * (body.pos - whole.pos).cross(body.vel - whole.vel) * DEGREES_PER_RADIAN
            for body in bodies
        )
        whole.spin = fsum(spins) / whole.inertia


_FROM_THE_FIRST: Final = (
    *("ignores", "impact", "gravity_scale", "drag", "air_drag", "angular_drag", "brake"),
    *("max_speed", "static_friction", "label", "text", "trail", "layer"),
)


def move_joints(world: WorldState, whole: Body, bodies: Sequence[Body]) -> None:
    """Joints to other things now hold the whole. Those between its parts go with the parts."""
    state, parts = whole._state, [body._state for body in bodies]
    for part in parts:
        for constraint in list(part.constraints):
            joint = constraint.joint
            if joint is None or not is_joint(constraint) or partner(constraint, part) in parts:
                continue
            on_a, on_b = ends_of(constraint, joint)
            if constraint.a is part:
                constraint.a = state
                joint.anchor_ax, joint.anchor_ay = on_a - whole.pos
                joint.reference -= part.angle
                constraint.length -= joint.wrap_a * part.angle * RADIANS_PER_DEGREE
            else:
                constraint.b = state
                on_b -= constraint.offset_x, constraint.offset_y
                joint.anchor_bx, joint.anchor_by = on_b - whole.pos
                joint.axis_x, joint.axis_y = Vec(joint.axis_x, joint.axis_y).rotated(part.angle)
                joint.reference += joint.ratio * part.angle
                constraint.length += joint.wrap_b * part.angle * RADIANS_PER_DEGREE
            constraint.kind = JOINT
            part.constraints.remove(constraint)
            state.constraints.append(constraint)
            wake(world, partner(constraint, state))
            carry_anchors(whole)

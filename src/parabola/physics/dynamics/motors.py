"""What each motor is to do in this tick."""

from __future__ import annotations

from math import inf, sqrt
from typing import Final

from parabola.common.trig import DEGREES_PER_RADIAN, RADIANS_PER_DEGREE
from parabola.common.vec import norm
from parabola.physics.dynamics.forces import gravity_at
from parabola.physics.dynamics.joint_rows import (
    begin_probe,
    has_spring,
    is_driven,
    spring_push,
    write_spring_row,
)
from parabola.physics.dynamics.sleeping import wake
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import Constraint, partner
from parabola.physics.state.joint_state import RAIL_JOINT, JointState
from parabola.physics.state.path import sample
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import AT_TARGET, STALL_FACTOR

# Degrees a second, for a hinge that has a target and no motor.
TARGET_SPEED: Final = 360.0


def drive_motors(world: WorldState) -> None:
    if not world.had_motors:
        return
    for constraint in world.joints:
        joint = constraint.joint
        if joint is not None and constraint.alive and is_driven(joint):
            before = joint.drive
            set_drive(world, constraint, joint)
            if joint.drive != before:
                wake(world, constraint.a)
                wake(world, constraint.b)
            world.tick_bound = world.tick_bound or joint.drive != 0.0


def set_drive(world: WorldState, constraint: Constraint, joint: JointState) -> None:
    joint.drive, joint.effort = joint.motor, joint.max_effort
    if not joint.has_target and (joint.motor == 0.0 or joint.max_effort < inf):
        return
    inertia, load = _driven_load(world, constraint, joint)
    if joint.has_target:
        error = joint.target - (constraint.a.angle - constraint.b.angle - joint.reference)
        speed = abs(joint.motor) if joint.has_motor else TARGET_SPEED
        if joint.max_effort < inf and inertia > 0.0:
            # Slow enough to stop in time with half of its torque.
            speed = min(speed, sqrt(abs(error) * DEGREES_PER_RADIAN * joint.max_effort / inertia))
        speed = min(speed, abs(error) / world.dt) if abs(error) > AT_TARGET else 0.0
        joint.drive = speed if error >= 0.0 else -speed
    if joint.max_effort == inf and joint.drive != 0.0:
        # Something must give when it is driven against a wall.
        speed = abs(joint.drive) * (1.0 if joint.kind == RAIL_JOINT else RADIANS_PER_DEGREE)
        if joint.has_target:
            speed = max(speed, TARGET_SPEED * RADIANS_PER_DEGREE)
        joint.effort = STALL_FACTOR * (inertia * speed / world.dt + load)


def _driven_load(
    world: WorldState, constraint: Constraint, joint: JointState
) -> tuple[float, float]:
    """The inertia of all that is jointed to a motor, and the most that its other forces need."""
    a = constraint.a
    x = a.x + joint.anchor_ax * a.cosine - joint.anchor_ay * a.sine
    y = a.y + joint.anchor_ax * a.sine + joint.anchor_ay * a.cosine
    inertia = load = 0.0
    world.visit += 1
    bodies: list[BodyState] = [a, constraint.b]
    for body in bodies:
        if body.fixed or body.visit == world.visit:
            continue
        body.visit = world.visit
        gx, gy = gravity_at(world, body, body.x, body.y)
        force = body.mass * norm(gx, gy) + norm(body.force_x, body.force_y)
        if joint.kind == RAIL_JOINT:
            inertia += body.mass
            load += force
        else:
            arm = norm(body.x - x, body.y - y)
            inertia += body.inertia + body.mass * arm * arm
            load += force * (arm + joint.lever) + abs(body.torque)
        for other in body.constraints:
            if other.joint is not None:
                bodies.append(partner(other, body))
                push = _spring_force(world, other, other.joint)
                reach = norm(body.x - x, body.y - y) + joint.lever + other.joint.lever
                load += push if joint.kind == RAIL_JOINT else push * reach
    return inertia, load


def _spring_force(world: WorldState, constraint: Constraint, joint: JointState) -> float:
    if not (constraint.alive and has_spring(constraint)):
        return 0.0
    sample(constraint.a, 0.0)
    sample(constraint.b, 0.0)
    row = write_spring_row(begin_probe(world.probe, constraint), constraint, joint)
    return abs(spring_push(row))

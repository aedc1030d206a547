"""Lasting contacts and joints in an island where things turn: which hold, and with what force.

contact_solver.py does the same for islands of particles, whose positions need no solver.
"""

from __future__ import annotations

from math import inf

from parabola.common.trig import DEGREES_PER_RADIAN
from parabola.physics.collision.contact_points import overrun
from parabola.physics.collision.distance import still_acceleration, still_speed
from parabola.physics.collision.manifold import find_all_points
from parabola.physics.collision.materials import (
    bounce_between,
    friction_between,
    rolling_radius,
    static_friction_between,
)
from parabola.physics.collision.shape_pair import shape_skin
from parabola.physics.dynamics.anchoring import anchor_weld
from parabola.physics.dynamics.brakes_and_limits import add_limit_rows, sign
from parabola.physics.dynamics.breaking import break_joints, weakest_joint
from parabola.physics.dynamics.contact_rows import measure_contact, write_contact_rows
from parabola.physics.dynamics.forces import apply_forces
from parabola.physics.dynamics.joint_rows import (
    begin_probe,
    has_high_limit,
    has_spring,
    is_driven,
    row_unit,
    write_joint_rows,
    write_limit_row,
    write_travel_row,
)
from parabola.physics.dynamics.rows import (
    DRIFT,
    FORCES,
    FRICTION_ROW,
    LIMIT_ROW,
    MOTOR_ROW,
    NORMAL_ROW,
    ROLLING_ROW,
    Row,
    excess,
    sampled_rate,
)
from parabola.physics.dynamics.support import is_gripped
from parabola.physics.exact.contact_solver import (
    keeps_governing,
    settle_accelerations,
    solve_accelerations,
)
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import FACE, WELD, Constraint, ContactPoint, disconnect
from parabola.physics.state.joint_state import (
    GEAR_JOINT,
    HINGE_JOINT,
    ROPE_JOINT,
    WELD_JOINT,
    JointState,
)
from parabola.physics.state.path import sample
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import (
    ANGLE_ROUNDING,
    LEAST_PULL_SHARE,
    LOOSENESS,
    ROUNDING,
    SKIN,
    STILL_ACCELERATION,
    TOUCHING,
)


def write_island_rows(world: WorldState, purpose: int) -> None:
    writer = world.writer
    writer.begin(world.solver.rows, purpose, world.dt)
    for constraint in world.island_constraints:
        point, joint = constraint.point, constraint.joint
        if constraint.alive and point is not None:
            write_contact_rows(writer, constraint, point)
        elif constraint.alive and joint is not None:
            write_joint_rows(writer, constraint, joint)


def write_velocity_rows(world: WorldState, purpose: int) -> None:
    world.solver.rows.clear()
    write_island_rows(world, purpose)
    for row in world.solver.rows:
        a, b = row.a, row.b
        a.ux, a.uy, a.uw, b.ux, b.uy, b.uw = a.svx, a.svy, a.sw, b.svx, b.svy, b.sw


def loose_speed(world: WorldState, constraint: Constraint) -> float:
    """A constraint that opens or slips more slowly than this is held to be still."""
    return LOOSENESS * still_speed(constraint.a, constraint.b, world.dt)


def joint_skin(constraint: Constraint, joint: JointState) -> float:
    a, b = constraint.a, constraint.b
    turned = ANGLE_ROUNDING * joint.lever * (abs(a.angle) + abs(b.angle))
    return SKIN * joint.lever + ROUNDING * (abs(a.x) + abs(a.y) + abs(b.x) + abs(b.y) + turned)


def _way_of(speed: float, slow: float) -> float:
    return 1.0 if speed > slow else -1.0 if speed < -slow else 0.0


def observe_constraint(world: WorldState, constraint: Constraint) -> bool:
    """Notes which way a constraint slips, and what limit it is at. False for a parted contact."""
    if constraint.kind == WELD and constraint.joint is None:
        anchor_weld(world, constraint)
    joint, slow = constraint.joint, loose_speed(world, constraint)
    if joint is not None:
        _observe_joint(world, constraint, joint, slow)
        return True
    a, b = constraint.a, constraint.b
    skin = shape_skin(a, b)
    if constraint.point is None:
        _adopt_point(world, constraint, LOOSENESS * skin)
    point = constraint.point
    if point is None:
        return False
    measure_contact(constraint, point)
    constraint.nx, constraint.ny = point.nx, point.ny
    constraint.slip = _way_of(point.sliding, slow)
    constraint.roll = _way_of((a.sw - b.sw) * rolling_radius(a, b), slow)
    constraint.gripped = is_gripped(constraint)
    if constraint.gripped:
        constraint.slip = 0.0
    near = point.distance <= LOOSENESS * skin
    staying = point.opening <= slow or has_drifted_through(constraint, point)
    return near and staying and overrun(point, a, b) <= 3.0 * skin


def has_drifted_through(contact: Constraint, point: ContactPoint) -> bool:
    """Drift can take a point through a fixed line, and only its contact knows the way back."""
    a, b = contact.a, contact.b
    if not b.fixed or point.distance >= -a.min_extent:
        return False
    return TOUCHING < -point.distance / shape_skin(a, b) < LOOSENESS


def _adopt_point(world: WorldState, contact: Constraint, margin: float) -> None:
    """Finds the features behind a contact that was made between two plain rectangles."""
    pair = world.gap.pair
    find_all_points(pair, contact.a, contact.b, contact.offset_x, contact.offset_y, margin, 0.0)
    if len(pair.points):
        contact.point = pair.points[0]


def _observe_joint(
    world: WorldState, constraint: Constraint, joint: JointState, slow: float
) -> None:
    near = LOOSENESS * joint_skin(constraint, joint)
    joint.at_limit = 0.0
    for end in range(2):
        side = 2.0 * end - 1.0
        if has_high_limit(joint) if side > 0 else joint.low > -inf:
            row = write_limit_row(begin_probe(world.probe, constraint), constraint, joint, side)
            if row.error <= near and (sampled_rate(row) <= slow or row.error < -near):
                joint.at_limit = side
    if is_driven(joint):
        joint.lag = _way_of(_motor_lag(world, constraint, joint), slow)


def _motor_lag(world: WorldState, constraint: Constraint, joint: JointState) -> float:
    row = write_travel_row(begin_probe(world.probe, constraint), constraint, joint, MOTOR_ROW, 1.0)
    return joint.drive * row_unit(joint) - sampled_rate(row)


def observe_island(world: WorldState) -> None:
    for constraint in world.island_constraints:
        if constraint.alive and not observe_constraint(world, constraint):
            disconnect(constraint)


def drop_struck_contacts(world: WorldState) -> None:
    """A body that was thrown at what it lay on bounces, so the sweep must find that afresh."""
    for constraint in world.island_constraints:
        a, b, point = constraint.a, constraint.b, constraint.point
        thrown = constraint.alive and (a.touched or b.touched) and bounce_between(a, b) > 0.0
        if thrown and point is not None and point.opening < -loose_speed(world, constraint):
            disconnect(constraint)


def needs_impact(world: WorldState) -> bool:
    """Whether some constraint is being broken at a real speed, as when a rope comes taut."""
    for row in world.solver.rows:
        constraint = row.constraint
        if constraint is None or row.role in (FRICTION_ROW, ROLLING_ROW):
            continue
        joint, error, slow = constraint.joint, excess(row), loose_speed(world, constraint)
        if row.role == MOTOR_ROW and joint is not None and joint.max_effort < inf:
            continue
        if error < -slow or (error > slow and row.role > LIMIT_ROW):
            return True
        if error > slow and joint is not None and joint.low == joint.high:
            return True
    return False


def keep_solved_velocities(world: WorldState) -> None:
    for row in world.solver.rows:
        _keep_velocity(world, row.a)
        _keep_velocity(world, row.b)


def _keep_velocity(world: WorldState, body: BodyState) -> None:
    if body.fixed:
        return
    least = STILL_ACCELERATION * body.pull * world.dt
    if abs(body.ux) + abs(body.uy) <= least:
        body.ux = body.uy = 0.0
    body.vx, body.vy = body.svx, body.svy = body.ux, body.uy
    if body.turns:
        body.uw = 0.0 if abs(body.uw) * (body.arm + body.radius) <= least else body.uw
        if body.uw != body.sw:
            body.spin, body.sw = body.uw * DEGREES_PER_RADIAN, body.uw


def remove_drift(world: WorldState) -> None:
    """Given rows for DRIFT, brings the velocities back to what the constraints allow."""
    solved = _solve_drift(world)
    if _has_sinking_contact(world) or not solved:
        # Contacts that nearly repeat each other cannot all be held level, but none need sink.
        write_velocity_rows(world, DRIFT)
        for row in world.solver.rows:
            if row.role in (NORMAL_ROW, FRICTION_ROW, ROLLING_ROW):
                row.low, row.high = 0.0, inf if row.role == NORMAL_ROW else 0.0
        solved = _solve_drift(world)
    if solved:
        keep_solved_velocities(world)


def _solve_drift(world: WorldState) -> bool:
    for row in world.solver.rows:
        constraint = row.constraint
        leaving = constraint is not None and excess(row) > loose_speed(world, constraint)
        if row.role == LIMIT_ROW and leaving:
            row.low = 0.0
    return world.solver.solve()


def _has_sinking_contact(world: WorldState) -> bool:
    """No sweep watches a lasting contact, and a few skins take a thin body through a thin wall."""
    for row in world.solver.rows:
        if row.role == NORMAL_ROW and -excess(row) * world.dt > shape_skin(row.a, row.b):
            return True
    return False


def write_force_rows(world: WorldState) -> None:
    world.solver.rows.clear()
    write_island_rows(world, FORCES)
    for body in world.island:
        add_limit_rows(world, body)


def constrain(world: WorldState) -> None:
    """Adds what the rows demand to the accelerations, at a later stage of the same path."""
    if world.rigid:
        write_island_rows(world, FORCES)
    solve_accelerations(world)


def release_rows(world: WorldState) -> bool:
    """Acts on what the forces say: contacts part, grips slip, limits let go and joints break.

    True if the forces must be found again.
    """
    again = break_joints(world, world.solver.rows, 1.0)
    for row in world.solver.rows:
        # With no gravity, the constraints' own forces are all that sets the tolerances.
        _note_pull(row.a, row.push)
        _note_pull(row.b, row.push)
    kept: list[Row] = []
    for row in world.solver.rows:
        constraint = row.constraint
        if constraint is None:
            if keeps_governing(row):
                kept.append(row)
            continue
        a, b, slack = row.a, row.b, excess(row)
        moving = abs(slack) > still_acceleration(a, b) and not row.free
        joint = constraint.joint
        if not constraint.alive:
            continue
        if row.role == NORMAL_ROW:
            constraint.normal_force = row.push
            if moving and row.push == 0.0:
                disconnect(constraint)
                continue
        elif moving and row.role == FRICTION_ROW and not constraint.gripped:
            constraint.slip = sign(slack)
            again = again or row.grip != friction_between(a, b)
            continue
        elif moving and row.role == ROLLING_ROW:
            constraint.roll = sign(slack)
            continue
        elif moving and joint is not None and row.role == LIMIT_ROW and joint.low < joint.high:
            joint.at_limit = 0.0
            continue
        elif moving and joint is not None and row.role == MOTOR_ROW and joint.lag == 0.0:
            joint.lag = -sign(slack)
        kept.append(row)
    world.solver.rows = kept
    settle_accelerations(world)
    return again


def _note_pull(body: BodyState, push: float) -> None:
    if not body.fixed:
        body.pull = max(body.pull, LEAST_PULL_SHARE * abs(push) * body.inverse_mass)


def is_uniform_rigid(world: WorldState) -> bool:
    """Whether every row keeps its direction and its arms, so that accelerations are constant."""
    for body in world.island:
        if body.turns and (body.angular_drag != 0.0 or body.held):
            return False
    for constraint in world.island_constraints:
        if not constraint.alive:
            continue
        a, b, point, joint = constraint.a, constraint.b, constraint.point, constraint.joint
        if point is not None:
            mover, frame = (b, a) if point.flipped else (a, b)
            centred = point.vertex.x == 0.0 and point.vertex.y == 0.0
            if _is_turning(frame) or (_is_turning(mover) and not centred):
                return False
            if point.feature != FACE and not _move_alike(a, b):
                return False
        elif joint is not None:
            slack = joint.kind == ROPE_JOINT and joint.at_limit == 0.0
            if not slack and (has_spring(constraint) or not _keeps_its_rows(constraint, joint)):
                return False
    return True


def _is_turning(body: BodyState) -> bool:
    return body.turns and (body.sw != 0.0 or body.saw != 0.0)


def _move_alike(a: BodyState, b: BodyState) -> bool:
    return a.svx == b.svx and a.svy == b.svy and a.sax == b.sax and a.say == b.say


def _keeps_its_rows(constraint: Constraint, joint: JointState) -> bool:
    a, b = constraint.a, constraint.b
    if joint.kind == GEAR_JOINT:
        return True
    if _is_turning(a) and (joint.anchor_ax != 0.0 or joint.anchor_ay != 0.0):
        return False
    if _is_turning(b):
        return False
    if joint.kind in (HINGE_JOINT, WELD_JOINT):
        return True
    return _move_alike(a, b) and len(joint.over) == 0


def rigid_plan_holds(world: WorldState, time: float) -> bool:
    """Whether, with the island sampled, nothing has left its feature, reversed or met a limit."""
    by_force = False
    for constraint in world.island_constraints:
        if not constraint.alive:
            continue
        a, b, point, joint = constraint.a, constraint.b, constraint.point, constraint.joint
        if a.fixed or b.fixed:
            sample(a if a.fixed else b, time)
        slow = 0.5 * still_speed(a, b, world.dt)
        if point is not None:
            measure_contact(constraint, point)
            if overrun(point, a, b) > TOUCHING * shape_skin(a, b):
                return False
            grip = static_friction_between(a, b)
            if grip > 0.0 and constraint.slip * point.sliding < -slow:
                return False
            if constraint.roll * (a.sw - b.sw) * rolling_radius(a, b) < -slow:
                return False
            by_force = by_force or (constraint.slip == 0.0 and grip > friction_between(a, b))
        elif joint is not None:
            if not _joint_plan_holds(world, constraint, joint, slow):
                return False
            by_force = by_force or joint.strength < inf
    return not by_force or _forces_hold(world, time)


def _joint_plan_holds(
    world: WorldState, constraint: Constraint, joint: JointState, slow: float
) -> bool:
    for end in range(2):
        side = 2.0 * end - 1.0
        if joint.at_limit != side and (has_high_limit(joint) if side > 0 else joint.low > -inf):
            row = write_limit_row(begin_probe(world.probe, constraint), constraint, joint, side)
            if row.error < 0.0 and sampled_rate(row) < -slow:
                return joint.low == joint.high
    return not is_driven(joint) or joint.lag * _motor_lag(world, constraint, joint) >= -slow


def _forces_hold(world: WorldState, time: float) -> bool:
    """Static friction and joints give way all at once, so that moment must end the path."""
    apply_forces(world, time)
    constrain(world)
    for row in world.solver.rows:
        if row.role == FRICTION_ROW and abs(excess(row)) > 4.0 * still_acceleration(row.a, row.b):
            constraint = row.constraint
            if constraint is not None and not constraint.gripped:
                return False
    return weakest_joint(world, world.solver.rows, 1.0 - STILL_ACCELERATION) is None

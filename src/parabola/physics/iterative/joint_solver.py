"""The crowd's joints. Their rows are built afresh in each substep.

Those of a chain or a tree are solved all at once, by elimination, so it cannot stretch whatever
hangs on it. A net would fill the matrix, so its rows are relaxed one by one, as contacts are.
"""

from __future__ import annotations

from math import inf, sqrt

from parabola.common.vec import norm
from parabola.physics.collision.contact_points import to_world_axes
from parabola.physics.dynamics.anchoring import anchor_weld
from parabola.physics.dynamics.breaking import break_joint
from parabola.physics.dynamics.joint_rows import write_joint_rows
from parabola.physics.dynamics.ropes import follow_headings
from parabola.physics.dynamics.rows import (
    BINDING_ROW,
    LIMIT_ROW,
    SPRING_ROW,
    STEADYING_ROW,
    SUBSTEP,
    Row,
    RowWriter,
    add_push,
    excess,
    rate_of,
    sampled_rate,
    weight_of,
)
from parabola.physics.iterative.layout import (
    BODY_DOUBLES,
    BODY_DX,
    BODY_DY,
    BODY_INVERSE_INERTIA,
    BODY_SPIN,
    BODY_TURN,
    IS_STUCK,
)
from parabola.physics.iterative.links import add_link, is_link
from parabola.physics.iterative.storage import (
    Crowd,
    read_pose,
    read_velocity,
    soft_constraint,
    write_velocity,
)
from parabola.physics.state.body_state import OFF, BodyState
from parabola.physics.state.constraint_state import CONTACT, SPRING, Constraint, partner
from parabola.physics.state.joint_state import DISTANCE_JOINT
from parabola.physics.state.path import sample
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import (
    CLOSED_STRETCH,
    CLOSING_ROUNDS,
    CROWD_STRETCH,
    EXACT_JOINTS,
    HEAVIEST_LINK,
    JOINT_DAMPING,
    LARGEST_CORRECTION,
    REFLECTED_SHARE,
    RETURNING_FULLNESS,
    STABLE_STIFFNESS,
    SWING_RADIANS,
    WAVE_RADIANS,
    WIDEST_BAND,
)


def list_joints(world: WorldState, crowd: Crowd) -> None:
    """Lists them outwards from one body of each linkage, which keeps the matrix's band narrow."""
    crowd.linked.clear()
    crowd.link_joints.clear()
    crowd.link_ratio, crowd.swing_rate = 1.0, 0.0
    crowd.joints.clear()
    crowd.jointed.clear()
    crowd.rows.clear()
    crowd.first_rows.clear()
    crowd.swinging.clear()
    crowd.swinging_rows.clear()
    if len(world.joints) == 0 and not crowd.flags & IS_STUCK:
        return
    world.visit += 1
    world.writer.begin(crowd.rows, SUBSTEP, world.dt)
    for first in crowd.bodies:
        if first.visit != world.visit:
            _list_linkage(world, crowd, first)
    crowd.first_rows.append(len(crowd.rows))


def _list_linkage(world: WorldState, crowd: Crowd, first: BodyState) -> None:
    start_row = len(crowd.rows)
    narrow = 2 * _gather_linkage(world, crowd, first) <= WIDEST_BAND
    for constraint in crowd.linkage:
        joint = constraint.joint
        if joint is not None and not narrow and is_link(constraint, joint):
            add_link(crowd, constraint, joint)
            continue
        crowd.joints.append(constraint)
        crowd.first_rows.append(len(crowd.rows))
        _write_rows(world.writer, constraint)
        _note_jointed(crowd, constraint.a)
        _note_jointed(crowd, constraint.b)
    is_chain = narrow and len(crowd.linkage) > RETURNING_FULLNESS * EXACT_JOINTS
    swings = is_chain and _swings_freely(world)
    if swings:
        crowd.swinging.extend(world.island)
    for index in range(start_row, len(crowd.rows)):
        row = crowd.rows[index]
        row.direct = narrow and row.role in (BINDING_ROW, STEADYING_ROW)
        if is_chain and row.role == BINDING_ROW:
            crowd.swing_rate = max(crowd.swing_rate, _swing_rate(row))
        if swings and row.role != STEADYING_ROW:
            crowd.swinging_rows.append(row)


def _swings_freely(world: WorldState) -> bool:
    """Whether nothing holds the linkage in hand but its joints."""
    for body in world.island:
        if body.brake != OFF or body.limit != OFF:
            return False
        for constraint in body.constraints:
            if constraint.kind == CONTACT:
                return False
    return True


def _swing_rate(row: Row) -> float:
    """The substeps in a second that follow a link's turning, and the waves along it."""
    constraint = row.constraint
    joint = None if constraint is None else constraint.joint
    if joint is None:
        return 0.0
    turning = abs(row.bias) / (SWING_RADIANS * SWING_RADIANS)
    waving = norm(joint.link_x, joint.link_y) * weight_of(row) / (WAVE_RADIANS * WAVE_RADIANS)
    return sqrt(max(turning, waving) / _length_of(row))


def _length_of(row: Row) -> float:
    """That of its joint's link."""
    constraint = row.constraint
    joint = None if constraint is None else constraint.joint
    if constraint is None or joint is None:
        return inf
    return constraint.length if joint.kind == DISTANCE_JOINT else joint.lever


def _note_jointed(crowd: Crowd, body: BodyState) -> None:
    if body.first_row >= 0 and not body.fixed:
        body.first_row = -1
        crowd.jointed.append(body)


def _gather_linkage(world: WorldState, crowd: Crowd, first: BodyState) -> int:
    """Lists its joints, and gives how far apart in that list two that share a body can be."""
    crowd.linkage.clear()
    world.island.clear()
    world.island.append(first)
    first.visit, first.first_row = world.visit, 0
    band = 0
    for body in world.island:
        for constraint in body.constraints:
            if not (CONTACT < constraint.kind <= SPRING and constraint.visit != world.visit):
                continue
            constraint.visit = world.visit
            band = max(band, len(crowd.linkage) - body.first_row)
            other = partner(constraint, body)
            if other.fixed:
                sample(other, 0.0)
            else:
                ratio = max(body.mass * other.inverse_mass, other.mass * body.inverse_mass)
                crowd.link_ratio = max(crowd.link_ratio, min(ratio, HEAVIEST_LINK))
            if not other.fixed and other.visit != world.visit:
                other.visit, other.first_row = world.visit, len(crowd.linkage)
                world.island.append(other)
            if constraint.joint is None:
                anchor_weld(world, constraint)
            crowd.linkage.append(constraint)
    return band


def _write_rows(writer: RowWriter, constraint: Constraint) -> None:
    joint = constraint.joint
    if joint is not None:
        write_joint_rows(writer, constraint, joint)


def warm_joints(crowd: Crowd, h: float) -> None:
    """Gives each row the force that it ended the last span with."""
    for index in range(len(crowd.joints)):
        joint = crowd.joints[index].joint
        first: int = crowd.first_rows[index]
        end: int = crowd.first_rows[index + 1]
        if joint is not None and len(joint.loads) == end - first:
            for at in range(first, end):
                load: float = joint.loads[at - first]
                crowd.rows[at].push = load * h
    _kick_swinging(crowd, h, -0.5)


def _kick_swinging(crowd: Crowd, h: float, share: float) -> None:
    """Gives free chains a share of a substep's forces.

    In the substeps, velocities are half of one behind positions. Allowing for that at both ends of
    the span makes them the leapfrog method, which is of the second order. That fails where a pull
    is so hard that it has to be steadied.
    """
    for row in crowd.swinging_rows:
        if h * abs(row.push) * weight_of(row) > STABLE_STIFFNESS * _length_of(row):
            return
    for body in crowd.swinging:
        read_velocity(crowd, body)
        at = BODY_DOUBLES * body.slot
        body.ux += share * h * crowd.drives[at]
        body.uy += share * h * crowd.drives[at + 1]
        body.uw += share * h * crowd.drives[at + 2]
    for row in crowd.swinging_rows:
        add_push(row, share * row.push)
    for body in crowd.swinging:
        _keep_velocity_of(crowd, body)


def _keep_velocity_of(crowd: Crowd, body: BodyState) -> None:
    """It is sampled too, since the next rows' chords follow from it."""
    write_velocity(crowd, body)
    body.svx, body.svy, body.sw = body.ux, body.uy, body.uw


def rebuild_joints(world: WorldState, crowd: Crowd, time: float, h: float) -> None:
    """Builds the rows where the bodies have got to, and factors those that are solved at once."""
    for body in crowd.jointed:
        read_pose(crowd, body)
        body.saw = 0.0
    world.writer.begin(crowd.rows, SUBSTEP, h)
    for constraint in crowd.joints:
        if constraint.a.fixed or constraint.b.fixed:
            end = constraint.a if constraint.a.fixed else constraint.b
            sample(end, time)
            end.ux, end.uy, end.uw = end.svx, end.svy, end.sw
        _write_rows(world.writer, constraint)
    steadied = _steady_turning(crowd, h)
    matrix = crowd.matrix
    matrix.rows.clear()
    tension = 0.0
    for row in crowd.rows:
        row.weight, row.give = weight_of(row), 0.0
        if row.role == BINDING_ROW:
            # Links that need steadying need the loss as well, or their turning runs away.
            row.chord_rate = 0.0 if steadied else _chord_rate(row, h)
        elif row.role == STEADYING_ROW:
            _steady_swing(row, tension, h)
        elif row.role == SPRING_ROW:
            # Taken implicitly, so that no stiffness can blow it up.
            firmness = row.damping + h * row.stiffness
            row.give, row.target = 1.0 / (h * firmness), -row.error * row.stiffness / firmness
        if row.direct and row.weight > 0.0 and row.give < inf:
            matrix.rows.append(row)
        tension = row.push
    if len(matrix.rows):
        matrix.measure_band()
        matrix.factor()


def _chord_rate(row: Row, h: float) -> float:
    """The rate that takes a joint along a chord of its arc, as in the SHAKE method.

    Along the tangent it would lose speed at every substep. Leaving at the rate at which it came,
    reversed, does no work at all. That is kept near the chord's, so that a blow does not rebound.
    """
    chord = -0.5 * h * row.bias
    excess_rate = REFLECTED_SHARE * (-sampled_rate(row) - chord)
    return chord + min(max(excess_rate, -abs(chord)), abs(chord))


def _steady_swing(row: Row, tension: float, h: float) -> None:
    """A taut rod straightens a kink as a stiff spring would, which is too quick for a substep.

    The part of that stiffness which would be unstable is taken implicitly.
    """
    stiffness = h * tension / row.error if row.error > 0.0 and row.weight > 0.0 else 0.0
    stiffness -= STABLE_STIFFNESS / row.weight if row.weight > 0.0 else 0.0
    row.give, row.push = 1.0 / stiffness if stiffness > 0.0 else inf, 0.0


def _steady_turning(crowd: Crowd, h: float) -> bool:
    """The same for links that are pulled by both ends, and whether any needed it.

    A link's stiffness is summed in `saw`.
    """
    steadied = False
    for row in crowd.rows:
        constraint = row.constraint
        joint = None if constraint is None or row.role > BINDING_ROW else constraint.joint
        if joint is not None and (row.a.turns or row.b.turns):
            x, y = to_world_axes(row.a, joint.anchor_ax, joint.anchor_ay)
            row.a.saw += 0.0 if row.a.fixed else row.push * (row.nx * x + row.ny * y)
            x, y = to_world_axes(row.b, joint.anchor_bx, joint.anchor_by)
            row.b.saw -= 0.0 if row.b.fixed else row.push * (row.nx * x + row.ny * y)
    for body in crowd.jointed:
        if body.turns:
            at, extra = BODY_DOUBLES * body.slot, h * body.saw - STABLE_STIFFNESS * body.inertia
            body.inverse_inertia = 1.0 / (body.inertia + max(extra, 0.0))
            crowd.motion[at + BODY_INVERSE_INERTIA] = body.inverse_inertia
            if extra > 0.0:
                crowd.motion[at + BODY_SPIN] *= body.inertia * body.inverse_inertia
                steadied = True
    return steadied


def push_joints(crowd: Crowd) -> None:
    for body in crowd.jointed:
        read_velocity(crowd, body)
    for row in crowd.rows:
        add_push(row, row.push)
    for body in crowd.jointed:
        write_velocity(crowd, body)


def solve_joints(crowd: Crowd, h: float, radians: float) -> None:
    """One pass. As springs it pushes the errors away; at 0 radians it takes that speed out."""
    for body in crowd.jointed:
        read_velocity(crowd, body)
    biased = radians > 0.0
    rate, share, leak = soft_constraint(h, radians, JOINT_DAMPING)
    for row in crowd.rows:
        if row.weight == 0.0 or row.give == inf:
            continue
        if row.direct:
            if row.role == BINDING_ROW:
                row.target = row.chord_rate - (_correctable(row) / h if biased else 0.0)
            continue
        if row.role == LIMIT_ROW and row.error > 0.0 and row.low == 0.0:
            change = -(rate_of(row) + row.error / h) / row.weight
        elif row.role in (LIMIT_ROW, BINDING_ROW):
            change = -share * (rate_of(row) + rate * _correctable(row)) / row.weight
            change -= leak * row.push
        else:
            change = -(excess(row) + row.give * row.push) / (row.weight + row.give)
        change = min(max(row.push + change, row.low), row.high) - row.push
        row.push += change
        add_push(row, change)
    crowd.matrix.find_changes(inf)
    for row in crowd.matrix.rows:
        row.push += row.change
        add_push(row, row.change)
    for body in crowd.jointed:
        _keep_velocity_of(crowd, body)
    if biased:
        for row in crowd.rows:
            if row.role == LIMIT_ROW:
                row.error += h * rate_of(row)


def _correctable(row: Row) -> float:
    """Its error, or as much of it as a straight push can be trusted with."""
    constraint = row.constraint
    joint = None if constraint is None else constraint.joint
    most = inf if joint is None else LARGEST_CORRECTION * joint.lever
    return min(max(row.error, -most), most)


def close_joints(world: WorldState, crowd: Crowd, h: float) -> None:
    """Takes out what the last substep left of the errors of the rows that are solved at once."""
    for _ in range(CLOSING_ROUNDS if len(crowd.matrix.rows) else 0):
        rebuild_joints(world, crowd, world.span, h)
        worst = 0.0
        for row in crowd.matrix.rows:
            row.a.ux = row.a.uy = row.a.uw = row.b.ux = row.b.uy = row.b.uw = 0.0
            if row.role == BINDING_ROW:
                row.target, worst = -_correctable(row), max(worst, _stretch_of(row))
        if worst <= CLOSED_STRETCH:
            return
        for body in crowd.jointed:
            body.ux = body.uy = body.uw = 0.0
        crowd.matrix.find_changes(inf)
        for row in crowd.matrix.rows:
            add_push(row, row.change)
        for body in crowd.jointed:
            at = BODY_DOUBLES * body.slot
            crowd.motion[at + BODY_DX] += body.ux
            crowd.motion[at + BODY_DY] += body.uy
            crowd.motion[at + BODY_TURN] += body.uw


def _stretch_of(row: Row) -> float:
    error = max(-row.error, 0.0) if row.role == LIMIT_ROW else abs(row.error)
    return error / _length_of(row)


def note_joint_strain(crowd: Crowd) -> None:
    for row in crowd.rows:
        if row.role in (BINDING_ROW, LIMIT_ROW) and weight_of(row) > 0.0:
            crowd.strain = max(crowd.strain, _stretch_of(row) / CROWD_STRETCH)


def keep_joints(world: WorldState, crowd: Crowd, h: float) -> None:
    """Keeps each joint's forces for the next span, and breaks those that they are too much for."""
    for body in crowd.jointed:
        body.inverse_inertia = 1.0 / body.inertia if body.turns else 0.0
    _kick_swinging(crowd, h, 0.5)
    for index in range(len(crowd.joints)):
        constraint = crowd.joints[index]
        joint = constraint.joint
        if joint is None:
            continue
        first: int = crowd.first_rows[index]
        end: int = crowd.first_rows[index + 1]
        x = y = 0.0
        loads = []
        for at in range(first, end):
            row = crowd.rows[at]
            load = 0.0 if row.role == STEADYING_ROW else row.push / h
            loads.append(load)
            x, y = x + load * row.nx, y + load * row.ny
        joint.loads, joint.link_x, joint.link_y = loads, x, y
        if end > first:
            follow_headings(joint, crowd.rows[first])
        if constraint.alive and x * x + y * y > joint.strength * joint.strength:
            break_joint(world, constraint)

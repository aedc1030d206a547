"""Setting a joint's anchors and length between ticks."""

from __future__ import annotations

from parabola.common.trig import DEGREES_PER_RADIAN
from parabola.common.vec import norm
from parabola.physics.collision.contact_points import to_own_axes, to_world_axes
from parabola.physics.dynamics.ropes import write_length_row
from parabola.physics.dynamics.rows import (
    LIMIT_ROW,
    Row,
    RowWriter,
    add_push,
    sampled_rate,
    weight_of,
)
from parabola.physics.state.body_state import BodyState, size_of
from parabola.physics.state.constraint_state import Constraint
from parabola.physics.state.joint_state import HINGE_JOINT, WELD_JOINT, JointState
from parabola.physics.state.path import sample
from parabola.physics.state.world_state import WorldState


def to_own_frame(body: BodyState, x: float, y: float) -> tuple[float, float]:
    dx, dy = x - body.x, y - body.y
    return dx * body.cosine + dy * body.sine, dy * body.cosine - dx * body.sine


def pin_at(constraint: Constraint, joint: JointState, x: float, y: float) -> None:
    """Puts both anchors at one place in the world."""
    joint.anchor_ax, joint.anchor_ay = to_own_frame(constraint.a, x, y)
    x, y = x - constraint.offset_x, y - constraint.offset_y
    joint.anchor_bx, joint.anchor_by = to_own_frame(constraint.b, x, y)


def joint_lever(a: BodyState, b: BodyState) -> float:
    lever = max(0.0 if a.fixed else size_of(a), 0.0 if b.fixed else size_of(b))
    return lever if lever > 0.0 else 1.0


def anchor_weld(world: WorldState, weld: Constraint) -> None:
    """Makes something that has stuck follow its host's turns. One that cannot turn is pinned."""
    a, b = weld.a, weld.b
    dart = b if b.stuck and not a.stuck else a
    joint = weld.joint = JointState(WELD_JOINT if dart.turns else HINGE_JOINT)
    joint.reference, joint.lever = a.s_angle - b.s_angle, joint_lever(a, b)
    dx, dy = weld.offset_x, weld.offset_y
    weld.offset_x = _whole_laps(dx, world.width) if world.wraps else 0.0
    weld.offset_y = _whole_laps(dy, world.height) if world.wraps else 0.0
    dx, dy = dx - weld.offset_x, dy - weld.offset_y
    if dart is a:
        joint.anchor_bx, joint.anchor_by = to_own_axes(b, dx, dy)
    else:
        joint.anchor_ax, joint.anchor_ay = -dx * a.s_cos - dy * a.s_sin, dx * a.s_sin - dy * a.s_cos


def _whole_laps(distance: float, size: float) -> float:
    return size if distance > 0.5 * size else -size if distance < -0.5 * size else 0.0


def length_row_now(constraint: Constraint, joint: JointState) -> Row:
    sample(constraint.a, 0.0)
    sample(constraint.b, 0.0)
    return write_length_row(RowWriter(), constraint, joint, LIMIT_ROW)


def keep_swing(constraint: Constraint, joint: JointState, drawn_in: float) -> None:
    """Speeds up the swing of a rod or a rope that is about to be shortened by this much.

    Its pull is along it, so its ends keep their angular momentum.
    """
    a, b = constraint.a, constraint.b
    row = length_row_now(constraint, joint)
    length, nx, ny = constraint.length - row.error, row.ny, -row.nx
    if drawn_in == 0.0 or joint.wrap_a != 0.0 or joint.wrap_b != 0.0:
        return
    rax, ray = to_world_axes(a, joint.anchor_ax, joint.anchor_ay)
    rbx, rby = to_world_axes(b, joint.anchor_bx, joint.anchor_by)
    across = Row(a, b)
    if len(joint.over):
        if not b.fixed:
            return
        x: float = joint.over[0][0]
        y: float = joint.over[0][1]
        length, across.skew_x, across.skew_y = norm(a.x + rax - x, a.y + ray - y), -nx, -ny
        rbx = rby = 0.0
    across.general, across.nx, across.ny = True, nx, ny
    across.arm_a, across.arm_b = rax * ny - ray * nx, rbx * ny - rby * nx
    if weight_of(across) == 0.0 or length <= drawn_in:
        return
    a.ux = a.uy = a.uw = b.ux = b.uy = b.uw = 0.0
    add_push(across, sampled_rate(across) * drawn_in / (length - drawn_in) / weight_of(across))
    for body in [a, b]:
        body.vx += body.ux
        body.vy += body.uy
        body.spin += body.uw * DEGREES_PER_RADIAN

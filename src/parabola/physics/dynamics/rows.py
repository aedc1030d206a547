"""A row: one direction in which a contact or a joint ties two bodies. Both solvers take these."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf
from typing import Final

from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import Constraint

# What the rows are being built for.
POSITIONS: Final = 0
IMPACT: Final = 1
DRIFT: Final = 2  # taking the integrator's error out of the velocities
FORCES: Final = 3
SUBSTEP: Final = 4

# What a row does. The first two only ever push.
NORMAL_ROW: Final = 0
LIMIT_ROW: Final = 1
FRICTION_ROW: Final = 2
ROLLING_ROW: Final = 3
BINDING_ROW: Final = 4
MOTOR_ROW: Final = 5
SPRING_ROW: Final = 6
STEADYING_ROW: Final = 7  # across a rod, in a substep. Its error is the rod's length


@dataclass(slots=True, eq=False)
class Row:
    """Asks that its rate reach the target, with a push on a of between low and high.

    The rate is n . (a.u - b.u) + arm_a * a.uw - arm_b * b.uw - skew . b.u, where u and uw are
    moves, velocities or accelerations. All but the first term are zero unless it is `general`.
    """

    a: BodyState
    b: BodyState
    nx: float = 0.0
    ny: float = 0.0
    target: float = 0.0
    low: float = -inf
    high: float = inf
    push: float = 0.0
    # A sliding contact pushes aslant: by this much along the normal turned clockwise.
    slant: float = 0.0
    # Static and rolling friction are limited to `grip` times the push of their normal row.
    grip: float = 0.0
    normal: Row | None = None
    constraint: Constraint | None = None
    name: str = ""
    role: int = NORMAL_ROW

    general: bool = False
    arm_a: float = 0.0
    arm_b: float = 0.0
    # Over a pulley, b is pulled another way than a: this is the difference.
    skew_x: float = 0.0
    skew_y: float = 0.0
    # The arms of the slanting push, and the torque that resists rolling, for each unit of push.
    slant_arm_a: float = 0.0
    slant_arm_b: float = 0.0
    twist: float = 0.0
    # How far it is from holding, and the part of its acceleration that comes from velocities.
    error: float = 0.0
    bias: float = 0.0
    stiffness: float = 0.0
    damping: float = 0.0

    # The solvers' own.
    weight: float = 0.0
    give: float = 0.0  # how far its rate may fall short for each unit of push
    chord_rate: float = 0.0  # at which it ends a straight substep as it began it
    direct: bool = False
    free: bool = False
    redundant: bool = False
    change: float = 0.0
    lean: float = 0.0
    lean_twist: float = 0.0


@dataclass(slots=True, eq=False)
class RowWriter:
    """Writes over the rows of a list, so that building them again keeps their last pushes."""

    rows: list[Row] = field(default_factory=list)
    count: int = 0
    purpose: int = FORCES
    dt: float = 0.0

    def begin(self, rows: list[Row], purpose: int, dt: float) -> None:
        self.rows, self.count, self.purpose, self.dt = rows, 0, purpose, dt

    def write(
        self, constraint: Constraint, role: int, nx: float, ny: float, arm_a: float, arm_b: float
    ) -> Row:
        if self.count == len(self.rows):
            self.rows.append(Row(constraint.a, constraint.b))
        row = self.rows[self.count]
        self.count += 1
        row.constraint, row.role, row.general = constraint, role, True
        row.nx, row.ny, row.arm_a, row.arm_b = nx, ny, arm_a, arm_b
        row.low = 0.0 if role <= LIMIT_ROW and self.purpose != DRIFT else -inf
        row.target = 0.0
        return row

    def aim(self, row: Row, error: float, bias: float) -> None:
        """Gives a row the target that takes away its error, or keeps its rate from changing."""
        row.error, row.bias = error, bias
        if self.purpose == FORCES:
            row.target = -bias
        elif self.purpose == POSITIONS:
            row.target = -error


def rate_of(row: Row) -> float:
    a, b = row.a, row.b
    rate = row.nx * (a.ux - b.ux) + row.ny * (a.uy - b.uy)
    if row.general:
        rate += row.arm_a * a.uw - row.arm_b * b.uw - row.skew_x * b.ux - row.skew_y * b.uy
    return rate


def sampled_rate(row: Row) -> float:
    """The rate that the bodies' sampled velocities give."""
    a, b = row.a, row.b
    rate = row.nx * (a.svx - b.svx) + row.ny * (a.svy - b.svy)
    return rate + row.arm_a * a.sw - row.arm_b * b.sw - row.skew_x * b.svx - row.skew_y * b.svy


def excess(row: Row) -> float:
    return rate_of(row) - row.target


def torques_of(row: Row, slant: float, twist: float) -> tuple[float, float]:
    """The torque on a, and minus that on b, of a unit push."""
    return row.arm_a + slant * row.slant_arm_a + twist, row.arm_b + slant * row.slant_arm_b + twist


def add_push(row: Row, push: float) -> None:
    x, y = push * (row.nx + row.slant * row.ny), push * (row.ny - row.slant * row.nx)
    a, b = row.a, row.b
    a.ux += x * a.inverse_mass
    a.uy += y * a.inverse_mass
    if row.general:
        on_a, on_b = torques_of(row, row.slant, row.twist)
        a.uw += push * on_a * a.inverse_inertia
        b.uw -= push * on_b * b.inverse_inertia
        x += push * row.skew_x
        y += push * row.skew_y
    b.ux -= x * b.inverse_mass
    b.uy -= y * b.inverse_mass


def weight_of(row: Row) -> float:
    """How much a unit push straight along a row changes its own rate."""
    a, b = row.a, row.b
    if not row.general:
        return a.inverse_mass + b.inverse_mass
    x, y = row.nx + row.skew_x, row.ny + row.skew_y
    weight = a.inverse_mass * (row.nx * row.nx + row.ny * row.ny) + b.inverse_mass * (x * x + y * y)
    weight += a.inverse_inertia * row.arm_a * row.arm_a
    return weight + b.inverse_inertia * row.arm_b * row.arm_b


def effect(on: Row, of: Row) -> float:
    """How much a unit push of one row, with the friction that leans on it, changes another."""
    x, y = of.nx + of.lean * of.ny, of.ny - of.lean * of.nx
    if not (on.general or of.general):
        weight = 0.0
        if on.a is of.a:
            weight += on.a.inverse_mass
        elif on.a is of.b:
            weight -= on.a.inverse_mass
        if on.b is of.b:
            weight += on.b.inverse_mass
        elif on.b is of.a:
            weight -= on.b.inverse_mass
        return weight * (on.nx * x + on.ny * y)
    on_a, on_b = torques_of(of, of.lean, of.lean_twist)
    return _effect_through(on, of.a, x, y, on_a) - _effect_through(
        on, of.b, x + of.skew_x, y + of.skew_y, on_b
    )


def _effect_through(on: Row, body: BodyState, x: float, y: float, torque: float) -> float:
    if body is on.a:
        along = on.nx * x + on.ny * y
        return body.inverse_mass * along + body.inverse_inertia * on.arm_a * torque
    if body is on.b:
        along = (on.nx + on.skew_x) * x + (on.ny + on.skew_y) * y
        return -body.inverse_mass * along - body.inverse_inertia * on.arm_b * torque
    return 0.0

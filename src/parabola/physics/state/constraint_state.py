"""Contacts and joints as the engine keeps them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final

from parabola.native.structs import struct
from parabola.physics.geometry.colliders import Collider, Vertex
from parabola.physics.state.body_state import STICK, BodyState
from parabola.physics.state.joint_state import JointState

# Kinds of constraint. Those up to SPRING tie an island together.
CONTACT: Final = 0
WELD: Final = 1  # one has stuck to the other
ROD: Final = 2  # between two centres, as is a SPRING, and unbreakable
JOINT: Final = 3  # any other joint
SPRING: Final = 4
INSIDE: Final = 5  # one is passing through the other, and that has been reported
CRUSHED: Final = 6  # a fixed body is passing over one that cannot get out of its way
UNSWEPT: Final = 7  # the pair is left alone until the span ends
STICKING: Final = 8  # the same, and then it becomes a weld

# What a vertex touches: a face, a vertex or the outside of an arc, or the inside of an arc.
FACE: Final = 0
ROUND: Final = 1
INSIDE_ARC: Final = 2


@dataclass(slots=True, eq=False)
class ContactPoint:
    """Two features that touch. Once kept they never change; the rest is as last measured."""

    feature: int
    flipped: bool  # the vertex is b's, and the base a's
    own: Collider
    vertex: Vertex
    other: Collider
    base: Vertex
    radius: float = 0.0  # about the vertex
    reach: float = 0.0  # from the base to the vertex, when they just touch

    x: float = 0.0
    y: float = 0.0
    offset_x: float = 0.0  # from the base to the vertex
    offset_y: float = 0.0
    distance: float = 0.0
    nx: float = 0.0
    ny: float = 1.0
    # The speeds of a's surface against b's: along the normal, and along it turned clockwise.
    opening: float = 0.0
    sliding: float = 0.0
    # For each of those: its levers, and how fast it would change with no acceleration.
    normal_arm_a: float = 0.0
    normal_arm_b: float = 0.0
    normal_bias: float = 0.0
    tangent_arm_a: float = 0.0
    tangent_arm_b: float = 0.0
    tangent_bias: float = 0.0


@struct
class SavedConstraint:
    """What a snapshot keeps of a constraint."""

    kind: int = CONTACT
    # A contact of colliders has a point, and a joint its settings.
    point: ContactPoint | None = None
    joint: JointState | None = None
    # From b's position to the image of it that a meets across a wrapped border. A weld's offset.
    offset_x: float = 0.0
    offset_y: float = 0.0
    # The unit normal, from b towards a.
    nx: float = 0.0
    ny: float = 1.0
    # The forces on a, along the normal and along the normal turned clockwise.
    normal_force: float = 0.0
    friction_force: float = 0.0
    rolling_force: float = 0.0
    depth: float = 0.0  # of the overlap that its spring pushes against, in a crowd
    length: float = 0.0
    stiffness: float = 0.0
    damping: float = 0.0
    alive: bool = True
    color: Any = None


@dataclass(slots=True, eq=False)
class Constraint(SavedConstraint):
    """A lasting relation of two bodies. It is listed by `a`, and by `b` unless it is a load."""

    kind: int
    a: BodyState
    b: BodyState
    owner: Any = None
    # For the present path: a curved contact swings about b's position plus this point.
    arc: bool = False
    arc_x: float = 0.0
    arc_y: float = 0.0
    slip: float = 0.0
    roll: float = 0.0
    gripped: bool = False
    # For the present impact: whether it has just been made, and the speed at which it is to part.
    fresh: bool = False
    rebound: float = 0.0
    visit: int = 0
    load_index: int = -1  # its place in b.loads


def is_joint(constraint: Constraint) -> bool:
    """Whether a user made it. Both of its ends list it, since a fixed one may be freed later."""
    return ROD <= constraint.kind <= SPRING


def connect(kind: int, a: BodyState, b: BodyState, offset_x: float, offset_y: float) -> Constraint:
    constraint = Constraint(kind, a, b)
    constraint.offset_x, constraint.offset_y = offset_x, offset_y
    enlist(constraint)
    return constraint


def enlist(constraint: Constraint) -> None:
    constraint.a.coasted = constraint.b.coasted = False
    constraint.a.constraints.append(constraint)
    if constraint.b.fixed:
        _add_load(constraint)
    else:
        constraint.b.constraints.append(constraint)


def are_touching(a: BodyState, b: BodyState) -> bool:
    for constraint in a.constraints:
        if constraint.kind == CONTACT and (constraint.a is b or constraint.b is b):
            return True
    return False


def _add_load(constraint: Constraint) -> None:
    b = constraint.b
    if not b.edge:
        if b.loads is None:
            b.loads = []
        loads: list[Constraint] = b.loads
        constraint.load_index = len(loads)
        loads.append(constraint)


def _drop_load(constraint: Constraint) -> None:
    """The last load takes its place, since a floor may bear thousands."""
    loads: list[Constraint] = constraint.b.loads
    last: Constraint = loads.pop()
    if last is not constraint:
        loads[constraint.load_index] = last
        last.load_index = constraint.load_index
    constraint.load_index = -1


def loads_on(body: BodyState) -> list[Constraint]:
    """The constraints on a fixed body that only their `a` lists, oldest `a` first."""
    if not body.loads:
        return []
    loads: list[Constraint] = sorted(body.loads, key=_load_order)
    return loads


def _load_order(constraint: Any) -> Any:
    # The order of b.loads itself depends on restores, so nothing may depend on it.
    a: BodyState = constraint.a
    return a.swarm is not None, a.id, a.leg, constraint.offset_x, constraint.offset_y


def index_loads(bodies: list[BodyState]) -> None:
    """Works the loads out afresh, after a restore."""
    for body in bodies:
        body.loads = None
    for body in bodies:
        for constraint in body.constraints:
            if constraint.a is body and constraint.b.fixed and not is_joint(constraint):
                _add_load(constraint)


def disconnect(constraint: Constraint) -> None:
    constraint.alive = False
    _forget(constraint.a.constraints, constraint)
    if constraint.load_index >= 0:
        _drop_load(constraint)
    else:
        _forget(constraint.b.constraints, constraint)
    if constraint.kind == WELD:
        constraint.a.stuck = constraint.b.stuck = False
    joint = constraint.joint
    if joint is not None:
        stretch: Constraint
        for stretch in joint.stretches:
            if stretch.alive:
                disconnect(stretch)


def _forget(constraints: list[Constraint], constraint: Constraint) -> None:
    for index in range(len(constraints)):
        if constraints[index] is constraint:
            del constraints[index]
            return


def partner(constraint: Constraint, body: BodyState) -> BodyState:
    return constraint.b if constraint.a is body else constraint.a


def constraint_between(
    a: BodyState, b: BodyState, offset_x: float, offset_y: float
) -> Constraint | None:
    """The constraint, if any, that stands in for sweeping this pair."""
    for constraint in a.constraints:
        joint = constraint.joint
        if joint is not None and joint.collide and constraint.kind != WELD:
            continue
        if constraint.point is not None and (a.turns or b.turns or a.shaped or b.shaped):
            # Their other vertices are still swept.
            continue
        way = 1.0 if constraint.b is b else -1.0 if constraint.a is b else 0.0
        if way != 0.0 and (
            constraint.kind != CONTACT
            or (constraint.offset_x == way * offset_x and constraint.offset_y == way * offset_y)
        ):
            return constraint
    return None


def fasten(constraint: Constraint) -> None:
    """Fixes a new weld at the sampled positions."""
    a, b = constraint.a, constraint.b
    constraint.offset_x, constraint.offset_y = a.sx - b.sx, a.sy - b.sy
    a.stuck = a.impact == STICK
    b.stuck = b.impact == STICK and not b.fixed
    if a.stuck and not a.turns:
        a.spin = 0.0
        a.saved = None

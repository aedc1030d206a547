"""All that the layers above physics may use of it besides the public API.

Users do not see these, so they can change with their callers. Those that drawing calls for each
body are bare aliases, which add no call of their own. The hooks in the other direction are
`World._find_picture`, `_trace_image` and `_save_data`, which the public World overrides.
"""

from collections.abc import Callable, Collection, Container, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from parabola.common.vec import Vec
from parabola.physics.api.body import Body
from parabola.physics.api.body_data import BodyData
from parabola.physics.api.body_factory import ShellOptions
from parabola.physics.api.body_properties import Appearance
from parabola.physics.api.joints import Joint, Rope
from parabola.physics.api.swarm import Swarm
from parabola.physics.api.world import Snapshot, World
from parabola.physics.collision.shape_pair import shape_of
from parabola.physics.dynamics.forces import potential_of
from parabola.physics.dynamics.moves import cancel_move, extend_move
from parabola.physics.dynamics.touches import is_same_floor, touch_now, touched_by
from parabola.physics.geometry.colliders import Shape
from parabola.physics.geometry.regions import Region
from parabola.physics.queries.applied_forces import resultant
from parabola.physics.queries.energy_and_momentum import law_energy, spring_energy
from parabola.physics.queries.motion import Motion, motion_ahead, motion_through
from parabola.physics.state.body_state import BOUNCE_BORDER, STOP_BORDER
from parabola.physics.state.checksum import sum_magnitudes
from parabola.physics.state.constraint_state import CONTACT, INSIDE, WELD, Constraint, loads_on
from parabola.physics.state.joint_state import JointState

__all__ = [
    "Appearance",
    "BodyData",
    "JointEnd",
    "Region",
    "appearance_of",
    "are_in_touch",
    "bodies_made",
    "bodies_with_trails",
    "broken_joints",
    "data_holders",
    "data_of",
    "detached_ball",
    "drawing_runs",
    "floor_after",
    "frame_of",
    "grab",
    "has_planets",
    "hits_between",
    "hold",
    "is_iterated",
    "joint_ends",
    "lasting_touches",
    "law_energy_of",
    "let_go",
    "motion_at",
    "planet_potentials",
    "pose_of",
    "resultant",
    "rope_stretches",
    "saved_data_of",
    "set_by_tween",
    "set_in_place",
    "shape_of_body",
    "spring_energy_of",
    "sum_magnitudes",
    "tags_asked_for",
    "tags_given",
    "teleports_of",
    "traced_step",
    "was_iterated",
    "watch",
    "world_of",
]

appearance_of: Callable[[Body | Swarm], Appearance] = attrgetter("_look")
"""How it is drawn."""

teleports_of: Callable[[Body], int] = attrgetter("_jumps")
"""A count that changes when a body wraps or is put far away, where its path must be broken."""

world_of: Callable[[Body | Swarm], World] = attrgetter("_world")

data_of: Callable[[Body], object] = attrgetter("_data")
"""Its `data`, or None if that has never been used."""

saved_data_of: Callable[[Snapshot], Any] = attrgetter("_data")
"""What `World._save_data` gave for it, or None if no body had data."""

pose_of = Body._pose
"""`pose_of(body, alpha)`: its x, y and angle, that share of the way through the last tick."""

drawing_runs = World._runs
"""`drawing_runs(world, alpha, scale, left, bottom)`: every pose in a view. See `runs_in`."""

bodies_with_trails = World._trailing

hits_between = World._hits_between
"""`hits_between(world, wanted)`: the last tick's hits for which `wanted(a, b)` is true."""

hold = Body._hold
"""`hold(body, point)`: the pointer carries it towards the point, until it is let go."""

let_go = Body._let_go
"""`let_go(body, vel)`: throws a body that is held."""


grab = Body._grab
"""`grab(body, point)`: chooses the spot that a body that rotates hangs from while it is held."""

broken_joints = World._broken
"""`broken_joints(world)`: those that broke in the last tick."""


class JointEnd(NamedTuple):
    """A spot in a body's own frame or, with no body, in the world."""

    body: Body | None
    x: float
    y: float
    # From there to the image of it that the other end holds, across a border that wraps.
    lap_x: float
    lap_y: float


class RopeStretch(NamedTuple):
    """A rope between two things that grip it."""

    stops: list[JointEnd]
    """The points that it runs over, then the centre of a pulley or else the rope's end."""
    wrap: float
    """That pulley's radius, which is positive if the rope goes clockwise round it."""
    slack: float


def joint_ends(joint: Joint) -> tuple[JointEnd, JointEnd]:
    """Where it holds a, and where it holds b."""
    own, a, last = joint._joint, joint._constraint.a, joint._stretches()[-1]
    x, y = (a.x, a.y) if a.owner is None else (0.0, 0.0)
    near = JointEnd(a.owner, x + own.anchor_ax, y + own.anchor_ay, 0.0, 0.0)
    return near, _far_end(last, last.joint or own)


def rope_stretches(rope: Rope) -> list[RopeStretch]:
    """From a to b."""
    stretches = []
    for each, (_, slack) in zip(rope._stretches(), rope._route(), strict=True):
        joint = each.joint or rope._joint
        points = [JointEnd(None, x, y, 0.0, 0.0) for x, y in joint.over]
        stretches.append(RopeStretch([*points, _far_end(each, joint)], joint.wrap_b, slack))
    return stretches


def _far_end(constraint: Constraint, joint: JointState) -> JointEnd:
    b = constraint.b
    x, y = (b.x, b.y) if b.owner is None else (0.0, 0.0)
    return JointEnd(
        b.owner, x + joint.anchor_bx, y + joint.anchor_by, constraint.offset_x, constraint.offset_y
    )


def shape_of_body(body: Body) -> Shape:
    """Its colliders, and the `outline` or the `parts` that it is drawn from, in its own frame."""
    return shape_of(body._state)


def law_energy_of(body: Body) -> float:
    """The potential energy of the forces that were added to it."""
    return law_energy(body._world_state, body._state) if body._state.laws else 0.0


def motion_at(body: Body, times: Sequence[float]) -> list[Motion]:
    """How it will be moving at each of these seconds from now. Nothing is changed."""
    body._world._tidy()
    return motion_ahead(body._world_state, body._state, times)


def frame_of(land: Body) -> Vec:
    """Half the width and height that terrain had before it was dug."""
    return Vec(land._state.half_width, land._state.half_height)


def tags_given(world: World) -> Collection[str]:
    """Every tag that a body or a swarm has had. A rewind takes none away."""
    tags: Collection[str] = world._world_state.tags_given
    return tags


def tags_asked_for(world: World) -> Mapping[str, str]:
    """The tags that "ignores" or "set_contact" has named, and which did."""
    tags: Mapping[str, str] = world._world_state.tags_asked_for
    return tags


def are_in_touch(world: World, a: Body, b: Body | None) -> bool:
    """Whether two bodies touch now. None is the border."""
    state = world._world_state
    if b is not None:
        return touch_now(state, a._state, b._state)
    solid = a._state.border in (BOUNCE_BORDER, STOP_BORDER)
    return solid and any(touch_now(state, a._state, edge) for edge in state.edges)


def lasting_touches(world: World, parties: Container[object]) -> list[tuple[Body, Body | None]]:
    """The pairs that the solvers hold together, of which one is, or is tagged as, one of these."""
    named = [
        state
        for state in world._world_state.bodies
        if (state.constraints or state.loads)
        and (state.owner in parties or (state.tag is not None and state.tag in parties))
    ]
    return [
        (each.a.owner, each.b.owner)
        for state in named
        for each in (*state.constraints, *loads_on(state))
        if each.kind in (CONTACT, WELD, INSIDE) and each.joint is None and each.a.swarm is None
    ]


def floor_after(body: Body, left: Body | None) -> list[Body]:
    """What it touches that it could have slid onto from `left` with no hit."""
    if left is None or not (left.fixed and body.alive) or left.impact == "pass":
        return []
    touched = touched_by(body._world_state, body._state)
    return [each.owner for each in touched if is_same_floor(left._state, each)]


def watch(body: Body) -> None:
    """Makes sliding onto it a hit, even from a floor that has the same tag."""
    body._state.watched = True


def traced_step(world: World, wanted: Sequence[tuple[Body, Sequence[float]]]) -> list[list[Motion]]:
    """Runs a tick that no Recorder sees, and gives each body's motion at those seconds into it."""
    states = [(body._state, times) for body, times in wanted]
    return motion_through(world._world_state, states, lambda: World.step(world))


def is_iterated(body: Body) -> bool:
    """Whether the iterative solver has it, and not the exact one."""
    return body._state.crowded


def was_iterated(world: World) -> bool:
    """Whether the iterative solver moved anything in the last tick."""
    return world._world_state.hits.iterated


def data_holders(world: World) -> list[Body]:
    """The living bodies whose `data` has been used, found without a look at the others."""
    return [body for body in world._with_data if body.alive]


def bodies_made(world: World) -> int:
    """A count that grows whenever a body is added."""
    return world._world_state.next_id


def has_planets(world: World) -> bool:
    """Whether anything pulls, found without a look at every body."""
    return bool(world._world_state.planets)


def planet_potentials(world: World, x: float, y: float) -> list[tuple[Body, float]]:
    """Each planet, and the energy that it gives a unit of mass at this place."""
    planets = world._world_state.planets
    return [(each.owner, potential_of(each, x, y)) for each in planets if each.alive]


def spring_energy_of(body: Body) -> list[float]:
    """A free body's share of the energy of each of its joints that has a spring."""
    springs = [each for each in body._state.constraints if each.stiffness]
    return [spring_energy(each) / (2 - each.a.fixed - each.b.fixed) for each in springs]


def detached_ball(world: World, pos: Vec, radius: float, options: ShellOptions) -> Body:
    """A ball that feels the world and can be predicted, but is not in it."""
    return world._make_shell(pos, radius, options, "predict")


def set_by_tween(thing: object, name: str, value: object) -> None:
    """Sets an attribute. If that shifts a body, it is a move however long it is."""
    if not (isinstance(thing, Body) and name in ("pos", "x", "y", "pivot_pos")):
        setattr(thing, name, value)
        return
    before = thing.pos
    setattr(thing, name, value)
    extend_move(thing._state, before.distance_to(thing.pos))


def set_in_place(body: Body, name: str, value: object) -> None:
    """Sets an attribute. If that is the position, the body meets nothing on its way there."""
    setattr(body, name, value)
    if name == "pos":
        cancel_move(body._state)

"""A world's state, and the solvers' working storage."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Final

from parabola.native.buffers import doubles
from parabola.native.c_types import Doubles
from parabola.native.structs import struct
from parabola.native.tables import Table, move_into
from parabola.physics.collision.distance import Gap
from parabola.physics.collision.hash_grid import HashGrid
from parabola.physics.collision.shape_pair import new_shape_pair
from parabola.physics.dynamics.rows import RowWriter
from parabola.physics.exact.active_set_solver import ActiveSetSolver
from parabola.physics.exact.event_queue import EventQueue
from parabola.physics.exact.hard_discs import Gas
from parabola.physics.state.body_state import OPEN_BORDER, BodyState, measure_reach
from parabola.physics.state.constraint_state import Constraint
from parabola.physics.state.hit_log import HitLog
from parabola.physics.state.instant import Instant
from parabola.physics.state.kept_manifolds import KeptManifolds
from parabola.physics.tolerances import FEWEST_SUBSTEPS, STEP_ERROR

ACCURATE: Final = 0

EULER: Final = 1

SEMI_IMPLICIT: Final = 2

VERLET: Final = 3

INTEGRATORS: Final = ("accurate", "euler", "semi-implicit", "verlet")


@dataclass(slots=True, eq=False)
class Sleepers:
    """The bodies that were parked together. It never changes, so snapshots share it.

    An entry counts only while its body is still parked.
    """

    grid: HashGrid = field(default_factory=HashGrid)
    # What they add to the facts about each span.
    sensors: bool = False
    wraps: bool = False
    wrap_reach: float = 0.0


@dataclass(slots=True, eq=False)
class SpanLimits:
    """What the bodies that have been looked at so far ask of the next span."""

    longest: float = 0.0
    crowded: int = 0  # bodies
    # The most spans a second that any of those needs: as it falls (squared), turns and travels.
    falling: float = 0.0
    turning: float = 0.0
    hurry: float = 0.0


@struct
class SavedWorld:
    """What a snapshot keeps of a world. A tick starts a new hit log, so that can be shared."""

    width: float = 0.0
    height: float = 0.0
    gravity_x: float = 0.0
    gravity_y: float = 0.0
    wind_x: float = 0.0
    wind_y: float = 0.0
    big_g: float = 0.0
    border: int = OPEN_BORDER
    integrator: int = ACCURATE
    rotates: bool = False
    substeps: float = FEWEST_SUBSTEPS  # of the iterative solver, in a tick
    # The spans that have been easy since those last grew, and how many must be before they fall.
    easy_spans: int = 0
    patience: int = 0
    manifolds: KeptManifolds = field(default_factory=KeptManifolds)
    ticks: int = 0
    next_id: int = 1
    bodies: list[BodyState] = field(default_factory=list)
    # These two keep the order of `bodies`. A tick loops over `active` alone.
    movable: list[BodyState] = field(default_factory=list)  # all but the static
    active: list[BodyState] = field(default_factory=list)  # all but the static and the parked
    unparked: list[BodyState] = field(default_factory=list)  # on their way back to `active`
    moved: list[BodyState] = field(default_factory=list)  # those whose position has been set
    sleepers: Sleepers = field(default_factory=Sleepers)
    sleeper_visits: int = 0  # how often spans have looped over a sleeper that is not parked
    planets: list[BodyState] = field(default_factory=list)
    terrains: list[BodyState] = field(default_factory=list)
    joints: list[Constraint] = field(default_factory=list)
    walkers: list[Any] = field(default_factory=list)
    swarms: list[Any] = field(default_factory=list)
    fields: list[Any] = field(default_factory=list)
    driven: list[BodyState] = field(default_factory=list)  # those with force laws of their own
    tag_rules: Any = None  # of `set_contact`: for each tag, a table by the other's tag
    hits: HitLog = field(default_factory=HitLog)
    disturbed: bool = False  # a law of the world changed, which wakes everything
    layout_changed: bool = False
    has_dead: bool = False  # the lists hold dead bodies
    layout: Any = None  # a token that changes with the set of static bodies


@dataclass(slots=True, eq=False)
class WorldState(SavedWorld):
    dt: float
    earth: BodyState  # what brakes and speed limits push against
    gap: Gap
    queue: EventQueue
    spare_queue: EventQueue
    instant: Instant
    body_table: Table = field(default_factory=Table)
    # Every tag that a body has had, and those that `ignores` or `set_contact` has named.
    tags_given: Any = field(default_factory=dict)
    tags_asked_for: Any = field(default_factory=dict)

    had_motors: bool = False  # or targets, on any joint and at any time
    # For each part of an appearance: the one last changed in that part, and what it became.
    restyled: Any = field(default_factory=dict)

    # Fixed things that have kept still are static: they sit in a grid that is seldom rebuilt.
    static_grid: HashGrid = field(default_factory=HashGrid)
    gridded_layout: Any = None
    static_sensors: bool = False
    edges: list[BodyState] = field(default_factory=list)
    grid: HashGrid = field(default_factory=HashGrid)
    # For self-ignoring bodies, which all ignore each other: only the rest search it.
    self_ignoring_grid: HashGrid = field(default_factory=HashGrid)
    gas: Gas = field(default_factory=Gas)

    # Facts about the present tick.
    all_free: bool = False  # every active body is in free flight, and none is a newcomer
    glides: list[Any] = field(default_factory=list)
    runaways: list[BodyState] = field(default_factory=list)  # whose numbers grew too large
    teleported: list[BodyState] = field(default_factory=list)
    # What may be a hit: touches with no blow, and pairs that slide by each other.
    gentle: HitLog = field(default_factory=HitLog)
    passing: list[BodyState] = field(default_factory=list)

    # Facts about the present span.
    start: float = 0.0
    span: float = 0.0
    kinematic: list[BodyState] = field(default_factory=list)  # fixed, and not static
    stirring: list[BodyState] = field(default_factory=list)  # those that move, or were changed
    fixed_speed: float = 0.0  # of the fastest of those
    free_planets: bool = False
    steady: bool = True  # forces do not change with time, so bodies may sleep
    edited: bool = False  # a user changed some body
    linked: bool = False  # some bodies may have constraints, or be in a crowd
    wraps: bool = False
    wrap_reach: float = 0.0
    all_crowded: bool = False  # all but the fixed are awake in a crowd, and nothing expires
    sensors: bool = False  # some things meet without force, so even a crowd needs sweeping
    work: int = 0
    effort: int = 0  # of the exact solver, on all islands in this span
    work_limit: int = 0
    impact_limit: int = 0
    overlaps: list[Constraint] = field(default_factory=list)
    tick_bound: bool = False  # something happened whose result depends on the span's length
    solo: bool = False  # a swarm member is flying alone, and may change nothing else
    looking_ahead: bool = False
    stepping: bool = False
    asking: bool = False  # a user's force or field is being called
    step_error: float = STEP_ERROR

    # Working storage.
    limits: SpanLimits = field(default_factory=SpanLimits)
    visit: int = 0
    island: list[BodyState] = field(default_factory=list)
    island_constraints: list[Constraint] = field(default_factory=list)
    rigid: bool = False  # something in the island turns, or needs the solver of those that do
    writer: RowWriter = field(default_factory=RowWriter)
    probe: RowWriter = field(default_factory=RowWriter)
    core: BodyState = field(default_factory=lambda: BodyState(0))  # swept in place of a collider
    solver: ActiveSetSolver = field(default_factory=ActiveSetSolver)
    near: list[BodyState] = field(default_factory=list)
    near_offsets: Doubles = field(default_factory=lambda: doubles(2))
    force_table: Doubles = field(default_factory=lambda: doubles(32))
    stages: Doubles = field(default_factory=lambda: doubles(32))
    tableau: Doubles = field(default_factory=lambda: doubles(1))
    crowd: Any = None
    # The crowd's links are as the span that made these manifolds left them. None after an edit.
    linked_with: KeptManifolds | None = None


def fixed_point(x: float, y: float) -> BodyState:
    """A fixed point that is no body."""
    body = BodyState(0)
    body.x = body.sx = body.span_x = x
    body.y = body.sy = body.span_y = y
    body.fixed = body.is_static = True
    body.touched = False
    measure_reach(body)
    return body


def new_world(dt: float) -> WorldState:
    earth = fixed_point(0.0, 0.0)
    world = WorldState(
        dt,
        earth,
        Gap(dt, new_shape_pair(dt, earth)),
        EventQueue(earth, earth),
        EventQueue(earth, earth),
        Instant(earth, BodyState(0)),
    )
    # Left, bottom, right, top. Each faces along its own +y.
    for cosine, sine in ((0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)):
        edge = fixed_point(0.0, 0.0)
        edge.edge, edge.cosine, edge.sine = True, cosine, sine
        edge.id = -1 - len(world.edges)
        world.edges.append(edge)
    return world


def resize(world: WorldState, width: float, height: float) -> None:
    world.width = world.edges[2].x = world.edges[2].span_x = width
    for edge in world.edges:
        # Only as a scale for the tolerances: a border has no ends.
        edge.half_width = width + height
    world.height = world.edges[3].y = world.edges[3].span_y = height


def add_body(world: WorldState, body: BodyState) -> None:
    move_into(world.body_table, body)
    world.bodies.append(body)
    world.movable.append(body)
    world.active.append(body)


def unpark(world: WorldState, body: BodyState) -> None:
    """Asks for a parked body to rejoin `active`. That happens between loops, and wakes nothing."""
    if body.parked:
        world.unparked.append(body)


def remove_dead(world: WorldState) -> None:
    """Takes the dead out of the lists."""
    if world.has_dead:
        world.has_dead = False
        world.bodies = _living(world.bodies)
        world.movable = _living(world.movable)
        world.active = _living(world.active)
        world.moved = _living(world.moved)
        world.planets = _living(world.planets)
        world.driven = _living(world.driven)
        world.terrains = _living(world.terrains)
        world.joints = [constraint for constraint in world.joints if constraint.alive]
        world.walkers = [walker for walker in world.walkers if walker.body.alive]


def _living(bodies: list[BodyState]) -> list[BodyState]:
    living = []
    for body in bodies:
        if body.alive:
            living.append(body)
    return living

"""The engine's record of one body."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, Any, Final

from parabola.common.trig import RADIANS_PER_DEGREE, cos, sin
from parabola.common.vec import norm
from parabola.native.c_types import Small
from parabola.native.structs import struct
from parabola.native.tables import tabled
from parabola.physics.geometry.colliders import Shape, rectangle_gyration
from parabola.physics.tolerances import THIN_DEPTH

if TYPE_CHECKING:
    from parabola.physics.state.constraint_state import Constraint

# What a body does on impact, and at the border; the orders match IMPACTS and BORDERS.
BOUNCE: Final = 0
STICK: Final = 1
VANISH: Final = 2
PASS: Final = 3
IMPACTS: Final = ("bounce", "stick", "vanish", "pass")
OPEN_BORDER: Final = 0
BOUNCE_BORDER: Final = 1
STOP_BORDER: Final = 2
WRAP_BORDER: Final = 3
VANISH_BORDER: Final = 4
BORDERS: Final = ("open", "bounce", "stop", "wrap", "vanish")


# How a brake or a speed limit acts.
OFF: Final = 0
OVERALL: Final = 1
PER_AXIS: Final = 2


# How a body moves for the rest of a span.
EXACT: Final = 0
LOOSE: Final = 1  # over its limits: exact against fixed things, but not against its crowd
PASSIVE: Final = 2  # its path is settled; an impact changes only its final velocity


@struct
class Motion:
    """What a tick may change, and a snapshot keeps."""

    alive: bool = True
    asleep: bool = False
    stuck: bool = False
    touched: bool = True
    is_static: bool = False
    parked: bool = False  # asleep, and left out of every loop
    carries: bool = False  # it glides, or did in the last tick, so it has riders as a ledge does
    crowded: bool = False
    weightless: bool = False  # a walker on a ladder, or on its way up a step
    planned: bool = False  # it has a path, in the present span
    # It flew through the last span in the gas, with no path. Unless it is `touched`, a tick takes
    # it to be as it was, so whoever gives it a constraint or a trajectory must clear this.
    coasted: bool = False
    gas_index: Small = 0  # in the gas, in the present span
    jammed: Small = 0
    still_ticks: Small = 0
    rough: Small = 0  # spans for which its force laws are taken in even steps
    last_slot: Small = 0  # in world.manifolds
    constraints: list[Constraint] = field(default_factory=list)
    x: float = 0.0
    y: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    angle: float = 0.0
    spin: float = 0.0
    previous_x: float = 0.0
    previous_y: float = 0.0
    previous_angle: float = 0.0
    reach_x: float = 0.0
    reach_y: float = 0.0
    cosine: float = 1.0
    sine: float = 0.0
    # Where the last span left it, which is how far its stuck swarm members have been carried.
    span_x: float = 0.0
    span_y: float = 0.0
    span_angle: float = 0.0
    step: float = inf
    jumps: int = 0
    substeps: float = 0.0  # its crowd's as that fell asleep, which would sag with fewer
    # A ledge's place on its path, and the velocity that it last gave its riders.
    leg: int = 0  # for a swarm member, its place in the arrays
    leg_left: float = 0.0
    carry_x: float = 0.0
    carry_y: float = 0.0
    # If its position was set since the last tick: the x and y before, and the length tweened.
    move: Any = None


@struct
class Settings:
    """What only a user changes. Whoever sets one must clear BodyState.saved."""

    fixed: bool = False
    one_way: bool = False
    ledge: bool = False
    tangible: bool = True
    held: bool = False
    walks: bool = False
    turns: bool = False  # its angle follows its path, and is not stepped between ticks
    shaped: bool = False  # its colliders are its own, and its rectangle only bounds them
    paired: bool = False  # a rule of `set_contact` names it, or its tag
    impact: Small = BOUNCE
    border: Small = OPEN_BORDER
    brake: Small = OFF
    limit: Small = OFF
    tag: Any = None
    ignores: tuple[str, ...] = ()
    swarm: Any = None
    shuttle: Any = None
    laws: tuple[Any, ...] = ()  # from add_force
    radius: float = 0.0
    half_width: float = 0.0
    half_height: float = 0.0
    inverse_mass: float = 1.0
    force_x: float = 0.0
    force_y: float = 0.0
    gravity_scale: float = 1.0
    drag: float = 0.0
    air_drag: float = 0.0
    expires: float = inf
    bounce: float = 0.0
    friction: float = 0.0
    min_extent: float = 0.0
    arm: float = 0.0  # no vertex is farther from its centre
    mass: float = 1.0
    inverse_inertia: float = 0.0
    inertia: float = 0.0
    torque: float = 0.0
    angular_drag: float = 0.0
    static_friction: float = -1.0
    rolling_friction: float = 0.0
    drive: float = 0.0  # a walker's speed along the ground


@struct
class RareSettings:
    """The settings that most ticks do not read. Apart, they do not dilute the rest in the cache."""

    born: float = 0.0
    lifetime: float = inf
    own_border: int = -1
    gm: float = 0.0
    core: float = 0.0  # squared radius inside which a planet's pull falls off
    brake_x: float = 0.0
    brake_y: float = 0.0
    limit_x: float = 0.0
    limit_y: float = 0.0
    pivot_x: float = 0.0
    pivot_y: float = 0.0
    hold_x: float = 0.0
    hold_y: float = 0.0
    overhang: bool = True
    draggable: bool = False
    owner: Any = None
    appearance: Any = None
    pace: float = 0.0  # a ledge's speed along its path
    # Which way is up for a walker, or for a body that carries.
    up_x: float = 0.0
    up_y: float = 0.0
    # What the user said of `rotates`: 1, 0, or -1 for nothing.
    own_rotates: int = -1
    needs_rotation: bool = False  # it has a torque, an inertia or a hinge
    rotates: bool = False
    anchored: bool = False  # a joint holds a spot on it, so even a ball's angle matters
    shape: Shape | None = None
    own_inertia: float = 0.0
    inertia_factor: float = 0.0  # of mass times radius squared, for a ball that is no disc
    # The spot by which it is held, in its own frame.
    grab_x: float = 0.0
    grab_y: float = 0.0
    # Those rules, by the other's id or tag, and the speed up to which a bounce may gain.
    own_rules: Any = None
    tag_rules: Any = None
    top_rebound: float = 0.0


@tabled
@dataclass(slots=True, eq=False)
class BodyState(Motion, Settings, RareSettings):
    """A rectangle with rounded corners: a ball has no sides, a box no radius, a wall no height.
    Any other shape is a list of colliders.

    Its path from t0 to t1, in seconds from the start of the span, is the polynomial
    x + vx*t + x2*t^2 + ... + x5*t^5 in the time since t0. Snapshots keep its structs, and
    none of the fields below. In each, those that every span reads come first, to share cache
    lines.
    """

    id: int

    curved: bool = False
    edge: bool = False
    gliding: bool = False  # fixed, and making a move by hand in this tick
    teleported: bool = False  # it was put far away just before this tick
    self_ignoring: bool = False
    watched: bool = False  # a handler names it, so it is never just one tile of a floor
    mode: Small = EXACT
    impacts: Small = 0
    instant_impacts: Small = 0
    steps: Small = 0
    cuts: Small = 0
    jolts: Small = 0  # tiny steps in this span that met a jump in its force laws
    slot: Small = 0  # in the crowd
    entry: Small = 0  # in the grid
    effort: int = 0  # of the exact solver, on its island in this span
    stamp: int = 0  # changes with the path, which cancels the events found for it
    visit: int = 0
    trajectory: Any = None
    x2: float = 0.0
    y2: float = 0.0
    t0: float = 0.0
    t1: float = inf
    end_vx: float = 0.0
    end_vy: float = 0.0
    jerk: float = 0.0  # a bound on how fast the acceleration changes
    pull: float = 0.0  # the size of the accelerations at play, which scales tolerances
    # The state at the moment last sampled, or at a stage of the integrator.
    sx: float = 0.0
    sy: float = 0.0
    svx: float = 0.0
    svy: float = 0.0
    sax: float = 0.0
    say: float = 0.0
    # The same of its angle, in degrees, and of the rates of that, in radians.
    s_angle: float = 0.0
    s_cos: float = 1.0
    s_sin: float = 0.0
    sw: float = 0.0
    saw: float = 0.0
    # The direction that the brake opposes, and the axes at their speed limit, for this path.
    slide_x: float = 0.0
    slide_y: float = 0.0
    capped_x: bool = False
    capped_y: bool = False
    # Its angle's path is angle + spin*t + a2*t^2 + ... + a5*t^5, in degrees.
    a2: float = 0.0
    a3: float = 0.0
    a4: float = 0.0
    a5: float = 0.0
    end_spin: float = 0.0
    # Bounds on the speed, acceleration and jerk that turning gives a point at a distance of 1.
    turn_rate: float = 0.0
    turn_acceleration: float = 0.0
    turn_jerk: float = 0.0
    x3: float = 0.0
    y3: float = 0.0
    x4: float = 0.0
    y4: float = 0.0
    x5: float = 0.0
    y5: float = 0.0
    # In this tick: whether a walker is on foot, and the most upward speed that running gave it.
    on_foot: bool = False
    climb: float = 0.0
    # What the solver is working on: an acceleration or a velocity.
    ux: float = 0.0
    uy: float = 0.0
    uw: float = 0.0
    first_row: int = 0
    coupling: Any = None
    # The settings as last saved, until one changes.
    saved: Any = None
    # The constraints that a fixed body bears without listing them: see `loads_on`.
    loads: Any = None


def measure_reach(body: BodyState) -> None:
    """Works out what follows from the shape, the angle and the mass."""
    c, s = abs(body.cosine), abs(body.sine)
    body.reach_x = body.radius + c * body.half_width + s * body.half_height
    body.reach_y = body.radius + s * body.half_width + c * body.half_height
    body.min_extent = body.radius + min(body.half_width, body.half_height)
    body.inverse_mass = 0.0 if body.fixed else 1.0 / body.mass
    body.arm = norm(body.half_width, body.half_height)
    shape = body.shape
    if body.shaped and shape is not None:
        body.min_extent, gyration = shape.min_extent, shape.gyration
    elif body.inertia_factor > 0.0:
        gyration = body.inertia_factor * body.radius * body.radius
    else:
        gyration = rectangle_gyration(body.half_width, body.half_height, body.radius)
    body.inertia = body.own_inertia if body.own_inertia > 0.0 else body.mass * gyration

    swing = norm(body.pivot_x, body.pivot_y) if body.fixed else 0.0
    if body.fixed:
        shows = body.arm > 0.0 or body.anchored or swing > 0.0
        body.turns = body.spin != 0.0 and shows and not (body.gm != 0.0 and swing > 0.0)
    else:
        body.turns = body.rotates and body.inertia > 0.0 and not body.walks
    body.inverse_inertia = 1.0 / body.inertia if body.turns and not body.fixed else 0.0
    if body.turns:
        body.reach_x = body.reach_y = body.radius + body.arm + 2.0 * swing


def follow_angle(body: BodyState) -> None:
    """Brings a ball's cosine and sine up to date. They are left alone while nothing needs them."""
    if is_round(body):
        body.cosine, body.sine = cos(body.angle), sin(body.angle)


def size_of(body: BodyState) -> float:
    return body.arm + body.radius


def thickness_of(body: BodyState) -> float:
    return max(body.min_extent, THIN_DEPTH * size_of(body))


def contact_size(a: BodyState, b: BodyState) -> float:
    """The length against which an overlap of two bodies is judged."""
    return thickness_of(a) if b.fixed else min(thickness_of(a), thickness_of(b))


def is_round(body: BodyState) -> bool:
    return body.half_width == 0.0 and body.half_height == 0.0


def is_moving(body: BodyState) -> bool:
    return body.vx != 0.0 or body.vy != 0.0 or (body.turns and body.spin != 0.0)


def impact_of(body: BodyState) -> int:
    return BOUNCE if body.stuck else body.impact


def surface_speed(body: BodyState) -> float:
    """A bound on the speed of any point of it."""
    speed = abs(body.vx) + abs(body.vy)
    return speed + abs(body.spin) * RADIANS_PER_DEGREE * body.reach_x if body.turns else speed


def spin_energy(body: BodyState) -> float:
    spin = body.spin * RADIANS_PER_DEGREE
    return 0.5 * body.inertia * spin * spin if body.inverse_inertia > 0.0 else 0.0

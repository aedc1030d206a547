"""The iterative solver's room to work in. Only its links outlast a span, as a cache."""

from __future__ import annotations

from dataclasses import dataclass, field

from parabola.common.trig import DEGREES_PER_RADIAN
from parabola.native.buffers import aligned_doubles, doubles, ints, more_ints
from parabola.native.c_types import Doubles, Ints
from parabola.native.thread_trial import ThreadTrial
from parabola.physics.dynamics.band_matrix import BandMatrix
from parabola.physics.dynamics.rows import Row
from parabola.physics.iterative.colouring import Batches
from parabola.physics.iterative.layout import (
    BODY_DOUBLES,
    BODY_DX,
    BODY_DY,
    BODY_SPIN,
    BODY_TURN,
    BODY_VX,
    BODY_VY,
    BOX_DOUBLES,
    ITEM_INTS,
    ITEM_PLACE,
    LINK_DOUBLES,
    MEMBER_FLAGS,
    MEMBER_INTS,
)
from parabola.physics.iterative.stages import PLAN_INTS, SETTING_DOUBLES, SIGNAL_INTS
from parabola.physics.iterative.sweep_and_prune import Bands
from parabola.physics.iterative.tiles import Tiles
from parabola.physics.state.body_state import BodyState
from parabola.physics.state.constraint_state import Constraint
from parabola.physics.state.joint_state import JointState
from parabola.physics.state.kept_manifolds import KeptManifolds
from parabola.physics.state.path import set_sampled_angle


@dataclass(slots=True, eq=False)
class Crowd:
    """The bodies that are solved by iteration. They have slots from 1; 0 is all that is fixed.

    layout.py says what lies where in the arrays.
    """

    bodies: list[BodyState] = field(default_factory=list)
    body_in: Ints = field(default_factory=lambda: ints(1))  # each slot's place in that list
    motion: Doubles = field(default_factory=lambda: doubles(1))
    drives: Doubles = field(default_factory=lambda: doubles(1))
    shapes: Doubles = field(default_factory=lambda: doubles(1))
    traits: Doubles = field(default_factory=lambda: doubles(1))
    boxes: Doubles = field(default_factory=lambda: doubles(1))
    members: Ints = field(default_factory=lambda: ints(1))
    corners: Doubles = field(default_factory=lambda: doubles(1))
    flags: int = 0  # of all the members together
    governed: list[BodyState] = field(default_factory=list)  # by a brake, a limit or the pointer

    # Pairs that the grids have found, two by two, with the offset of each.
    neighbours: list[BodyState] = field(default_factory=list)
    offsets: Doubles = field(default_factory=lambda: doubles(2))
    bands: Bands = field(default_factory=Bands)

    # The first manifolds are one point each, of `contacts`. The plain pairs' follow.
    items: Ints = field(default_factory=lambda: ints(1))
    manifold_count: int = 0
    notes: Doubles = field(default_factory=lambda: doubles(1))
    point_count: float = 0.0
    # Those that are not yet touching are not alive, and no body lists them.
    contacts: list[Constraint] = field(default_factory=list)
    spare: list[Constraint] = field(default_factory=list)  # that never came to touch
    known: list[Constraint] = field(default_factory=list)  # of the pair in hand
    rolling: list[Row] = field(default_factory=list)
    rolling_places: list[int] = field(default_factory=list)
    squeezed: list[BodyState] = field(default_factory=list)  # deep into something fixed
    # Lists of places: of contacts with what is fixed and still, of plain pairs that have come to
    # touch, and of manifolds with an excess of depth.
    walls: Ints = field(default_factory=lambda: ints(1))
    wall_count: int = 0
    begun: Ints = field(default_factory=lambda: ints(1))
    begun_count: int = 0
    deep: Ints = field(default_factory=lambda: ints(1))
    kept: KeptManifolds = field(default_factory=KeptManifolds)  # for the next span
    tally: Ints = field(default_factory=lambda: ints(1))  # of each body's contacts that last

    linked: list[Constraint] = field(default_factory=list)
    link_joints: list[JointState] = field(default_factory=list)
    link_ratio: float = 1.0  # the worst of the masses that joints hold
    links: Doubles = field(default_factory=lambda: doubles(LINK_DOUBLES))
    link_items: Ints = field(default_factory=lambda: ints(ITEM_INTS))

    swing_rate: float = 0.0  # the substeps in a second that long chains would like
    swinging: list[BodyState] = field(default_factory=list)  # in long chains that touch nothing
    swinging_rows: list[Row] = field(default_factory=list)
    linkage: list[Constraint] = field(default_factory=list)  # the one in hand
    joints: list[Constraint] = field(default_factory=list)
    jointed: list[BodyState] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    first_rows: list[int] = field(default_factory=list)
    matrix: BandMatrix = field(default_factory=BandMatrix)

    # What `run_stages` takes.
    contact_batches: Batches = field(default_factory=Batches)
    link_batches: Batches = field(default_factory=Batches)
    tiles: Tiles = field(default_factory=Tiles)
    plan: Ints = field(default_factory=lambda: ints(PLAN_INTS))
    signals: Ints = field(default_factory=lambda: ints(SIGNAL_INTS))
    settings: Doubles = field(default_factory=lambda: doubles(SETTING_DOUBLES))
    workers: int = 1  # the threads for this span
    trial: ThreadTrial = field(default_factory=ThreadTrial)

    # The worst overlap or stretch, as a share of what is tolerated, and the worst ratio of masses.
    strain: float = 0.0
    mass_ratio: float = 1.0
    bounce: float = 0.0  # the most
    credible_energy: float = 0.0  # more kinetic energy than the span can end with


def reserve_slots(crowd: Crowd, count: int) -> None:
    if len(crowd.body_in) < count + 2:
        room = count + count // 4 + 2
        crowd.motion = aligned_doubles(BODY_DOUBLES * room)
        crowd.drives = aligned_doubles(BODY_DOUBLES * room)
        crowd.shapes = aligned_doubles(BODY_DOUBLES * room)
        crowd.traits = aligned_doubles(BODY_DOUBLES * room)
        crowd.boxes = aligned_doubles(BOX_DOUBLES * room)
        crowd.members, crowd.body_in = ints(MEMBER_INTS * room), ints(room)


def reserve_manifolds(crowd: Crowd, count: int) -> None:
    if len(crowd.items) < ITEM_INTS * count:
        crowd.items, crowd.begun = more_ints(crowd.items, ITEM_INTS * count), ints(2 * count)
        crowd.deep, crowd.walls = ints(2 * count), ints(2 * count)


def member_in(crowd: Crowd, slot: int) -> BodyState:
    return crowd.bodies[crowd.body_in[slot]]


def place_of(crowd: Crowd, manifold: int) -> int:
    return crowd.items[ITEM_INTS * manifold + ITEM_PLACE]


def flags_of(crowd: Crowd, body: BodyState) -> int:
    return crowd.members[MEMBER_INTS * body.slot + MEMBER_FLAGS]


def soft_constraint(h: float, radians: float, damping: float) -> tuple[float, float, float]:
    """The terms of an implicit spring that turns through so many radians in a substep of h.

    They are the share of the error that is pushed away each second, the share of the mass that
    the push may use, and the share of the last push that is let go. 0 radians is no spring.
    """
    if radians == 0.0:
        return 0.0, 1.0, 0.0
    firmness = radians * (2.0 * damping + radians)
    rate = radians / (h * (2.0 * damping + radians))
    return rate, firmness / (1.0 + firmness), 1.0 / (1.0 + firmness)


def read_velocity(crowd: Crowd, body: BodyState) -> None:
    at = BODY_DOUBLES * body.slot
    body.ux, body.uy = crowd.motion[at + BODY_VX], crowd.motion[at + BODY_VY]
    body.uw = crowd.motion[at + BODY_SPIN]


def write_velocity(crowd: Crowd, body: BodyState) -> None:
    at = BODY_DOUBLES * body.slot
    crowd.motion[at + BODY_VX], crowd.motion[at + BODY_VY] = body.ux, body.uy
    crowd.motion[at + BODY_SPIN] = body.uw


def read_pose(crowd: Crowd, body: BodyState) -> None:
    """Puts where the substeps have taken it so far into its s fields."""
    at = BODY_DOUBLES * body.slot
    body.sx, body.sy = body.x + crowd.motion[at + BODY_DX], body.y + crowd.motion[at + BODY_DY]
    if body.turns:
        set_sampled_angle(body, body.angle + crowd.motion[at + BODY_TURN] * DEGREES_PER_RADIAN)

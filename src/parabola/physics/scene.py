"""Everything that the engine knows about a world, and the room it works in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Final

from .agenda import Agenda
from .buffers import doubles, more_doubles
from .gas import Gas
from .grid import Grid
from .mover import OPEN_BORDER, Link, Mover, measure_reach
from .native import Doubles
from .rows import Solver
from .shapes import Gap, touch_point
from .tolerances import STEP_ERROR

ACCURATE: Final = 0
EULER: Final = 1
SEMI_IMPLICIT: Final = 2
VERLET: Final = 3
INTEGRATORS: Final = ("accurate", "euler", "semi-implicit", "verlet")

# Time, point, normal, speed, and the centre of a.
HIT_DOUBLES: Final = 8


@dataclass(slots=True, eq=False)
class HitLog:
    """One tick's hits as plain numbers, so that a hit that nobody reads costs no object."""

    numbers: Doubles = field(default_factory=lambda: doubles(HIT_DOUBLES))
    pairs: list[Mover] = field(default_factory=list)

    def record(self, time: float, a: Mover, b: Mover, gap: Gap) -> None:
        x, y = touch_point(a, b, gap)
        self.write(time, a, b, x, y, gap.nx, gap.ny, max(0.0 - gap.opening, 0.0), a.sx, a.sy)

    def write(
        self, time: float, a: Mover, b: Mover, x: float, y: float, nx: float, ny: float,
        speed: float, a_x: float, a_y: float,
    ) -> None:  # fmt: skip
        at = HIT_DOUBLES * (len(self.pairs) // 2)
        if at + HIT_DOUBLES > len(self.numbers):
            self.numbers = more_doubles(self.numbers, at + HIT_DOUBLES)
        self.numbers[at], self.numbers[at + 1], self.numbers[at + 2] = time, x, y
        self.numbers[at + 3], self.numbers[at + 4], self.numbers[at + 5] = nx, ny, speed
        self.numbers[at + 6], self.numbers[at + 7] = a_x, a_y
        self.pairs.append(a)
        self.pairs.append(b)


@dataclass(slots=True, eq=False)
class Scene:
    dt: float
    earth: Mover  # what brakes and speed limits push against
    gap: Gap
    agenda: Agenda
    spare_agenda: Agenda

    # The state, which snapshot.py lists.
    width: float = 0.0
    height: float = 0.0
    gravity_x: float = 0.0
    gravity_y: float = 0.0
    wind_x: float = 0.0
    wind_y: float = 0.0
    big_g: float = 0.0
    border: int = OPEN_BORDER
    integrator: int = ACCURATE
    ticks: int = 0
    next_id: int = 1
    movers: list[Mover] = field(default_factory=list)
    active: list[Mover] = field(default_factory=list)  # all but the parked
    planets: list[Mover] = field(default_factory=list)
    connectors: list[Link] = field(default_factory=list)
    walkers: list[Any] = field(default_factory=list)
    flocks: list[Any] = field(default_factory=list)
    fields: list[Any] = field(default_factory=list)
    hits: HitLog = field(default_factory=HitLog)
    disturbed: bool = False  # a law of the world changed, which wakes everything
    unparked: bool = False
    bereaved: bool = False  # the lists hold dead movers
    layout: Any = None  # a token that changes with the set of parked movers

    # Fixed things that have kept still are parked: they sit in a grid that is seldom rebuilt.
    parked_grid: Grid = field(default_factory=Grid)
    gridded_layout: Any = None
    parked_sensors: bool = False
    edges: list[Mover] = field(default_factory=list)
    grid: Grid = field(default_factory=Grid)
    # For shy movers, which all ignore each other: only the rest search it.
    shy_grid: Grid = field(default_factory=Grid)
    gas: Gas = field(default_factory=Gas)

    # Facts about the present span.
    start: float = 0.0
    span: float = 0.0
    drifting: list[Mover] = field(default_factory=list)  # fixed, and not parked
    fixed_speed: float = 0.0  # of the fastest of those
    free_planets: bool = False
    steady: bool = True  # forces do not change with time, so bodies may sleep
    meddled: bool = False  # a user changed some body
    wraps: bool = False
    wrap_reach: float = 0.0
    sensors: bool = False  # some things meet without force, so even a crowd needs sweeping
    work: int = 0
    work_limit: int = 0
    impact_limit: int = 0
    overlaps: list[Link] = field(default_factory=list)
    tick_bound: bool = False  # something happened whose result depends on the span's length
    solo: bool = False  # a swarm member is flying alone, and may change nothing else
    looking_ahead: bool = False
    stepping: bool = False
    step_error: float = STEP_ERROR

    # Room to work in.
    visit: int = 0
    members: list[Mover] = field(default_factory=list)
    bonds: list[Link] = field(default_factory=list)
    solver: Solver = field(default_factory=Solver)
    near: list[Mover] = field(default_factory=list)
    near_offsets: Doubles = field(default_factory=lambda: doubles(2))
    chart: Doubles = field(default_factory=lambda: doubles(32))
    stages: Doubles = field(default_factory=lambda: doubles(32))
    tableau: Doubles = field(default_factory=lambda: doubles(1))
    crowd: Any = None


def anchor(x: float, y: float) -> Mover:
    """A fixed point that is no body."""
    m = Mover(0)
    m.x = m.sx = m.span_x = x
    m.y = m.sy = m.span_y = y
    m.fixed = m.parked = True
    m.touched = False
    measure_reach(m)
    return m


def new_scene(dt: float) -> Scene:
    earth = anchor(0.0, 0.0)
    scene = Scene(dt, earth, Gap(dt), Agenda(earth, earth), Agenda(earth, earth))
    # Left, bottom, right, top. Each faces along its own +y.
    for cosine, sine in ((0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)):
        edge = anchor(0.0, 0.0)
        edge.edge, edge.cosine, edge.sine = True, cosine, sine
        edge.id = -1 - len(scene.edges)
        scene.edges.append(edge)
    return scene


def resize(scene: Scene, width: float, height: float) -> None:
    scene.width = scene.edges[2].x = scene.edges[2].span_x = width
    for edge in scene.edges:
        # Only as a scale for the tolerances: a border has no ends.
        edge.half_width = width + height
    scene.height = scene.edges[3].y = scene.edges[3].span_y = height


def bury(scene: Scene) -> None:
    """Takes the dead out of the lists."""
    if scene.bereaved:
        scene.bereaved = False
        scene.movers = _living(scene.movers)
        scene.active = _living(scene.active)
        scene.planets = _living(scene.planets)
        scene.connectors = [link for link in scene.connectors if link.alive]
        scene.walkers = [walker for walker in scene.walkers if walker.body.alive]


def _living(movers: list[Mover]) -> list[Mover]:
    living = []
    for m in movers:
        if m.alive:
            living.append(m)
    return living

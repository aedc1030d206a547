"""The engine's record of one body, and of what joins two of them."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf, sqrt
from typing import Any, Final

from .native import Small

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
LOOSE: Final = 1  # over its limits: exact against fixed things, careless of its crowd
PASSIVE: Final = 2  # its path is settled; an impact changes only its final velocity

# Kinds of link. The first three are rigid.
CONTACT: Final = 0
ROD: Final = 1
WELD: Final = 2
SPRING: Final = 3
INSIDE: Final = 4  # one is passing through the other, and that has been reported
UNSWEPT: Final = 5  # the pair is left alone until the span ends


@dataclass(slots=True, eq=False)
class Mover:
    """A rectangle with rounded corners: a ball has no sides, a box no radius, a wall no height.

    Its path from t0 to t1, in seconds from the start of the span, is the polynomial
    x + vx*t + x2*t^2 + ... + x5*t^5 in the time since t0. snapshot.py lists the fields that
    outlast a tick.
    """

    id: int

    # The fields that every span reads come first, to share cache lines.
    fixed: bool = False
    alive: bool = True
    asleep: bool = False
    curved: bool = False
    planned: bool = False
    edge: bool = False
    one_way: bool = False
    ledge: bool = False
    tangible: bool = True
    stuck: bool = False
    held: bool = False
    walks: bool = False
    touched: bool = True
    parked: bool = False
    crowded: bool = False
    shy: bool = False
    mode: Small = EXACT
    impact: Small = BOUNCE
    border: Small = OPEN_BORDER
    brake: Small = OFF
    limit: Small = OFF
    jammed: Small = 0
    impacts: Small = 0
    instant_impacts: Small = 0
    steps: Small = 0
    cuts: Small = 0
    slot: Small = 0  # in the crowd
    entry: Small = 0  # in the grid
    ticket: Small = 0  # for the gas
    calm: Small = 0
    stamp: int = 0  # changes with the path, which cancels the events found for it
    visit: int = 0
    links: list[Link] = field(default_factory=list)
    tag: Any = None
    ignores: tuple[str, ...] = ()
    owner: Any = None
    swarm: Any = None
    track: Any = None
    shuttle: Any = None

    x: float = 0.0
    y: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    x2: float = 0.0
    y2: float = 0.0
    t0: float = 0.0
    t1: float = inf
    end_vx: float = 0.0
    end_vy: float = 0.0
    jerk: float = 0.0  # a bound on how fast the acceleration changes
    pull: float = 0.0  # the size of the accelerations at play, which scales tolerances
    radius: float = 0.0
    half_width: float = 0.0
    half_height: float = 0.0
    girth: float = 0.0
    reach_x: float = 0.0
    reach_y: float = 0.0
    inverse_mass: float = 1.0
    force_x: float = 0.0
    force_y: float = 0.0
    gravity_scale: float = 1.0
    drag: float = 0.0
    air_drag: float = 0.0
    expires: float = inf
    angle: float = 0.0
    spin: float = 0.0
    previous_x: float = 0.0
    previous_y: float = 0.0
    previous_angle: float = 0.0
    # The state at the moment last sampled, or at a stage of the integrator.
    sx: float = 0.0
    sy: float = 0.0
    svx: float = 0.0
    svy: float = 0.0
    sax: float = 0.0
    say: float = 0.0
    bounce: float = 0.0
    friction: float = 0.0

    mass: float = 1.0
    # Where the last span left it, which is how far its stuck swarm members have been carried.
    span_x: float = 0.0
    span_y: float = 0.0
    x3: float = 0.0
    y3: float = 0.0
    x4: float = 0.0
    y4: float = 0.0
    x5: float = 0.0
    y5: float = 0.0
    cosine: float = 1.0
    sine: float = 0.0
    step: float = inf
    jumps: int = 0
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
    look: Any = None
    # A ledge's place on its path, and the velocity that it last gave its riders.
    pace: float = 0.0
    leg: int = 0  # for a swarm member, its place in the arrays
    leg_left: float = 0.0
    carry_x: float = 0.0
    carry_y: float = 0.0
    # A walker's speed along the ground, and its way up.
    drive: float = 0.0
    up_x: float = 0.0
    up_y: float = 0.0
    # The direction that the brake opposes, and the axes at their speed limit, for this path.
    slide_x: float = 0.0
    slide_y: float = 0.0
    capped_x: bool = False
    capped_y: bool = False
    # What the solver is working on: an acceleration or a velocity.
    ux: float = 0.0
    uy: float = 0.0
    # The settings as last saved, until one changes.
    saved: Any = None


@dataclass(slots=True, eq=False)
class Link:
    """A lasting relation of two movers. It is listed by `a`, and by `b` unless that is fixed."""

    kind: int
    a: Mover
    b: Mover
    # From b's position to the image of it that a meets across a wrapped border. A weld's offset.
    offset_x: float = 0.0
    offset_y: float = 0.0
    # The unit normal, from b towards a.
    nx: float = 0.0
    ny: float = 1.0
    # The forces on a, along the normal and along the normal turned clockwise.
    normal_force: float = 0.0
    friction_force: float = 0.0
    length: float = 0.0
    stiffness: float = 0.0
    damping: float = 0.0
    alive: bool = True
    color: Any = None
    owner: Any = None
    # For the present path: a curved contact swings about b's position plus this point.
    arc: bool = False
    arc_x: float = 0.0
    arc_y: float = 0.0
    slip: float = 0.0
    visit: int = 0


def norm(x: float, y: float) -> float:
    return sqrt(x * x + y * y)


def measure_reach(m: Mover) -> None:
    """Works out what follows from the shape, the angle and the mass."""
    c, s = abs(m.cosine), abs(m.sine)
    m.reach_x = m.radius + c * m.half_width + s * m.half_height
    m.reach_y = m.radius + s * m.half_width + c * m.half_height
    m.girth = m.radius + min(m.half_width, m.half_height)
    m.inverse_mass = 0.0 if m.fixed else 1.0 / m.mass


def is_round(m: Mover) -> bool:
    return m.half_width == 0.0 and m.half_height == 0.0


def is_moving(m: Mover) -> bool:
    return m.vx != 0.0 or m.vy != 0.0


def impact_of(m: Mover) -> int:
    return BOUNCE if m.stuck else m.impact


def sample(m: Mover, time: float) -> None:
    """Puts the position, velocity and acceleration at this time into the s fields."""
    t = time - m.t0
    if not m.curved:
        m.sx = m.x + t * (m.vx + t * m.x2)
        m.sy = m.y + t * (m.vy + t * m.y2)
        m.sax = 2.0 * m.x2
        m.say = 2.0 * m.y2
        m.svx = m.vx + t * m.sax
        m.svy = m.vy + t * m.say
        return
    # A swarm may ask where a free planet will be. Far past its end the polynomial runs wild.
    beyond = max(t - 8.0 * (m.t1 - m.t0), 0.0)
    t -= beyond
    x2, x3, x4, x5, y2, y3, y4, y5 = m.x2, m.x3, m.x4, m.x5, m.y2, m.y3, m.y4, m.y5
    m.svx = m.vx + t * (2.0 * x2 + t * (3.0 * x3 + t * (4.0 * x4 + t * 5.0 * x5)))
    m.svy = m.vy + t * (2.0 * y2 + t * (3.0 * y3 + t * (4.0 * y4 + t * 5.0 * y5)))
    m.sx = m.x + t * (m.vx + t * (x2 + t * (x3 + t * (x4 + t * x5)))) + beyond * m.svx
    m.sy = m.y + t * (m.vy + t * (y2 + t * (y3 + t * (y4 + t * y5)))) + beyond * m.svy
    m.sax = 2.0 * x2 + t * (6.0 * x3 + t * (12.0 * x4 + t * 20.0 * x5))
    m.say = 2.0 * y2 + t * (6.0 * y3 + t * (12.0 * y4 + t * 20.0 * y5))


def move_to(m: Mover, time: float) -> None:
    """Follows the path to this time. It then needs a new one."""
    if time != m.t0:
        sample(m, time)
        m.x, m.y = m.sx, m.sy
        if time == m.t1:
            m.vx, m.vy = m.end_vx, m.end_vy
        else:
            m.vx, m.vy = m.svx, m.svy
        m.t0 = time


def set_parabola(m: Mover, ax: float, ay: float, end: float) -> None:
    m.x2, m.y2 = 0.5 * ax, 0.5 * ay
    m.curved = False
    m.jerk = 0.0
    m.t1 = end
    m.end_vx = m.vx + (end - m.t0) * ax
    m.end_vy = m.vy + (end - m.t0) * ay


def set_quintic(
    m: Mover,
    end: float,
    h: float,
    start_ax: float,
    start_ay: float,
    bend_x: float,
    bend_y: float,
    gain_x: float,
    gain_y: float,
    end_ax: float,
    end_ay: float,
) -> None:
    """Fits the path to both ends of a step of length h.

    The step adds h*v + h*h*bend to the position and h*gain to the velocity.
    """
    per = 1.0 / h
    m.x2, m.y2 = 0.5 * start_ax, 0.5 * start_ay
    p, v, a = bend_x - m.x2, gain_x - start_ax, end_ax - start_ax
    x3, x4, x5 = 10.0 * p - 4.0 * v + 0.5 * a, 7.0 * v - 15.0 * p - a, 6.0 * p - 3.0 * v + 0.5 * a
    p, v, a = bend_y - m.y2, gain_y - start_ay, end_ay - start_ay
    y3, y4, y5 = 10.0 * p - 4.0 * v + 0.5 * a, 7.0 * v - 15.0 * p - a, 6.0 * p - 3.0 * v + 0.5 * a
    m.x3, m.x4, m.x5 = x3 * per, x4 * per * per, x5 * per * per * per
    m.y3, m.y4, m.y5 = y3 * per, y4 * per * per, y5 * per * per * per
    m.jerk = per * (
        6.0 * (abs(x3) + abs(y3)) + 24.0 * (abs(x4) + abs(y4)) + 60.0 * (abs(x5) + abs(y5))
    )
    m.curved = True
    m.t1 = end
    m.end_vx, m.end_vy = m.vx + h * gain_x, m.vy + h * gain_y


def set_passive(m: Mover, vx: float, vy: float, end: float) -> None:
    """Sends it straight on at this velocity, keeping its own for the end of the span."""
    own_vx, own_vy = m.vx, m.vy
    m.vx, m.vy = vx, vy
    set_parabola(m, 0.0, 0.0, end)
    m.end_vx, m.end_vy = own_vx, own_vy
    m.mode = PASSIVE
    m.planned = True


def join(kind: int, a: Mover, b: Mover, offset_x: float, offset_y: float) -> Link:
    link = Link(kind, a, b)
    link.offset_x, link.offset_y = offset_x, offset_y
    a.links.append(link)
    # A body at the end of a rod or a spring may be freed later.
    if not b.fixed or kind in (ROD, SPRING):
        b.links.append(link)
    return link


def unlink(link: Link) -> None:
    link.alive = False
    _forget(link.a.links, link)
    _forget(link.b.links, link)
    if link.kind == WELD:
        link.a.stuck = link.b.stuck = False


def _forget(links: list[Link], link: Link) -> None:
    for index in range(len(links)):
        if links[index] is link:
            del links[index]
            return


def partner(link: Link, m: Mover) -> Mover:
    return link.b if link.a is m else link.a


def link_between(a: Mover, b: Mover, offset_x: float, offset_y: float) -> Link | None:
    """The link, if any, that stands in for sweeping this pair."""
    for link in a.links:
        if link.kind in (ROD, SPRING):
            continue
        way = 1.0 if link.b is b else -1.0 if link.a is b else 0.0
        if way != 0.0 and (
            link.kind != CONTACT
            or (link.offset_x == way * offset_x and link.offset_y == way * offset_y)
        ):
            return link
    return None


def wake(m: Mover) -> None:
    """Wakes it and everything that leans on it."""
    if not m.asleep:
        return
    m.asleep = False
    waking: list[Mover] = [m]
    for one in waking:
        one.calm = 0
        for link in one.links:
            other = partner(link, one)
            if other.asleep:
                other.asleep = False
                waking.append(other)

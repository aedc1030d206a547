"""Who is in the crowd, and the rows that tie it together."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf
from typing import Final

from .buffers import doubles, ints, more_doubles, more_ints
from .easing import is_barrier
from .forces import free_acceleration
from .groups import begin_group, gather
from .mover import (
    BOUNCE,
    CONTACT,
    PASSIVE,
    SPRING,
    WELD,
    Link,
    Mover,
    impact_of,
    is_moving,
    is_round,
    link_between,
    norm,
    sample,
)
from .native import Doubles, Ints
from .neighbours import find_near, padding, reset_grids
from .relaxation import (
    ROW_DOUBLES,
    ROW_GIVE,
    ROW_GRIP,
    ROW_HIGH,
    ROW_LOW,
    ROW_MASS,
    ROW_NX,
    ROW_NY,
    ROW_TARGET,
)
from .scene import Scene
from .shapes import SOLID, bounce_between, friction_between, meeting
from .support import holds_up
from .tolerances import (
    CALM_MOVE,
    CALM_SPANS,
    CROWD_FLOOR_RUB,
    CROWD_RUB,
    EXACT_CONTACTS,
    EXACT_JOINTS,
    STEEPEST_GROUND,
    SURE_GRIP,
)

# What is remembered about a row, beside the numbers that the solver needs.
NOTE_KIND: Final = 0  # a kind of link, or RUBBING
NOTE_GAP: Final = 1
NOTE_OPENING: Final = 2  # before this span's forces
NOTE_CARRIED: Final = 3  # the speed along the row of its fixed end
NOTE_OFFSET_X: Final = 4
NOTE_OFFSET_Y: Final = 5
NOTE_GIRTH: Final = 6
NOTE_BLOW: Final = 7  # the closing speed above which it is a blow, not a lean
NOTE_DOUBLES: Final = 8
RUBBING: Final = -1
# Islands are traced afresh only this often.
REVIEW_TICKS: Final = 6


@dataclass(slots=True, eq=False)
class Crowd:
    """Bodies have slots from 1; slot 0 stands for everything fixed."""

    bodies: list[Mover] = field(default_factory=list)
    pairs: list[Mover] = field(default_factory=list)
    row_links: list[Link | None] = field(default_factory=list)
    rows: Doubles = field(default_factory=lambda: doubles(ROW_DOUBLES))
    notes: Doubles = field(default_factory=lambda: doubles(NOTE_DOUBLES))
    pushes: Doubles = field(default_factory=lambda: doubles(1))
    ends: Ints = field(default_factory=lambda: ints(2))
    order: Ints = field(default_factory=lambda: ints(1))
    firm_rows: int = 0  # how many at the front of the order are not friction
    shoves: Doubles = field(default_factory=lambda: doubles(1))
    memory: Doubles = field(default_factory=lambda: doubles(1))
    velocities: Doubles = field(default_factory=lambda: doubles(2))
    moves: Doubles = field(default_factory=lambda: doubles(2))
    weights: Doubles = field(default_factory=lambda: doubles(1))


def choose_crowd(scene: Scene, crowd: Crowd) -> None:
    """Enrols the islands that are too much for the exact solver, and puts calm ones to sleep."""
    crowd.bodies.clear()
    if scene.ticks % REVIEW_TICKS and not scene.meddled:
        for m in scene.active:
            if m.crowded and not m.asleep:
                _enrol(scene, crowd, m)
    begin_group(scene)
    for first in scene.active:
        if first.fixed or first.asleep or first.slot or first.visit == scene.visit:
            continue
        if len(first.links) == 0 and not first.jammed:
            first.crowded = False
            continue
        scene.members.clear()
        scene.bonds.clear()
        gather(scene, first)
        contacts = joints = 0
        jammed = False
        calm = scene.steady
        based = False
        for link in scene.bonds:
            if link.b.fixed or link.a.fixed:
                based = True
                calm = calm and not is_moving(link.b if link.b.fixed else link.a)
            elif link.kind == CONTACT:
                contacts += 1
            elif link.kind != SPRING:
                joints += 1
        for m in scene.members:
            jammed = jammed or m.jammed > 0 or m.slot > 0
            calm = calm and m.crowded and m.calm >= CALM_SPANS
        for m in scene.members:
            m.crowded = m.asleep = calm and based
            if m.asleep:
                m.vx = m.vy = m.end_vx = m.end_vy = 0.0
                m.jammed = 0
                m.mode = PASSIVE
            elif jammed or contacts > EXACT_CONTACTS or joints > EXACT_JOINTS:
                _enrol(scene, crowd, m)


def _enrol(scene: Scene, crowd: Crowd, m: Mover) -> None:
    if m.slot == 0:
        crowd.bodies.append(m)
        m.slot = len(crowd.bodies)
    m.crowded = True
    m.asleep = False


def _sweep_box(scene: Scene, m: Mover) -> tuple[float, float, float, float]:
    margin = _margin(scene, m) + padding(m)
    dx, dy = m.vx * scene.span, m.vy * scene.span
    return (
        m.x - m.reach_x - margin + min(dx, 0.0),
        m.y - m.reach_y - margin + min(dy, 0.0),
        m.x + m.reach_x + margin + max(dx, 0.0),
        m.y + m.reach_y + margin + max(dy, 0.0),
    )


def _margin(scene: Scene, m: Mover) -> float:
    return 0.0 if m.fixed else 0.05 * m.girth + m.pull * scene.span * scene.span


def find_rows(scene: Scene, crowd: Crowd) -> None:
    """Makes a row for each joint and each near pair. Slow neighbours join the crowd."""
    crowd.pairs.clear()
    crowd.row_links.clear()
    for planet in scene.planets:
        sample(planet, 0.0)
    reset_grids(scene, scene.active, False)
    for m in scene.active:
        if not m.fixed:
            sample(m, 0.0)
            m.slide_x = m.slide_y = 0.0
            free_acceleration(scene, m)
            m.ux, m.uy = m.sax, m.say
        if m.tangible:
            left, bottom, right, top = _sweep_box(scene, m)
            scene.grid.insert(m, left, bottom, right, top)
    for m in crowd.bodies:
        left, bottom, right, top = _sweep_box(scene, m)
        for index in range(find_near(scene, m, scene.grid, left, bottom, right, top)):
            other = scene.near[index]
            if other.slot < m.slot:
                dx, dy = scene.near_offsets[2 * index], scene.near_offsets[2 * index + 1]
                _consider(scene, crowd, m, other, dx, dy)
    for link in scene.connectors:
        if link.a.slot or link.b.slot:
            _add_joint(scene, crowd, link)
    for m in crowd.bodies:
        if m.stuck:
            for link in m.links:
                if link.kind == WELD and (link.a is m or not link.a.stuck):
                    _add_joint(scene, crowd, link)


def _consider(scene: Scene, crowd: Crowd, a: Mover, b: Mover, dx: float, dy: float) -> None:
    gap = scene.gap
    if is_round(a) and is_round(b) and not b.edge:
        # The common case, without the general one's fuss.
        x, y = a.x - b.x - dx, a.y - b.y - dy
        apart = norm(x, y)
        if meeting(a, b) != SOLID:
            return
        gap.nx, gap.ny = (x / apart, y / apart) if apart > 0.0 else (0.0, 1.0)
        gap.distance = apart - a.radius - b.radius
        gap.opening = gap.nx * (a.vx - b.vx) + gap.ny * (a.vy - b.vy)
    elif not is_barrier(scene, a, b, dx, dy):
        return
    margin = _margin(scene, a) + _margin(scene, b)
    approach = max(-gap.opening, 0.0) * scene.span
    girth = a.girth if b.fixed else min(a.girth, b.girth)
    if not b.fixed and b.slot == 0:
        slow = approach < girth and bounce_between(a, b) < 1.0 and impact_of(b) == BOUNCE
        if slow and gap.distance < margin + approach:
            # Its own turn will find this pair again.
            begin_group(scene)
            gather(scene, b)
            for m in scene.members:
                _enrol(scene, crowd, m)
        return
    # Either may be stopped short by something else, which brings the other up against it.
    speed = max(abs(a.vx) + abs(a.vy), abs(b.vx) + abs(b.vy))
    if gap.distance > margin + max(approach, min(speed * scene.span, girth)):
        return
    link = link_between(a, b, dx, dy)
    if link is not None and link.kind != CONTACT:
        return
    row = _add_row(crowd, CONTACT, a, b, gap.nx, gap.ny, link)
    crowd.rows[ROW_DOUBLES * row + ROW_LOW] = 0.0
    crowd.rows[ROW_DOUBLES * row + ROW_TARGET] -= max(gap.distance, 0.0) / scene.span
    note = NOTE_DOUBLES * row
    crowd.notes[note + NOTE_GAP], crowd.notes[note + NOTE_GIRTH] = gap.distance, girth
    crowd.notes[note + NOTE_BLOW] = (
        2.0 * max(a.pull, b.pull) * scene.dt + CALM_MOVE * girth / scene.dt
    )
    crowd.notes[note + NOTE_OFFSET_X], crowd.notes[note + NOTE_OFFSET_Y] = dx, dy
    warm = link is not None and abs(link.nx * gap.nx + link.ny * gap.ny) > 0.9
    if warm and link is not None:
        crowd.pushes[row] = link.normal_force * scene.span

    grip, drive = friction_between(a, b), 0.0
    if a.walks and gap.nx * a.up_x + gap.ny * a.up_y > STEEPEST_GROUND:
        grip, drive = SURE_GRIP, a.drive
    elif b.walks and -(gap.nx * b.up_x + gap.ny * b.up_y) > STEEPEST_GROUND:
        grip, drive = SURE_GRIP, b.drive
    elif b.ledge and is_moving(b) and link is not None and holds_up(link, a, -b.sine, b.cosine):
        grip = SURE_GRIP
    if not b.fixed and is_round(a) and is_round(b):
        grip = max(grip, CROWD_RUB)
    elif b.fixed and link is not None and link.normal_force > 3.0 * a.mass * a.pull > 0.0:
        grip = max(grip, CROWD_FLOOR_RUB)
    if grip > 0.0:
        row = _add_row(crowd, RUBBING, a, b, gap.ny, -gap.nx, link)
        crowd.rows[ROW_DOUBLES * row + ROW_GRIP] = grip
        crowd.rows[ROW_DOUBLES * row + ROW_TARGET] += drive
        if warm and link is not None:
            crowd.pushes[row] = link.friction_force * scene.span


def _add_row(
    crowd: Crowd, kind: int, a: Mover, b: Mover, nx: float, ny: float, link: Link | None
) -> int:
    row = len(crowd.row_links)
    crowd.row_links.append(link)
    crowd.pairs.append(a)
    crowd.pairs.append(b)
    if row == len(crowd.pushes):
        crowd.pushes = more_doubles(crowd.pushes, row)
        crowd.rows = more_doubles(crowd.rows, ROW_DOUBLES * row)
        crowd.notes = more_doubles(crowd.notes, NOTE_DOUBLES * row)
        crowd.ends = more_ints(crowd.ends, 2 * row)
    carried = nx * b.vx + ny * b.vy if b.fixed else -(nx * a.vx + ny * a.vy) if a.fixed else 0.0
    at, note = ROW_DOUBLES * row, NOTE_DOUBLES * row
    crowd.rows[at + ROW_NX], crowd.rows[at + ROW_NY] = nx, ny
    crowd.rows[at + ROW_TARGET] = carried
    crowd.rows[at + ROW_MASS] = 1.0 / (a.inverse_mass + b.inverse_mass)
    crowd.rows[at + ROW_LOW], crowd.rows[at + ROW_HIGH] = -inf, inf
    crowd.rows[at + ROW_GRIP] = crowd.rows[at + ROW_GIVE] = 0.0
    crowd.notes[note + NOTE_KIND], crowd.notes[note + NOTE_GAP] = kind, 0.0
    crowd.notes[note + NOTE_OPENING] = nx * (a.vx - b.vx) + ny * (a.vy - b.vy)
    crowd.notes[note + NOTE_CARRIED] = carried
    crowd.ends[2 * row], crowd.ends[2 * row + 1] = a.slot, b.slot
    crowd.pushes[row] = 0.0
    return row


def _add_joint(scene: Scene, crowd: Crowd, link: Link) -> None:
    a, b = link.a, link.b
    dx, dy = a.x - b.x - link.offset_x, a.y - b.y - link.offset_y
    if link.kind == WELD:
        row = _add_row(crowd, WELD, a, b, 1.0, 0.0, None)
        crowd.notes[NOTE_DOUBLES * row + NOTE_GAP] = dx
        row = _add_row(crowd, WELD, a, b, 0.0, 1.0, None)
        crowd.notes[NOTE_DOUBLES * row + NOTE_GAP] = dy
        return
    length = norm(dx, dy)
    nx, ny = (dx / length, dy / length) if length > 0.0 else (0.0, 1.0)
    row = _add_row(crowd, link.kind, a, b, nx, ny, link)
    crowd.notes[NOTE_DOUBLES * row + NOTE_GAP] = length - link.length
    crowd.pushes[row] = link.normal_force * scene.span
    if link.kind == SPRING:
        # Taken implicitly, so that no stiffness can blow it up.
        at = ROW_DOUBLES * row
        firmness = link.damping + scene.span * link.stiffness + 1e-100
        crowd.rows[at + ROW_GIVE] = 1.0 / (scene.span * firmness)
        crowd.rows[at + ROW_TARGET] -= (length - link.length) * link.stiffness / firmness
        weight = a.inverse_mass + b.inverse_mass
        crowd.rows[at + ROW_MASS] = 1.0 / (weight + crowd.rows[at + ROW_GIVE])

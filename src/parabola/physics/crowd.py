"""Moving a pile. It takes one straight step a span: less exact than the rest, and far quicker."""

from __future__ import annotations

from math import inf
from typing import Final

from .buffers import doubles, ints
from .crowd_rows import (
    NOTE_BLOW,
    NOTE_CARRIED,
    NOTE_DOUBLES,
    NOTE_GAP,
    NOTE_GIRTH,
    NOTE_KIND,
    NOTE_OFFSET_X,
    NOTE_OFFSET_Y,
    NOTE_OPENING,
    RUBBING,
    Crowd,
    choose_crowd,
    find_rows,
)
from .easing import confine
from .governors import limit_speed, sign
from .mover import (
    CONTACT,
    OFF,
    OVERALL,
    PER_AXIS,
    SPRING,
    Link,
    Mover,
    join,
    norm,
    sample,
    set_passive,
    unlink,
)
from .native import Doubles, start_of
from .relaxation import (
    ROW_DOUBLES,
    ROW_GRIP,
    ROW_HIGH,
    ROW_LOW,
    ROW_MASS,
    ROW_NX,
    ROW_NY,
    ROW_TARGET,
    apply_pushes,
    relax,
)
from .scene import Scene
from .shapes import bounce_between
from .tolerances import CALM_MOVE, CALM_SPANS, CROWD_SLOP, EASING_RATE

VELOCITY_ROUNDS: Final = 18
POSITION_ROUNDS: Final = 12
# Rows that follow each other share a body, so the solver takes them this far apart.
ROW_STRIDE: Final = 7


def move_crowd(scene: Scene) -> None:
    if scene.crowd is None:
        scene.crowd = Crowd()
    crowd: Crowd = scene.crowd
    choose_crowd(scene, crowd)
    if len(crowd.bodies) == 0:
        return
    scene.tick_bound = True
    find_rows(scene, crowd)
    _make_room(crowd)
    _solve_velocities(scene, crowd)
    _keep_links(scene, crowd)
    _solve_positions(scene, crowd)
    _rebound(scene, crowd)
    for m in crowd.bodies:
        at = 2 * m.slot
        dx, dy = confine(scene, m, crowd.moves[at], crowd.moves[at + 1], scene.span)
        m.vx, m.vy = crowd.velocities[at], crowd.velocities[at + 1]
        speed = max(abs(m.vx) + abs(m.vy), (abs(dx) + abs(dy)) / scene.span)
        calm = speed <= min(CALM_MOVE * m.girth / scene.dt, 0.5 * m.pull * scene.dt)
        m.calm = min(m.calm + 1, CALM_SPANS) if calm and not m.held else 0
        set_passive(m, dx / scene.span, dy / scene.span, scene.span)


def _make_room(crowd: Crowd) -> None:
    count, bodies = len(crowd.row_links), len(crowd.bodies) + 1
    if len(crowd.weights) < bodies:
        crowd.weights = doubles(2 * bodies)
        crowd.velocities, crowd.moves = doubles(4 * bodies), doubles(4 * bodies)
    if len(crowd.order) < count:
        crowd.order, crowd.shoves = ints(2 * count), doubles(2 * count)
    if len(crowd.memory) < 2 * count + 4 * bodies:
        crowd.memory = doubles(4 * count + 8 * bodies)
    place = 0
    for first in range(ROW_STRIDE):
        for row in range(first, count, ROW_STRIDE):
            if crowd.rows[ROW_DOUBLES * row + ROW_GRIP] == 0.0:
                crowd.order[place] = row
                place += 1
    crowd.firm_rows = place
    for first in range(ROW_STRIDE):
        for row in range(first, count, ROW_STRIDE):
            if crowd.rows[ROW_DOUBLES * row + ROW_GRIP] > 0.0:
                crowd.order[place] = row
                place += 1


def _solve_velocities(scene: Scene, crowd: Crowd) -> None:
    count = len(crowd.row_links)
    for attempt in range(2):
        weight, most = _apply_free_forces(scene, crowd)
        apply_pushes(
            start_of(crowd.rows),
            start_of(crowd.ends),
            start_of(crowd.pushes),
            count,
            start_of(crowd.velocities),
            start_of(crowd.weights),
        )
        rounds = _rounds(VELOCITY_ROUNDS, count)
        # Single rounds carry no haste, so they are slow but safe.
        for _ in range(rounds if attempt else 1):
            _relax_crowd(crowd, False, 1 if attempt else rounds, 1e-12 * weight)
        energy = 0.0
        for slot in range(1, len(crowd.bodies) + 1):
            vx, vy = crowd.velocities[2 * slot], crowd.velocities[2 * slot + 1]
            energy += (vx * vx + vy * vy) / crowd.weights[slot]
        if energy <= most or attempt:
            return
        # Rows at odds with each other have made the pushes run away: start again from none.
        for row in range(count):
            crowd.pushes[row] = 0.0


def _apply_free_forces(scene: Scene, crowd: Crowd) -> tuple[float, float]:
    """Twice the energy that this span's forces give from rest, and more than is credible."""
    h = scene.span
    weight = most = 0.0
    for m in crowd.bodies:
        # Dividing by the drag keeps a strong one from reversing the motion.
        drag = m.drag + m.air_drag * norm(m.vx - scene.wind_x, m.vy - scene.wind_y)
        own_vx, own_vy = m.vx, m.vy
        m.vx += m.ux * h / (1.0 + h * drag)
        m.vy += m.uy * h / (1.0 + h * drag)
        _govern(m, h)
        crowd.velocities[2 * m.slot], crowd.velocities[2 * m.slot + 1] = m.vx, m.vy
        crowd.weights[m.slot] = m.inverse_mass
        driven = 3.0 * (scene.fixed_speed + m.pull * h + (abs(m.drive) if m.walks else 0.0))
        most += m.mass * (1.5 * (m.vx * m.vx + m.vy * m.vy) + driven * driven)
        weight += m.mass * m.pull * m.pull * h * h
        m.vx, m.vy = own_vx, own_vy
    return weight, most


def _relax_crowd(crowd: Crowd, positions: bool, rounds: int, enough: float) -> None:
    count = len(crowd.row_links)
    pushes: Doubles = crowd.shoves if positions else crowd.pushes
    changes: Doubles = crowd.moves if positions else crowd.velocities
    relax(
        start_of(crowd.rows),
        start_of(crowd.ends),
        start_of(crowd.order),
        crowd.firm_rows if positions else count,
        start_of(pushes),
        count,
        start_of(changes),
        start_of(crowd.weights),
        len(crowd.bodies) + 1,
        start_of(crowd.memory),
        rounds,
        enough,
    )


def _rounds(fewest: int, count: int) -> int:
    """A small crowd can afford more."""
    return max(fewest, min(4 * fewest, 400 * fewest // (count + 1)))


def _govern(m: Mover, h: float) -> None:
    if m.brake == PER_AXIS:
        m.vx = sign(m.vx) * max(abs(m.vx) - m.brake_x * h, 0.0)
        m.vy = sign(m.vy) * max(abs(m.vy) - m.brake_y * h, 0.0)
    elif m.brake == OVERALL:
        kept = max(1.0 - m.brake_x * h / max(norm(m.vx, m.vy), 1e-100), 0.0)
        m.vx, m.vy = kept * m.vx, kept * m.vy
    if m.limit != OFF:
        limit_speed(m)


def _opening(crowd: Crowd, row: int) -> float:
    a, b = 2 * crowd.ends[2 * row], 2 * crowd.ends[2 * row + 1]
    return (
        crowd.rows[ROW_DOUBLES * row + ROW_NX] * (crowd.velocities[a] - crowd.velocities[b])
        + crowd.rows[ROW_DOUBLES * row + ROW_NY]
        * (crowd.velocities[a + 1] - crowd.velocities[b + 1])
        - crowd.notes[NOTE_DOUBLES * row + NOTE_CARRIED]
    )


def _keep_links(scene: Scene, crowd: Crowd) -> None:
    """Remembers the loaded contacts for the next span, and reports the new ones as hits."""
    scene.visit += 1
    link: Link | None = None
    for row in range(len(crowd.row_links)):
        note = NOTE_DOUBLES * row
        kind, force = crowd.notes[note + NOTE_KIND], crowd.pushes[row] / scene.span
        if kind == RUBBING:
            if link is not None:
                link.friction_force = force
            continue
        link = crowd.row_links[row]
        a = crowd.pairs[2 * row]
        b = crowd.pairs[2 * row + 1]
        nx, ny = crowd.rows[ROW_DOUBLES * row + ROW_NX], crowd.rows[ROW_DOUBLES * row + ROW_NY]
        if kind == CONTACT:
            if force <= 0.0 and (link is None or crowd.notes[note + NOTE_GAP] > 0.0):
                link = None
                continue
            if link is None:
                offset_x, offset_y = (
                    crowd.notes[note + NOTE_OFFSET_X],
                    crowd.notes[note + NOTE_OFFSET_Y],
                )
                link = join(CONTACT, a, b, offset_x, offset_y)
                _report(scene, crowd, row, a, b)
        if link is not None:
            way = 1.0 if link.a is a else -1.0
            link.nx, link.ny = way * nx, way * ny
            link.normal_force, link.friction_force = force, 0.0
            link.visit = scene.visit
    for m in crowd.bodies:
        for index in range(len(m.links) - 1, -1, -1):
            old = m.links[index]
            if old.kind == CONTACT and old.visit != scene.visit:
                unlink(old)


def _report(scene: Scene, crowd: Crowd, row: int, a: Mover, b: Mover) -> None:
    gap, note = scene.gap, NOTE_DOUBLES * row
    gap.opening = crowd.notes[note + NOTE_OPENING]
    if -gap.opening > crowd.notes[note + NOTE_BLOW]:
        time = min(max(crowd.notes[note + NOTE_GAP], 0.0) / -gap.opening, scene.span)
        gap.nx, gap.ny = (
            crowd.rows[ROW_DOUBLES * row + ROW_NX],
            crowd.rows[ROW_DOUBLES * row + ROW_NY],
        )
        sample(a, time)
        sample(b, time)
        scene.hits.record(scene.start + time, a, b, gap)


def _solve_positions(scene: Scene, crowd: Crowd) -> None:
    """Works out each body's move: its velocity's, plus what takes it out of overlaps."""
    count, h = len(crowd.row_links), scene.span
    needed = False
    scale = 0.0
    for row in range(count):
        at, note = ROW_DOUBLES * row, NOTE_DOUBLES * row
        kind = crowd.notes[note + NOTE_KIND]
        crowd.shoves[row] = 0.0
        if kind in (RUBBING, SPRING):
            crowd.rows[at + ROW_LOW] = crowd.rows[at + ROW_HIGH] = crowd.rows[at + ROW_GRIP] = 0.0
            continue
        lack = -(crowd.notes[note + NOTE_GAP] + h * _opening(crowd, row))
        if kind == CONTACT:
            girth = crowd.notes[note + NOTE_GIRTH]
            slop = CROWD_SLOP * girth if crowd.ends[2 * row + 1] else 0.0
            lack = min(lack - slop, max(EASING_RATE * girth, 0.5 * lack))
            scale += crowd.rows[at + ROW_MASS] * CROWD_SLOP * CROWD_SLOP * girth * girth
        needed = needed or lack > 0.0 or crowd.rows[at + ROW_LOW] == -inf
        crowd.rows[at + ROW_TARGET] = lack
    bodies = len(crowd.bodies) + 1
    for index in range(2 * bodies):
        crowd.moves[index] = 0.0
    if needed:
        _relax_crowd(crowd, True, _rounds(POSITION_ROUNDS, count), 1e-8 * scale)
    for index in range(2 * bodies):
        crowd.moves[index] += h * crowd.velocities[index]


def _rebound(scene: Scene, crowd: Crowd) -> None:
    """Gives real blows their bounce, once the bodies have closed up."""
    for row in range(len(crowd.row_links)):
        at, note = ROW_DOUBLES * row, NOTE_DOUBLES * row
        load, before = crowd.pushes[row], crowd.notes[note + NOTE_OPENING]
        if (
            crowd.notes[note + NOTE_KIND] != CONTACT
            or load <= 0.0
            or -before <= crowd.notes[note + NOTE_BLOW]
        ):
            continue
        bounce = bounce_between(crowd.pairs[2 * row], crowd.pairs[2 * row + 1])
        mass, now = crowd.rows[at + ROW_MASS], _opening(crowd, row)
        # No more than the blow itself stored, or a chain of rebounds could gain energy.
        most = bounce * load - 2.0 * min(now, 0.0) * mass
        push = max(min((-bounce * before - now) * mass, most), 0.0)
        x, y = push * crowd.rows[at + ROW_NX], push * crowd.rows[at + ROW_NY]
        a, b = crowd.ends[2 * row], crowd.ends[2 * row + 1]
        crowd.velocities[2 * a] += x * crowd.weights[a]
        crowd.velocities[2 * a + 1] += y * crowd.weights[a]
        crowd.velocities[2 * b] -= x * crowd.weights[b]
        crowd.velocities[2 * b + 1] -= y * crowd.weights[b]

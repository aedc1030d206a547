"""Working through a span's agenda, and tidying a mover up afterwards."""

from __future__ import annotations

from math import fmod, inf

from .agenda import EXPIRY, GAS_TOUCH, PATH_END
from .flight import replan
from .gas_impacts import meet_in_gas
from .impacts import destroy, finish_unswept, resolve
from .mover import BOUNCE_BORDER, EXACT, STOP_BORDER, UNSWEPT, Mover, move_to
from .neighbours import wraps
from .scene import Scene


def schedule_expiry(scene: Scene, m: Mover, expires: float) -> None:
    left = expires - scene.start
    if left <= scene.span + 1e-6 * scene.dt:
        scene.agenda.add(EXPIRY, min(max(left, 0.0), scene.span), m, m, 0.0, 0.0)


def run_agenda(scene: Scene) -> None:
    agenda = scene.agenda
    while agenda.take():
        if agenda.kind == GAS_TOUCH:
            seat: int = int(agenda.offset_x)
            other: int = int(agenda.offset_y)
            meet_in_gas(scene, seat, other, agenda.time, agenda.event)
        elif agenda.kind == PATH_END:
            replan(scene, agenda.a, agenda.time)
        elif agenda.kind == EXPIRY:
            destroy(scene, agenda.a, agenda.time)
        else:
            resolve(scene, agenda.a, agenda.b, agenda.offset_x, agenda.offset_y, agenda.time)


def clear_path(m: Mover) -> None:
    """Between spans a mover has only its position and velocity."""
    m.t0 = m.x2 = m.y2 = m.jerk = m.pull = 0.0
    m.t1 = inf
    m.curved = m.planned = m.shy = False
    m.mode = EXACT
    m.impacts = m.instant_impacts = m.steps = m.cuts = m.slot = m.entry = m.ticket = 0


def finish_span(scene: Scene, m: Mover) -> None:
    if m.ticket:
        scene.gas.catch_up(m)
    if m.alive:
        move_to(m, scene.span)
    if m.impacts:
        for index in range(len(m.links) - 1, -1, -1):
            link = m.links[index]
            if link.kind == UNSWEPT:
                finish_unswept(link)
    clear_path(m)
    m.touched = False
    if wraps(m):
        _wrap(m, _wrapped(m.x, scene.width), _wrapped(m.y, scene.height), scene)
    elif m.fixed and m.own_border in (BOUNCE_BORDER, STOP_BORDER) and m.shuttle is None:
        bounce = m.bounce if m.own_border == BOUNCE_BORDER else 0.0
        m.x, m.vx = _turn_back(m.x, m.vx, m.reach_x, scene.width - m.reach_x, bounce)
        m.y, m.vy = _turn_back(m.y, m.vy, m.reach_y, scene.height - m.reach_y, bounce)


def _wrapped(coordinate: float, size: float) -> float:
    if 0.0 <= coordinate < size:
        return coordinate
    inside = fmod(coordinate, size)
    return inside + size if inside < 0.0 else inside


def _wrap(m: Mover, x: float, y: float, scene: Scene) -> None:
    if x == m.x and y == m.y:
        return
    # Whole numbers of widths, so that offsets can be compared exactly.
    across: int = int((x - m.x) / scene.width + (0.5 if x > m.x else -0.5))
    up: int = int((y - m.y) / scene.height + (0.5 if y > m.y else -0.5))
    dx, dy = across * scene.width, up * scene.height
    m.x, m.y = x, y
    m.previous_x += dx
    m.previous_y += dy
    m.jumps += 1
    for link in m.links:
        way = 1.0 if link.a is m else -1.0
        link.offset_x += way * dx
        link.offset_y += way * dy


def _turn_back(
    at: float, speed: float, low: float, high: float, bounce: float
) -> tuple[float, float]:
    """A fixed body with a border of its own: nothing pushes it, so no sweep is needed."""
    if at < low and speed < 0.0:
        return low + bounce * (low - at), 0.0 - bounce * speed
    if at > high and speed > 0.0:
        return high + bounce * (high - at), 0.0 - bounce * speed
    return at, speed

"""Brakes and speed limits."""

from __future__ import annotations

from math import inf

from .mover import OFF, OVERALL, PER_AXIS, Mover, norm
from .scene import Scene
from .tolerances import STILL_ACCELERATION, STILL_SPEED


def sign(value: float) -> float:
    return 1.0 if value > 0.0 else -1.0 if value < 0.0 else 0.0


def limit_speed(m: Mover) -> None:
    """Cuts the velocity down to the limit, and notes where it is at it."""
    m.capped_x = m.capped_y = False
    if m.held:
        return
    if m.limit == PER_AXIS:
        m.capped_x = abs(m.vx) >= m.limit_x * (1.0 - STILL_SPEED)
        m.capped_y = abs(m.vy) >= m.limit_y * (1.0 - STILL_SPEED)
        if m.capped_x:
            m.vx = sign(m.vx) * m.limit_x
        if m.capped_y:
            m.vy = sign(m.vy) * m.limit_y
    elif m.limit == OVERALL:
        speed = norm(m.vx, m.vy)
        m.capped_x = speed >= m.limit_x * (1.0 - STILL_SPEED)
        if speed > m.limit_x:
            m.vx, m.vy = m.vx / speed * m.limit_x, m.vy / speed * m.limit_x


def engage_brake(m: Mover, dt: float) -> None:
    """Notes which way the brake is sliding, and stops a body that has all but stopped."""
    if m.brake == PER_AXIS:
        if abs(m.vx) <= STILL_ACCELERATION * m.brake_x * dt:
            m.vx = 0.0
        if abs(m.vy) <= STILL_ACCELERATION * m.brake_y * dt:
            m.vy = 0.0
        m.slide_x, m.slide_y = sign(m.vx), sign(m.vy)
    elif m.brake == OVERALL:
        speed = norm(m.vx, m.vy)
        if speed <= STILL_ACCELERATION * m.brake_x * dt:
            m.vx = m.vy = m.slide_x = m.slide_y = 0.0
        else:
            m.slide_x, m.slide_y = m.vx / speed, m.vy / speed


def add_limit_rows(scene: Scene, m: Mover) -> None:
    if m.limit == OVERALL and m.capped_x and m.limit_x > 0.0:
        _add_limit_row(scene, m, -m.vx / m.limit_x, -m.vy / m.limit_x, m.limit_x)
    elif m.capped_x or m.capped_y:
        if m.capped_x:
            _add_limit_row(scene, m, -1.0 if m.vx > 0.0 else 1.0, 0.0, m.limit_x)
        if m.capped_y or m.limit == OVERALL:
            _add_limit_row(scene, m, 0.0, -1.0 if m.vy > 0.0 else 1.0, m.limit_y)


def _add_limit_row(scene: Scene, m: Mover, nx: float, ny: float, limit: float) -> None:
    scene.solver.add(m, scene.earth, nx, ny, 0.0 if limit > 0.0 else -inf, inf).name = "max_speed"


def add_brake_rows(scene: Scene, m: Mover) -> bool:
    """Lets a brake at rest hold against the acceleration that the body would have without it."""
    rows = len(scene.solver.rows)
    if m.brake == PER_AXIS:
        if m.slide_x == 0.0 and m.brake_x > 0.0:
            _add_brake_row(scene, m, 1.0, 0.0, m.brake_x)
        if m.slide_y == 0.0 and m.brake_y > 0.0:
            _add_brake_row(scene, m, 0.0, 1.0, m.brake_y)
    elif m.brake == OVERALL and m.slide_x == 0.0 and m.slide_y == 0.0:
        size = norm(m.sax, m.say)
        nx, ny = (m.sax / size, m.say / size) if size > 0.0 else (1.0, 0.0)
        if size > m.brake_x:
            m.slide_x, m.slide_y = nx, ny
            return True
        _add_brake_row(scene, m, nx, ny, m.brake_x)
        _add_brake_row(scene, m, ny, -nx, m.brake_x)
    return len(scene.solver.rows) > rows


def _add_brake_row(scene: Scene, m: Mover, nx: float, ny: float, most: float) -> None:
    scene.solver.add(m, scene.earth, nx, ny, -most * m.mass, most * m.mass).name = "brake"


def governors_turn(m: Mover) -> bool:
    """Whether the brake or the limit acts along a velocity that is changing its direction."""
    if m.brake != OVERALL and not (m.limit == OVERALL and m.capped_x):
        return False
    return abs(m.vx * m.say - m.vy * m.sax) > 1e-13 * m.pull * (abs(m.vx) + abs(m.vy))


def governors_hold(m: Mover) -> bool:
    """Whether, in the sampled state, the brake is still sliding and no limit is newly reached."""
    if m.brake == OVERALL and m.svx * m.slide_x + m.svy * m.slide_y < 0.0:
        return False
    if m.brake == PER_AXIS and (m.svx * m.slide_x < 0.0 or m.svy * m.slide_y < 0.0):
        return False
    if m.limit == OFF or m.held:
        return True
    if m.limit == OVERALL:
        return m.capped_x or norm(m.svx, m.svy) <= m.limit_x * (1.0 + 1e-14)
    return (m.capped_x or abs(m.svx) <= m.limit_x) and (m.capped_y or abs(m.svy) <= m.limit_y)

"""Telling the swarm kernel about the forces, the borders and the bodies of this span."""

from __future__ import annotations

from math import inf, sqrt
from typing import Final

from .brief import (
    BRIEF_AX,
    BRIEF_AY,
    BRIEF_BOUNDS,
    BRIEF_ERROR,
    BRIEF_FALL,
    BRIEF_GLIDE,
    BRIEF_GRID,
    BRIEF_HULL,
    BRIEF_KEEP,
    BRIEF_PLANET,
    BRIEF_RADIUS,
    BRIEF_SPAN,
    BRIEF_SWELL,
    MOVING_OBSTACLE,
    OBSTACLE_DOUBLES,
    OBSTACLE_KIND,
    OBSTACLE_SHAPE,
    STILL_OBSTACLE,
    YIELDING_OBSTACLE,
)
from .buffers import doubles, ints
from .flock import Flock
from .forces import uniform_acceleration
from .kernels import cell_along
from .mover import OFF, OPEN_BORDER, VANISH, WRAP_BORDER, Mover, norm
from .neighbours import padding
from .scene import ACCURATE, Scene
from .shapes import STRANGERS, meeting
from .tolerances import SWARM_STEP_ERROR

MOST_OBSTACLE_CELLS: Final = 96


def _drag_factors(drag: float, h: float) -> tuple[float, float, float]:
    """exp(-drag*h), and its first two integrals over h, by series and doubling."""
    doublings = 0
    while drag * h > 0.25:
        h *= 0.5
        doublings += 1
    series = 1.0
    for n in range(14, 2, -1):
        series = 1.0 - series * drag * h / n
    fall = 0.5 * h * h * series
    glide = h - drag * fall
    keep = 1.0 - drag * glide
    for _ in range(doublings):
        fall = 2.0 * fall + glide * glide
        glide += keep * glide
        keep *= keep
    return keep, glide, fall


def write_brief(scene: Scene, flock: Flock) -> None:
    m = flock.pattern
    keep, glide, fall = _drag_factors(m.drag, scene.span)
    ax, ay = uniform_acceleration(scene, m)
    flock.brief[BRIEF_SPAN], flock.brief[BRIEF_KEEP] = scene.span, keep
    flock.brief[BRIEF_GLIDE], flock.brief[BRIEF_FALL] = glide, fall
    flock.brief[BRIEF_AX] = ax + m.drag * scene.wind_x
    flock.brief[BRIEF_AY] = ay + m.drag * scene.wind_y
    flock.brief[BRIEF_SWELL] = 0.0
    if len(scene.planets) == 1 and not scene.free_planets and m.drag * scene.span < 1.0:
        planet = scene.planets[0]
        flock.brief[BRIEF_SWELL] = 1.0 / _drag_factors(m.drag, scene.span / 8.0)[0]
        flock.brief[BRIEF_PLANET], flock.brief[BRIEF_PLANET + 1] = planet.vx, planet.vy
    radius = m.radius * (1.0 + 1e-6)
    flock.brief[BRIEF_RADIUS] = radius
    simple = m.brake == OFF and m.limit == OFF and len(scene.fields) == 0
    flock.brief[BRIEF_ERROR] = SWARM_STEP_ERROR if simple and scene.integrator == ACCURATE else -1.0
    inset = -inf if m.border == OPEN_BORDER else radius
    if m.border == WRAP_BORDER:
        inset += scene.wrap_reach
    flock.brief[BRIEF_BOUNDS] = flock.brief[BRIEF_BOUNDS + 1] = inset
    flock.brief[BRIEF_BOUNDS + 2] = scene.width - inset
    flock.brief[BRIEF_BOUNDS + 3] = scene.height - inset


def _kind_of(m: Mover) -> int:
    if not m.fixed or m.impact == VANISH:
        return YIELDING_OBSTACLE
    return STILL_OBSTACLE if m.parked else MOVING_OBSTACLE


def list_obstacles(scene: Scene, flock: Flock) -> int:
    """Sorts the bodies into a coarse square grid, and returns its number of cells a side."""
    bodies: list[Mover] = []
    fastest = 0.0
    for m in scene.active:
        fastest = max(fastest, norm(m.vx, m.vy) + m.pull * scene.span)
    for kind in range(YIELDING_OBSTACLE, STILL_OBSTACLE - 1, -1):
        for m in scene.movers:
            if _kind_of(m) == kind and m.alive and meeting(flock.pattern, m) != STRANGERS:
                bodies.append(m)
    if len(flock.obstacles) < OBSTACLE_DOUBLES * len(bodies):
        flock.obstacles = doubles(2 * OBSTACLE_DOUBLES * len(bodies))
    left = bottom = inf
    right = top = -inf
    at = 0
    for m in bodies:
        travel = padding(m) + scene.span * (norm(m.vx, m.vy) + m.pull * scene.span)
        if not m.fixed:
            # It may be knocked along by another.
            travel = max(travel, min(2.0 * fastest * scene.span, 4.0 * m.girth))
        flock.obstacles[at], flock.obstacles[at + 2] = (
            m.x - m.reach_x - travel,
            m.x + m.reach_x + travel,
        )
        flock.obstacles[at + 1], flock.obstacles[at + 3] = (
            m.y - m.reach_y - travel,
            m.y + m.reach_y + travel,
        )
        left, right = min(left, flock.obstacles[at]), max(right, flock.obstacles[at + 2])
        bottom, top = min(bottom, flock.obstacles[at + 1]), max(top, flock.obstacles[at + 3])
        shape = at + OBSTACLE_SHAPE
        flock.obstacles[shape], flock.obstacles[shape + 1] = m.x, m.y
        flock.obstacles[shape + 2], flock.obstacles[shape + 3] = m.cosine, m.sine
        flock.obstacles[shape + 4], flock.obstacles[shape + 5] = m.half_width, m.half_height
        flock.obstacles[shape + 6] = m.radius + travel
        flock.obstacles[at + OBSTACLE_KIND] = _kind_of(m)
        at += OBSTACLE_DOUBLES
    _write_hull(flock, len(bodies), left, bottom, right, top)
    if len(bodies) == 0:
        return 0
    cells: int = int(min(2.0 * sqrt(len(bodies)), MOST_OBSTACLE_CELLS)) if len(bodies) > 4 else 1
    flock.brief[BRIEF_GRID], flock.brief[BRIEF_GRID + 1] = left, bottom
    flock.brief[BRIEF_GRID + 2] = cells / (right - left + 1e-100)
    flock.brief[BRIEF_GRID + 3] = cells / (top - bottom + 1e-100)
    _fill_cells(flock, len(bodies), cells)
    return cells


def _write_hull(
    flock: Flock, count: int, left: float, bottom: float, right: float, top: float
) -> None:
    for index in range(7):
        flock.brief[BRIEF_HULL + index] = (
            flock.obstacles[OBSTACLE_SHAPE + index] if count == 1 else 0.0
        )
    if count == 0:
        left = bottom = right = top = 1e100
    if count != 1:
        flock.brief[BRIEF_HULL], flock.brief[BRIEF_HULL + 1] = (
            0.5 * (left + right),
            0.5 * (bottom + top),
        )
        flock.brief[BRIEF_HULL + 2] = 1.0
        flock.brief[BRIEF_HULL + 4], flock.brief[BRIEF_HULL + 5] = (
            0.5 * (right - left),
            0.5 * (top - bottom),
        )


def _fill_cells(flock: Flock, count: int, cells: int) -> None:
    """A counting sort. Filling each cell from its end leaves `starts` at the beginnings."""
    left, bottom = flock.brief[BRIEF_GRID], flock.brief[BRIEF_GRID + 1]
    per_x, per_y = flock.brief[BRIEF_GRID + 2], flock.brief[BRIEF_GRID + 3]
    flock.starts = ints(cells * cells + 1)
    for filling in range(2):
        for obstacle in range(count - 1, -1, -1):
            at = OBSTACLE_DOUBLES * obstacle
            low_x = cell_along(flock.obstacles[at], left, per_x, cells)
            high_x = cell_along(flock.obstacles[at + 2], left, per_x, cells)
            low_y = cell_along(flock.obstacles[at + 1], bottom, per_y, cells)
            for row in range(low_y, cell_along(flock.obstacles[at + 3], bottom, per_y, cells) + 1):
                for cell in range(row * cells + low_x, row * cells + high_x + 1):
                    flock.starts[cell] += -1 if filling else 1
                    if filling:
                        flock.listed[flock.starts[cell]] = at
        if not filling:
            for cell in range(cells * cells):
                flock.starts[cell + 1] += flock.starts[cell]
            if len(flock.listed) < flock.starts[cells * cells]:
                flock.listed = ints(2 * flock.starts[cells * cells])

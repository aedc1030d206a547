"""The accelerations that act at a distance, from the movers' sampled states."""

from __future__ import annotations

from math import sqrt
from typing import Any

from .buffers import doubles
from .checks import pair
from .curves import (
    C2,
    C3,
    C4,
    C5,
    CHART_AIR,
    CHART_AX,
    CHART_AY,
    CHART_DRAG,
    CHART_PLANETS,
    CHART_WIND_X,
    CHART_WIND_Y,
    PLANET_DOUBLES,
)
from .mover import OFF, PER_AXIS, SPRING, Link, Mover, norm, sample
from .scene import Scene
from .vec import vec


def weight_scale(m: Mover) -> float:
    return 0.0 if m.held else m.gravity_scale


def uniform_acceleration(scene: Scene, m: Mover) -> tuple[float, float]:
    scale = weight_scale(m)
    return (
        scale * scene.gravity_x + m.force_x * m.inverse_mass,
        scale * scene.gravity_y + m.force_y * m.inverse_mass,
    )


def feels_only_uniform(scene: Scene, m: Mover) -> bool:
    return (
        m.drag == 0.0
        and m.air_drag == 0.0
        and len(scene.fields) == 0
        and (len(scene.planets) == 0 or (m.gravity_scale == 0.0 and m.gm == 0.0))
    )


def pull_of(planet: Mover, x: float, y: float) -> tuple[float, float]:
    """A planet's gravity at a point. Inside the core it falls off as in a uniform sphere."""
    dx, dy = planet.sx - x, planet.sy - y
    square = max(dx * dx + dy * dy, planet.core)
    pull = planet.gm / (square * sqrt(square))
    return pull * dx, pull * dy


def potential_of(planet: Mover, x: float, y: float) -> float:
    square = (planet.x - x) * (planet.x - x) + (planet.y - y) * (planet.y - y)
    if square >= planet.core:
        return -planet.gm / sqrt(square)
    return -planet.gm * (1.5 - 0.5 * square / planet.core) / sqrt(planet.core)


def gravity_at(scene: Scene, m: Mover, x: float, y: float) -> tuple[float, float]:
    """Uniform gravity and the planets' pull, as this mover would feel them there."""
    ax, ay = scene.gravity_x, scene.gravity_y
    for planet in scene.planets:
        if planet is not m and planet.alive:
            pull_x, pull_y = pull_of(planet, x, y)
            ax += pull_x
            ay += pull_y
    return weight_scale(m) * ax, weight_scale(m) * ay


def up_for(scene: Scene, m: Mover) -> tuple[float, float]:
    """The unit vector against gravity between spans, or zero where there is none."""
    for planet in scene.planets:
        sample(planet, planet.t0)
    x, y = gravity_at(scene, m, m.x, m.y)
    length = norm(x, y)
    return (-x / length, -y / length) if length > 0.0 else (0.0, 0.0)


def field_at(function: Any, m: Mover) -> tuple[float, float]:
    result = function(vec(m.sx, m.sy), vec(m.svx, m.svy))
    try:
        x, y = pair("acceleration", result)
    except (TypeError, ValueError) as error:
        raise type(error)(
            f"A field must return a pair of finite numbers, as in return (0, -3), not {result!r}."
        ) from None
    return x, y


def braking(m: Mover) -> tuple[float, float]:
    """The brake's acceleration while it slides. At rest it is one of the solver's rows."""
    if m.brake == PER_AXIS:
        return -m.brake_x * m.slide_x, -m.brake_y * m.slide_y
    if m.svx * m.slide_x + m.svy * m.slide_y > 0.0:
        rate = m.brake_x / norm(m.svx, m.svy)
        return -rate * m.svx, -rate * m.svy
    return -m.brake_x * m.slide_x, -m.brake_x * m.slide_y


def spring_force(spring: Link) -> tuple[float, float]:
    """The force on its `a`."""
    a, b = spring.a, spring.b
    dx, dy = a.sx - b.sx - spring.offset_x, a.sy - b.sy - spring.offset_y
    length = norm(dx, dy)
    if length == 0.0:
        return 0.0, 0.0
    nx, ny = dx / length, dy / length
    opening = nx * (a.svx - b.svx) + ny * (a.svy - b.svy)
    push = spring.stiffness * (spring.length - length) - spring.damping * opening
    return push * nx, push * ny


def free_acceleration(scene: Scene, m: Mover) -> None:
    ax, ay = gravity_at(scene, m, m.sx, m.sy)
    ax += m.force_x * m.inverse_mass
    ay += m.force_y * m.inverse_mass
    if m.drag != 0.0 or m.air_drag != 0.0:
        ux, uy = m.svx - scene.wind_x, m.svy - scene.wind_y
        drag = m.drag + m.air_drag * norm(ux, uy)
        ax -= drag * ux
        ay -= drag * uy
    for function in scene.fields:
        field_x, field_y = field_at(function, m)
        ax += field_x
        ay += field_y
    m.pull = abs(ax) + abs(ay)
    if m.brake != OFF:
        brake_x, brake_y = braking(m)
        ax += brake_x
        ay += brake_y
        m.pull += m.brake_x + m.brake_y
    m.sax, m.say = ax, ay


def recoil_from(planet: Mover, m: Mover) -> tuple[float, float]:
    """Newton's third law: what an ordinary body does to a free planet."""
    if m.gm != 0.0 or m.swarm is not None:
        return 0.0, 0.0
    x, y = pull_of(planet, m.sx, m.sy)
    share = -weight_scale(m) * m.mass * planet.inverse_mass
    return share * x, share * y


def apply_forces(scene: Scene, time: float) -> None:
    """Works out the group's accelerations, leaving out contacts and rods."""
    for planet in scene.planets:
        if planet.visit != scene.visit:
            sample(planet, time)
    for m in scene.members:
        free_acceleration(scene, m)
    if scene.free_planets:
        for planet in scene.planets:
            if planet.visit == scene.visit:
                for m in scene.members:
                    x, y = recoil_from(planet, m)
                    planet.sax += x
                    planet.say += y
    for link in scene.bonds:
        a, b = link.a, link.b
        if a.fixed:
            sample(a, time)
        if b.fixed:
            sample(b, time)
        if link.kind == SPRING:
            x, y = spring_force(link)
            _add_force(a, x, y)
            _add_force(b, -x, -y)


def _add_force(m: Mover, x: float, y: float) -> None:
    if not m.fixed:
        m.sax += x * m.inverse_mass
        m.say += y * m.inverse_mass
        m.pull += (abs(x) + abs(y)) * m.inverse_mass


def draw_chart(scene: Scene, m: Mover, time: float, h: float) -> int:
    """Fills scene.chart for curve_step, and returns the number of planets in it."""
    if len(scene.chart) < CHART_PLANETS + PLANET_DOUBLES * len(scene.planets):
        scene.chart = doubles(CHART_PLANETS + 2 * PLANET_DOUBLES * len(scene.planets))
    ax, ay = uniform_acceleration(scene, m)
    scene.chart[CHART_AX], scene.chart[CHART_AY] = ax, ay
    scene.chart[CHART_DRAG], scene.chart[CHART_AIR] = m.drag, m.air_drag
    scene.chart[CHART_WIND_X], scene.chart[CHART_WIND_Y] = scene.wind_x, scene.wind_y
    count = 0
    for planet in scene.planets:
        if planet.alive and weight_scale(m) != 0.0:
            at = CHART_PLANETS + PLANET_DOUBLES * count
            count += 1
            scene.chart[at], scene.chart[at + 1] = planet.gm * weight_scale(m), planet.core
            _chart_place(scene, at + 2, planet, time)
            _chart_place(scene, at + 4, planet, time + C2 * h)
            _chart_place(scene, at + 6, planet, time + C3 * h)
            _chart_place(scene, at + 8, planet, time + C4 * h)
            _chart_place(scene, at + 10, planet, time + C5 * h)
            _chart_place(scene, at + 12, planet, time + h)
    return count


def _chart_place(scene: Scene, at: int, planet: Mover, time: float) -> None:
    if planet.parked:
        scene.chart[at], scene.chart[at + 1] = planet.x, planet.y
    else:
        sample(planet, time)
        scene.chart[at], scene.chart[at + 1] = planet.sx, planet.sy

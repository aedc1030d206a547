"""Forces, energy and momentum, read between ticks without changing anything."""

from __future__ import annotations

from collections.abc import Iterator
from math import fsum

from .forces import (
    braking,
    field_at,
    gravity_at,
    potential_of,
    recoil_from,
    spring_force,
    weight_scale,
)
from .governors import engage_brake, limit_speed
from .groups import begin_group, gather, load_group
from .mover import CONTACT, OFF, ROD, SPRING, Link, Mover, norm, sample
from .scene import Scene
from .snapshot import living_arrays
from .support import find_forces, observe, observe_rod
from .vec import Vec, vec

Named = Iterator[tuple[str, float, float]]


def forces_on(scene: Scene, m: Mover) -> dict[str, Vec]:
    if m.fixed or not m.alive:
        return {}
    begin_group(scene)
    gather(scene, m)
    members, bonds = list(scene.members), list(scene.bonds)
    velocities = [(one.vx, one.vy) for one in members]
    normals = [(link.nx, link.ny) for link in bonds]
    totals: dict[str, Vec] = {}
    try:
        # A crowd's contact forces are those that it was last solved with.
        contacts = _stored_forces(m) if m.crowded else _solved_forces(scene, m)
        for name, x, y in (*contacts, *_distant_forces(scene, m)):
            totals[name] = totals.get(name, Vec()) + vec(x, y)
    finally:
        for one, (vx, vy) in zip(members, velocities, strict=True):
            one.vx, one.vy, one.pull = vx, vy, 0.0
        for link, (nx, ny) in zip(bonds, normals, strict=True):
            link.nx, link.ny = nx, ny
    negligible = 1e-12 * max((force.length for force in totals.values()), default=0.0)
    return {name: force for name, force in reversed(totals.items()) if force.length > negligible}


def _distant_forces(scene: Scene, m: Mover) -> Named:
    for one in (m, *scene.planets):
        sample(one, 0.0)
    for link in m.links:
        if link.kind == SPRING:
            sample(link.a, 0.0)
            sample(link.b, 0.0)
            x, y = spring_force(link)
            yield ("spring", x, y) if link.a is m else ("spring", -x, -y)
    for function in scene.fields:
        x, y = field_at(function, m)
        yield "field", m.mass * x, m.mass * y
    if m.brake != OFF and not m.crowded:
        x, y = braking(m)
        yield "brake", m.mass * x, m.mass * y
    ux, uy = m.vx - scene.wind_x, m.vy - scene.wind_y
    air = m.air_drag * norm(ux, uy)
    yield "air_drag", -m.mass * air * ux, -m.mass * air * uy
    yield "drag", -m.mass * m.drag * ux, -m.mass * m.drag * uy
    yield "force", m.force_x, m.force_y
    x, y = gravity_at(scene, m, m.x, m.y)
    yield "gravity", m.mass * x, m.mass * y
    if m.gm != 0.0:
        for other in scene.movers:
            if not other.fixed:
                sample(other, 0.0)
                x, y = recoil_from(m, other)
                yield "gravity", m.mass * x, m.mass * y


def _solved_forces(scene: Scene, m: Mover) -> Named:
    scene.free_planets = any(not planet.fixed for planet in scene.planets)
    for one in scene.members:
        limit_speed(one)
        engage_brake(one, scene.dt)
    load_group(scene, 0.0)
    scene.bonds = [link for link in scene.bonds if _bears(scene, link)]
    find_forces(scene, 0.0)
    for row in scene.solver.rows:
        if row.a is m or row.b is m:
            push = row.push if row.a is m else -row.push
            yield "friction", push * row.slant * row.ny, -push * row.slant * row.nx
            yield row.name, push * row.nx, push * row.ny


def _bears(scene: Scene, link: Link) -> bool:
    if link.kind == ROD:
        observe_rod(link)
    return link.kind != CONTACT or observe(scene, link)


def _stored_forces(m: Mover) -> Named:
    for link in m.links:
        if link.kind in (CONTACT, ROD):
            way = 1.0 if link.a is m else -1.0
            push, rub = way * link.normal_force, way * link.friction_force
            yield "friction", rub * link.ny, -rub * link.nx
            yield "rod" if link.kind == ROD else "normal", push * link.nx, push * link.ny


def _particles(scene: Scene) -> Iterator[tuple[Mover, float, float, float, float]]:
    for m in scene.movers:
        if not m.fixed:
            yield m, m.x, m.y, m.vx, m.vy
    for flock in scene.flocks:
        for x, y, vx, vy in zip(*living_arrays(flock)[:4], strict=True):
            yield flock.pattern, x, y, vx, vy


def energy_in(scene: Scene) -> float:
    terms = []
    for m, x, y, vx, vy in _particles(scene):
        potential = -(scene.gravity_x * x + scene.gravity_y * y)
        for planet in scene.planets:
            if planet is not m:
                # Two free planets each count half of their pair.
                share = 0.5 if m.gm != 0.0 and not planet.fixed else 1.0
                potential += share * potential_of(planet, x, y)
        terms.append(m.mass * (0.5 * (vx * vx + vy * vy) + weight_scale(m) * potential))
    for link in scene.connectors:
        if link.kind == SPRING:
            dx, dy = link.a.x - link.b.x - link.offset_x, link.a.y - link.b.y - link.offset_y
            stretch = norm(dx, dy) - link.length
            terms.append(0.5 * link.stiffness * stretch * stretch)
    return fsum(terms)


def momentum_in(scene: Scene) -> Vec:
    return vec(
        fsum(m.mass * vx for m, _, _, vx, _ in _particles(scene)),
        fsum(m.mass * vy for m, _, _, _, vy in _particles(scene)),
    )

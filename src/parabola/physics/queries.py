"""What is at a point, in an area or along a ray."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from .body import Body
from .mover import Mover, measure_reach, sample
from .neighbours import padding
from .scene import Scene, anchor
from .shapes import SENSED, measure, skin_between
from .sweep import first_touch
from .vec import Vec, vec


class RayHit(NamedTuple):
    """Where a ray first meets a body."""

    body: Body
    """The body that it met."""
    point: Vec
    """Where."""
    normal: Vec
    """The unit vector straight out of the surface there."""
    distance: float
    """How far along the ray."""


def _stand_ins(scene: Scene, centre: Vec, across: float, up: float) -> Iterator[Mover]:
    """Still, solid copies of the bodies whose boxes overlap this one."""
    x, y = centre
    for m in scene.movers:
        pad = padding(m)
        if (
            abs(m.x - x) <= across + m.reach_x + pad
            and abs(m.y - y) <= up + m.reach_y + pad
            and m.tangible
        ):
            copy = anchor(m.x, m.y)
            copy.radius, copy.half_width, copy.half_height = m.radius, m.half_width, m.half_height
            copy.cosine, copy.sine, copy.owner, copy.tag = m.cosine, m.sine, m.owner, m.tag
            yield copy


def bodies_touching(scene: Scene, centre: Vec, radius: float, size: Vec) -> list[Body]:
    probe = anchor(*centre)
    probe.radius = radius
    probe.half_width, probe.half_height = size / 2
    measure_reach(probe)
    found = []
    for m in _stand_ins(scene, centre, probe.reach_x, probe.reach_y):
        scene.gap.tie = 0.0
        measure(probe, m, 0.0, 0.0, scene.gap)
        if scene.gap.distance <= skin_between(probe, m):
            found.append(m.owner)
    return found


def cast_ray(scene: Scene, start: Vec, end: Vec, ignores: tuple[str, ...]) -> RayHit | None:
    ray, reach, gap = anchor(*start), end - start, scene.gap
    ray.vx, ray.vy = reach
    ray.t1 = 1.0
    nearest = None
    for m in _stand_ins(scene, start + reach / 2, abs(reach.x) / 2, abs(reach.y) / 2):
        sample(ray, 0.0)
        gap.tie = 0.0
        measure(ray, m, 0.0, 0.0, gap)
        # A ray sees out of whatever it starts inside.
        if m.tag in ignores or gap.distance < -4.0 * skin_between(ray, m):
            continue
        share = first_touch(ray, m, 0.0, 0.0, SENSED, 0.0, gap)
        if share != inf and (nearest is None or share < ray.t1):
            ray.t1 = share
            nearest = RayHit(
                m.owner, start + reach * share, vec(gap.nx, gap.ny), share * reach.length
            )
    return nearest

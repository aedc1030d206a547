"""Gathering the movers that must be planned together."""

from __future__ import annotations

from .forces import apply_forces
from .mover import (
    PASSIVE,
    SPRING,
    Mover,
    move_to,
    partner,
)
from .neighbours import abandon_path
from .scene import Scene


def begin_group(scene: Scene) -> None:
    scene.visit += 1
    scene.members.clear()
    scene.bonds.clear()


def gather(scene: Scene, first: Mover) -> None:
    """Adds a mover to the group, with all that it is joined to through things that can move."""
    if first.fixed or first.visit == scene.visit:
        return
    first.visit = scene.visit
    index = len(scene.members)
    scene.members.append(first)
    while index < len(scene.members):
        m = scene.members[index]
        index += 1
        for link in m.links:
            if link.kind <= SPRING and link.visit != scene.visit:
                link.visit = scene.visit
                scene.bonds.append(link)
                other = partner(link, m)
                if not other.fixed and other.visit != scene.visit:
                    other.visit = scene.visit
                    scene.members.append(other)


def take_group(scene: Scene, time: float) -> None:
    """Brings the group to this time, ready for new paths. Free planets tie everything together."""
    if scene.free_planets and (len(scene.members) > 1 or scene.members[0].swarm is None):
        for m in scene.active:
            if m.alive and m.mode != PASSIVE:
                gather(scene, m)
    for m in scene.members:
        move_to(m, time)
        abandon_path(scene, m)
        m.asleep = False
        m.planned = True


def load_group(scene: Scene, time: float) -> None:
    for m in scene.members:
        m.sx, m.sy, m.svx, m.svy = m.x, m.y, m.vx, m.vy
    apply_forces(scene, time)

"""Every way to hit a target that nothing blocks."""

from __future__ import annotations

from math import ceil
from typing import NamedTuple

from .aiming import Marksman
from .body import Body
from .events import clear_path
from .lookahead import rehearsal, run_ahead, ticks_in
from .mover import PASS, VANISH, Mover, norm, sample
from .scene import Scene, anchor
from .shapes import SOLID, STRANGERS, measure, meeting
from .snapshot import restore_mover, save_mover
from .track import Track
from .vec import Vec


class Aim(NamedTuple):
    """One launch that hits the target."""

    angle: float
    """Degrees anticlockwise from +x, from -180 to 180."""
    time: float
    """Seconds of flight until the shell's centre would meet the target's."""
    vel: Vec
    """The launch velocity."""


def find_aims(
    scene: Scene, shell: Mover, target: Body | Vec, speed: float, within: float
) -> list[Aim]:
    ticks = ticks_in(within, scene, "within") + 1
    mark = target._mover if isinstance(target, Body) else _body_centred_on(scene, target)
    movers = [planet for planet in scene.planets if not planet.fixed or planet.vx or planet.vy]
    if isinstance(target, Body) and mark is not None:
        movers = [mark, *(planet for planet in movers if planet is not mark)]
    tracks = run_ahead(scene, movers, ticks)[0] if movers else []
    if isinstance(target, Body):
        course = tracks[0]
        within = min(within, course.end)
    else:
        course = Track(0.0)
        course.record(anchor(*_clear_of_surfaces(scene, shell, target)), 0.0)

    unflown = save_mover(shell)
    marksman = Marksman(scene, shell, course, shell.x, shell.y, speed, min(within, shell.lifetime))
    with rehearsal(scene):
        # Like a swarm's member, it is pulled by free planets without being tied to them.
        shell.swarm, shell.saved = shell.owner, None
        for m, track in zip(movers, tracks, strict=True):
            m.track = track
        try:
            marksman.search()
        finally:
            for m in (*movers, shell):
                m.track = None
                clear_path(m)

    aims = []
    for time, angle, _ in sorted(marksman.found):
        aim = Aim(angle, time, Vec.polar(speed, angle))
        restore_mover(unflown)
        shell.vx, shell.vy = aim.vel
        if _arrives(scene, shell, aim, mark, course):
            aims.append(aim)
    return aims


def _body_centred_on(scene: Scene, point: Vec) -> Mover | None:
    return next((m for m in scene.movers if (m.x, m.y) == point), None)


def _clear_of_surfaces(scene: Scene, shell: Mover, point: Vec) -> Vec:
    """Where the shell's centre must go for it to touch a point on the ground."""
    probe, gap = anchor(*point), scene.gap
    probe.fixed, probe.border, probe.ignores, probe.tag = (
        False,
        shell.border,
        shell.ignores,
        shell.tag,
    )
    for m in (*scene.movers, *(scene.edges if shell.owner.border in ("bounce", "stop") else ())):
        if m.fixed and meeting(probe, m) == SOLID and meeting(shell, m) != STRANGERS:
            sample(probe, 0.0)
            sample(m, 0.0)
            gap.tie = 0.0
            measure(probe, m, 0.0, 0.0, gap)
            if gap.over and -1e-6 * (shell.radius + m.girth) <= gap.distance < shell.radius:
                probe.x += (shell.radius - gap.distance) * gap.nx
                probe.y += (shell.radius - gap.distance) * gap.ny
    return Vec(probe.x, probe.y)


def _arrives(scene: Scene, shell: Mover, aim: Aim, mark: Mover | None, course: Track) -> bool:
    """Fires the shot in a rehearsal of the whole world."""
    now = scene.ticks * scene.dt
    early = aim.time * (1.0 - 1e-6)
    (track,), hits, _ = run_ahead(scene, [shell], ceil(aim.time / scene.dt))
    for hit in hits:
        other = hit.b if hit.a is shell.owner else hit.a
        if hit.time - now >= early:
            break
        if mark is not None and other is mark.owner:
            return True
        gives_way = other is not None and other._mover.impact in (PASS, VANISH)
        if shell.impact == VANISH or not (gives_way or shell.impact == PASS):
            return False
    here, there = track.at(early), course.at(early)
    allowed = 1e-4 * aim.time * (aim.vel.length + norm(here.svx - there.svx, here.svy - there.svy))
    return track.end >= early and norm(here.sx - there.sx, here.sy - there.sy) <= allowed

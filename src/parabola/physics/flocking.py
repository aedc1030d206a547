"""One span of a swarm: the kernel flies the members that meet nothing, and the engine the rest."""

from __future__ import annotations

from math import inf
from typing import Any

from . import core, workers
from .brief import CHUNK, DOOMED, FLYING, LYING, ON_BORDER
from .briefing import list_obstacles, write_brief
from .buffers import doubles
from .easing import ease_overlaps
from .events import clear_path, finish_span, run_agenda, schedule_expiry
from .flight import replan
from .flock import Flock
from .forces import draw_chart
from .mover import CONTACT, WELD, Mover, measure_reach, partner, unlink, wake
from .scene import Scene
from .snapshot import adopt_settings, settings_of
from .tolerances import PUSHING_MEMBERS


def _run_kernel(scene: Scene, flock: Flock) -> None:
    planets = draw_chart(scene, flock.pattern, 0.0, scene.span)
    write_brief(scene, flock)
    cells = list_obstacles(scene, flock)
    fly: Any = core.swarm_kernel
    members = flock.x, flock.y, flock.vx, flock.vy, flock.perch, flock.flagged
    orders = scene.chart, planets, flock.brief, flock.obstacles, flock.listed, flock.starts, cells
    shares = workers.share_out(
        lambda first, last: fly(*members, *orders, doubles(5 * CHUNK), first, last), flock.count
    )
    _close_up_flags(flock, shares)


def _close_up_flags(flock: Flock, shares: Any) -> None:
    first: int
    last: int
    for first, last in shares:
        for index in range(first, last):
            flock.flagged[flock.flags] = flock.flagged[index]
            flock.flags += 1


def launch_flock(scene: Scene, flock: Flock) -> None:
    """Flies every member that can push nothing, and adds the others to the span's agenda."""
    flock.flags = 0
    flock.pushers.clear()
    pattern = flock.pattern
    if flock.lying and (
        flock.layout is not scene.layout or scene.disturbed or pattern.touched or not scene.steady
    ):
        flock.lying = False
        for member in range(flock.count):
            if flock.perch[member] == LYING:
                flock.perch[member] = FLYING
    flock.layout = scene.layout
    pattern.touched = False
    if flock.count == 0:
        return
    _run_kernel(scene, flock)
    pushing: list[int] = []
    agenda, overlaps, work = scene.agenda, scene.overlaps, scene.work
    scene.agenda, scene.overlaps, scene.solo = scene.spare_agenda, [], True
    for index in range(flock.flags):
        member = flock.flagged[index]
        if member < 0:
            member = flock.flagged[index] = -1 - member
            if len(pushing) < PUSHING_MEMBERS:
                pushing.append(member)
                continue
        scene.work = 0
        scene.agenda.clear()
        _take_off(scene, flock, pattern, member)
        run_agenda(scene)
        _touch_down(scene, flock, pattern)
    scene.spare_agenda, scene.agenda = scene.agenda, agenda
    scene.overlaps, scene.solo, scene.work = overlaps, False, work
    pattern.alive = True
    pattern.x = pattern.y = 0.0
    for member in pushing:
        pusher = Mover(pattern.id)
        adopt_settings(pusher, settings_of(pattern))
        measure_reach(pusher)
        flock.pushers.append(pusher)
        pusher.leg = member


def launch_pushers(scene: Scene, flock: Flock) -> None:
    for pusher in flock.pushers:
        _take_off(scene, flock, pusher, pusher.leg)


def _take_off(scene: Scene, flock: Flock, m: Mover, member: int) -> None:
    m.leg = member
    m.x, m.y, m.vx, m.vy = flock.x[member], flock.y[member], flock.vx[member], flock.vy[member]
    m.alive = True
    m.step = inf
    m.touched = flock.born[member] >= scene.start
    clear_path(m)
    replan(scene, m, 0.0)
    schedule_expiry(scene, m, flock.born[member] + m.lifetime)


def _touch_down(scene: Scene, flock: Flock, m: Mover) -> None:
    member = m.leg
    finish_span(scene, m)
    perch = LYING if m.asleep and len(m.links) and len(scene.overlaps) == 0 else FLYING
    if scene.solo:
        ease_overlaps(scene)
    while len(m.links):
        link = m.links[0]
        host = partner(link, m)
        if link.kind == WELD:
            perch = ON_BORDER if host.edge else host.id
            flock.perched = flock.perched or not host.edge
            # It is about to be carried through this whole span, so wind that back.
            m.x -= host.x + (host.vx * scene.span if scene.solo else 0.0) - host.span_x
            m.y -= host.y + (host.vy * scene.span if scene.solo else 0.0) - host.span_y
        elif link.kind == CONTACT and perch == LYING and not host.parked:
            perch = FLYING
        unlink(link)
        wake(host)
    flock.lying = flock.lying or perch == LYING
    flock.perch[member] = perch if m.alive else DOOMED
    flock.x[member], flock.y[member], flock.vx[member], flock.vy[member] = m.x, m.y, m.vx, m.vy


def land_pushers(scene: Scene, flock: Flock) -> None:
    for pusher in flock.pushers:
        _touch_down(scene, flock, pusher)


def land_flock(scene: Scene, flock: Flock) -> None:
    for pusher in flock.pushers:
        # Easing may have moved it since.
        if flock.perch[pusher.leg] == FLYING:
            flock.x[pusher.leg], flock.y[pusher.leg] = pusher.x, pusher.y
    flock.pushers.clear()
    for index in range(flock.flags - 1, -1, -1):
        if flock.perch[flock.flagged[index]] == DOOMED:
            flock.remove(flock.flagged[index])
    flock.remove_born_before(scene.start + scene.span + 1e-6 * scene.dt - flock.pattern.lifetime)
    if flock.perched:
        _carry_perched(scene, flock)


def _carry_perched(scene: Scene, flock: Flock) -> None:
    hosts = {}
    for m in scene.movers:
        hosts[m.id] = m
    flock.perched = False
    for member in range(flock.count):
        if flock.perch[member] > 0:
            host: Mover | None = hosts.get(flock.perch[member])
            if host is None or not host.alive:
                flock.perch[member] = FLYING
            else:
                flock.perched = True
                flock.x[member] += host.x - host.span_x
                flock.y[member] += host.y - host.span_y
                flock.vx[member], flock.vy[member] = host.vx, host.vy

"""The order of a tick.

A tick is cut into spans, within each of which everything fixed moves in a straight line. In a span
every moving body gets a path, the paths' meetings go on an agenda, and the agenda is worked through
in time order, each impact giving its bodies new paths.
"""

from __future__ import annotations

from math import inf, sqrt
from typing import Final

from .agenda import Agenda
from .crowd import move_crowd
from .easing import ease_overlaps, mend_joints
from .events import clear_path, finish_span, run_agenda, schedule_expiry
from .flight import plan
from .flock import Flock
from .flocking import land_flock, land_pushers, launch_flock, launch_pushers
from .forces import gravity_at
from .gas import FEWEST_IN_GAS
from .ledges import board_ledges, carry_riders, time_to_turn, travel
from .mover import (
    INSIDE,
    OPEN_BORDER,
    PASSIVE,
    ROD,
    SPRING,
    VANISH,
    VANISH_BORDER,
    WELD,
    WRAP_BORDER,
    Link,
    Mover,
    is_moving,
    is_round,
    measure_reach,
    norm,
    sample,
    unlink,
    wake,
)
from .neighbours import (
    cell_size,
    padding,
    refresh_layout,
    reset_grids,
    schedule,
    schedule_gas,
    wraps,
)
from .scene import ACCURATE, HitLog, Scene, bury
from .shapes import SENSED, SOLID, STRANGERS, measure, meeting, skin_between
from .tolerances import (
    CROWD_FALL,
    CROWD_SPANS,
    EVENTS,
    EVENTS_PER_BODY,
    FEWEST_IMPACTS,
    INELASTIC_IMPACTS,
    MOST_IMPACTS,
    SPANS,
)
from .trig import cos, sin

# Ticks that something fixed must keep still for before it is parked.
PARKING_TICKS: Final = 20


def advance(scene: Scene, ticks: int) -> None:
    """Runs some ticks as one. More than one is only right if scene.tick_bound stays false."""
    bury(scene)
    refresh_layout(scene)
    scene.hits = HitLog()
    scene.tick_bound = scene.integrator != ACCURATE
    choosy = spinning = False
    for m in scene.active:
        m.previous_x, m.previous_y, m.previous_angle = m.x, m.y, m.angle
        choosy = choosy or m.fixed or m.crowded or m.jammed > 0 or m.border == WRAP_BORDER
        spinning = spinning or m.spin != 0.0
        if m.held:
            _follow_hand(scene, m)
    for walker in scene.walkers:
        walker._steer()
    whole = left = ticks * scene.dt
    while left > 0.0:
        scene.start = scene.ticks * scene.dt + (whole - left)
        scene.span = _choose_span(scene, left) if choosy else left
        _run_span(scene)
        left -= scene.span
    scene.ticks += ticks
    if choosy or spinning or scene.tick_bound:
        for m in scene.active:
            _finish_tick(scene, m, whole)
    for walker in scene.walkers:
        walker._stand()


def _follow_hand(scene: Scene, m: Mover) -> None:
    x, y = m.hold_x, m.hold_y
    if m.border in (WRAP_BORDER, VANISH_BORDER):
        x, y = min(max(x, 0.0), 0.999999 * scene.width), min(max(y, 0.0), 0.999999 * scene.height)
    dx, dy = x - m.x, y - m.y
    for link in m.links:
        # A longer stride would swing it past the hand, and further each time.
        if link.kind == ROD and norm(dx, dy) > 0.5 * link.length:
            share = 0.5 * link.length / norm(dx, dy)
            dx, dy = share * dx, share * dy
    m.vx, m.vy = dx / scene.dt, dy / scene.dt
    m.touched = scene.tick_bound = True


def turn_to(m: Mover, angle: float) -> None:
    """Turns it about its pivot."""
    m.angle = angle
    if is_round(m) and m.pivot_x == 0.0 and m.pivot_y == 0.0:
        return
    cosine, sine = cos(angle), sin(angle)
    m.x += m.pivot_x * (m.cosine - cosine) - m.pivot_y * (m.sine - sine)
    m.y += m.pivot_x * (m.sine - sine) + m.pivot_y * (m.cosine - cosine)
    m.cosine, m.sine = cosine, sine
    measure_reach(m)
    m.touched = True


def _finish_tick(scene: Scene, m: Mover, duration: float) -> None:
    if m.spin != 0.0 and not m.stuck:
        turn_to(m, m.angle + m.spin * duration)
        scene.tick_bound = scene.tick_bound or m.touched
    if m.jammed:
        m.jammed -= 1
    if m.fixed and not scene.looking_ahead:
        still = not is_moving(m) and m.spin == 0.0 and m.expires == inf and len(m.links) == 0
        m.calm = m.calm + 1 if still else 0
        if m.calm >= PARKING_TICKS:
            m.parked = scene.unparked = True


def _choose_span(scene: Scene, left: float) -> float:
    span = left
    shortest = scene.dt / SPANS
    for m in scene.active:
        if m.shuttle is not None:
            span = min(span, time_to_turn(m))
        elif wraps(m):
            # Only the next image across each border is looked at.
            laps = max(abs(m.vx) / scene.width, abs(m.vy) / scene.height)
            if laps * span > 0.4:
                span = min(span, max(0.4 / laps, shortest))
            scene.tick_bound = scene.tick_bound or not m.fixed or m.track is not None
        elif m.fixed and m.own_border > OPEN_BORDER and m.own_border != VANISH_BORDER:
            scene.tick_bound = True
        if (m.crowded or m.jammed) and not m.asleep and m.girth > 0.0:
            for planet in scene.planets:
                sample(planet, 0.0)
            x, y = gravity_at(scene, m, m.x, m.y)
            fall = norm(x, y) / (CROWD_FALL * m.girth)
            if fall * span * span > 1.0:
                count: int = int(min(sqrt(fall) * left, CROWD_SPANS * left / scene.dt - 1e-6))
                span = min(span, left / (count + 1))
    return left if span > left - 1e-10 * scene.dt else span


def _survey(scene: Scene) -> bool:
    """Notes what kind of span this is, and wakes whatever has cause. True if links need a look."""
    scene.drifting.clear()
    scene.free_planets = scene.wraps = scene.meddled = False
    scene.steady = len(scene.fields) == 0
    scene.sensors = scene.parked_sensors
    scene.wrap_reach = scene.fixed_speed = 0.0
    for planet in scene.planets:
        scene.free_planets = scene.free_planets or not planet.fixed
        scene.steady = scene.steady and planet.fixed and not is_moving(planet)
        scene.disturbed = scene.disturbed or planet.touched
    flock: Flock
    for flock in scene.flocks:
        scene.wraps = scene.wraps or flock.pattern.border == WRAP_BORDER
    rouse = scene.disturbed or not scene.steady
    linked = False
    for m in scene.active:
        m.t1 = scene.span
        m.end_vx, m.end_vy = m.vx, m.vy
        scene.meddled = scene.meddled or m.touched
        if m.fixed:
            scene.drifting.append(m)
            scene.fixed_speed = max(scene.fixed_speed, abs(m.vx) + abs(m.vy))
            m.calm = 0 if m.touched else m.calm
        elif m.asleep and (m.touched or rouse):
            wake(m)
        linked = linked or len(m.links) > 0 or m.jammed > 0 or m.crowded
        scene.sensors = scene.sensors or m.impact >= VANISH or m.border == VANISH_BORDER
        if wraps(m):
            scene.wraps = True
            stride = (abs(m.vx) + abs(m.vy)) * scene.span
            scene.wrap_reach = max(scene.wrap_reach, max(m.reach_x, m.reach_y) + 2.0 * stride)
    return linked


def _review(scene: Scene) -> None:
    """Applies what users and ledges did since the last span to the links and the sleepers."""
    stirring: list[Mover] = []
    for m in scene.drifting:
        if m.touched or is_moving(m):
            stirring.append(m)
    jointed = False
    for m in scene.active:
        if (m.asleep and len(stirring) == 0) or (
            m.crowded and not (m.asleep or scene.meddled or scene.sensors)
        ):
            continue
        for index in range(len(m.links) - 1, -1, -1):
            link = m.links[index]
            changed = link.a.touched or link.b.touched
            if changed:
                wake(m)
            jointed = jointed or link.kind in (ROD, WELD)
            if (changed or link.kind == INSIDE) and not _still_applies(scene, link):
                unlink(link)
        if m.asleep and m.crowded:
            for other in stirring:
                reach = (abs(other.vx) + abs(other.vy)) * scene.span + padding(other)
                if (
                    abs(m.x - other.x) <= m.reach_x + other.reach_x + reach
                    and abs(m.y - other.y) <= m.reach_y + other.reach_y + reach
                    and meeting(m, other) != STRANGERS
                ):
                    wake(m)
    if jointed:
        mend_joints(scene)


def _still_applies(scene: Scene, link: Link) -> bool:
    a, b = link.a, link.b
    if link.kind in (ROD, SPRING, WELD):
        return True
    if link.kind != INSIDE:
        in_play = not b.edge or a.border not in (OPEN_BORDER, WRAP_BORDER)
        return in_play and meeting(a, b) == SOLID
    sample(a, 0.0)
    sample(b, 0.0)
    scene.gap.tie = 0.0
    measure(a, b, link.offset_x, link.offset_y, scene.gap)
    return meeting(a, b) == SENSED and scene.gap.distance <= 4.0 * skin_between(a, b)


def _run_span(scene: Scene) -> None:
    linked = _survey(scene)
    if linked:
        _review(scene)
    carry_riders(scene)
    board_ledges(scene)
    scene.agenda.clear()
    scene.gas.empty()
    if linked:
        move_crowd(scene)
    _plan_all(scene)
    flock: Flock
    for flock in scene.flocks:
        launch_flock(scene, flock)
    for flock in scene.flocks:
        launch_pushers(scene, flock)
    scene.disturbed = False
    run_agenda(scene)

    for m in scene.active:
        finish_span(scene, m)
        if m.shuttle is not None:
            travel(m, scene.span, scene.dt)
    for flock in scene.flocks:
        land_pushers(scene, flock)
    if len(scene.overlaps):
        ease_overlaps(scene)
    for flock in scene.flocks:
        land_flock(scene, flock)
    if len(scene.flocks):
        for m in scene.active:
            m.span_x, m.span_y = m.x, m.y
    bury(scene)


def _plan_all(scene: Scene) -> None:
    awake = 0
    quiet: list[Mover] = []
    searching: list[Mover] = []
    gas = scene.gas
    gaseous = len(scene.active) >= FEWEST_IN_GAS and not (scene.wraps or scene.free_planets)
    # Whether more than gravity could bear on the path that follows an impact.
    followed = len(scene.planets) > 0 or len(scene.fields) > 0 or scene.integrator != ACCURATE
    if gaseous:
        cell = cell_size(scene, scene.active, scene.span)
        gas.prepare(len(scene.active), cell, scene.span, scene.gravity_x, scene.gravity_y)
    for m in scene.active:
        if m.expires != inf:
            schedule_expiry(scene, m, m.expires)
        if not (m.fixed or m.asleep or m.planned):
            plan(scene, m, 0.0)
        if m.planned:
            awake += 1
            if gaseous and gas.admit(m, followed):
                if m.track is not None:
                    m.track.record(m, scene.start)
                continue
            searches = m.slot == 0 or scene.sensors
        else:
            searches = m.fixed and (m.touched or is_moving(m))
            if m.crowded:
                m.mode = PASSIVE
        if searches:
            searching.append(m)
        else:
            quiet.append(m)
    scene.work = 0
    scene.work_limit = EVENTS + EVENTS_PER_BODY * awake
    scene.impact_limit = min(max(INELASTIC_IMPACTS // (awake + 1), FEWEST_IMPACTS), MOST_IMPACTS)
    moving = len(searching) + len(gas.balls) + len(scene.flocks)
    if not (moving or scene.agenda.size or scene.looking_ahead):
        return
    reset_grids(scene, quiet + searching, len(scene.active) > 50)
    # Whatever has no need to look for meetings is filed first, for the others to find.
    for m in quiet:
        schedule(scene, m, False)
    for m in searching:
        schedule(scene, m, True)
    if len(gas.balls):
        schedule_gas(scene)


def abandon_tick(scene: Scene) -> None:
    """Clears up after an exception in the middle of a tick, ready for a restore."""
    for m in scene.movers:
        clear_path(m)
    flock: Flock
    for flock in scene.flocks:
        clear_path(flock.pattern)
    scene.overlaps.clear()
    scene.solo = False
    if scene.agenda is scene.spare_agenda:
        scene.spare_agenda = Agenda(scene.earth, scene.earth)

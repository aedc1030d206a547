"""What happens when two things touch."""

from __future__ import annotations

from .flight import plan_group, replan, schedule_group, stall
from .groups import begin_group, gather, load_group, take_group
from .mover import (
    CONTACT,
    EXACT,
    INSIDE,
    LOOSE,
    PASSIVE,
    ROD,
    SPRING,
    STICK,
    UNSWEPT,
    VANISH,
    VANISH_BORDER,
    WELD,
    Link,
    Mover,
    impact_of,
    join,
    link_between,
    move_to,
    partner,
    sample,
    set_passive,
    unlink,
    wake,
)
from .neighbours import abandon_path
from .scene import Scene
from .shapes import (
    SOLID,
    bounce_between,
    friction_between,
    measure,
    meeting,
    opening_acceleration,
    skin_between,
    still_acceleration,
    still_speed,
)
from .support import add_velocity_rows, is_ridden, keep_velocities, observe, observe_rod
from .tolerances import (
    EXACT_CONTACTS,
    FEWEST_IMPACTS,
    INSTANT_IMPACTS,
    JAMMED_TICKS,
    SHORTEST_HOP,
)


def resolve(
    scene: Scene, a: Mover, b: Mover, offset_x: float, offset_y: float, time: float
) -> None:
    if len(a.links) and link_between(a, b, offset_x, offset_y) is not None:
        return
    gap = scene.gap
    sample(a, time)
    sample(b, time)
    gap.tie = 4.0 * skin_between(a, b)
    measure(a, b, offset_x, offset_y, gap)
    if meeting(a, b) != SOLID:
        _meet_without_force(scene, a, b, offset_x, offset_y, time)
        return

    closing = -gap.opening
    slow = still_speed(a, b, scene.dt)
    pressing = -opening_acceleration(a, b, gap)
    # Bounces end only where a force presses the two together.
    gentle = slow + max(pressing, 0.0) * 0.5 * SHORTEST_HOP * scene.dt
    sticky = impact_of(a) == STICK or (impact_of(b) == STICK and not scene.solo)
    touching = gap.distance <= gap.tie and gap.over
    if not touching or (closing <= slow and pressing <= still_acceleration(a, b) and not sticky):
        # The sweep ran out of steps while they were skimming past each other.
        _count_impact(scene, a, time)
        _resume(scene, a, time)
        if a.mode == PASSIVE:
            _resume(scene, b, time)
        return
    if closing > gentle or sticky:
        scene.hits.record(scene.start + time, a, b, gap)
    _count_impact(scene, a, time)
    _count_impact(scene, b, time)
    bounce = bounce_between(a, b)
    if bounce * closing <= gentle or sticky or a.instant_impacts > INSTANT_IMPACTS:
        bounce = 0.0
    if not b.fixed and (bounce < 1.0 or scene.work > scene.work_limit):
        _check_limits(scene, a)
        _check_limits(scene, b)

    if a.mode != EXACT or b.mode != EXACT:
        scene.tick_bound = True
    if (
        not b.fixed
        and (a.mode != EXACT or b.mode != EXACT or scene.solo)
        and not (sticky and (a.swarm is not None or (a.mode != PASSIVE and b.mode != PASSIVE)))
    ):
        _glance(scene, a, b, bounce, sticky, offset_x, offset_y, time)
    elif bounce > 0.0 and not (
        len(a.links) or (len(b.links) and not b.fixed) or scene.free_planets
    ):
        _exchange(scene, a, b, bounce, time)
        _resume(scene, a, time)
        _resume(scene, b, time)
    elif sticky and a.swarm is not None and (scene.solo or b.mode == PASSIVE):
        _perch(scene, a, b, time)
    else:
        link = join(WELD if sticky else CONTACT, a, b, offset_x, offset_y)
        if sticky:
            _weld(link)
        _collide_groups(scene, link, bounce, closing > slow, time)


def _count_impact(scene: Scene, m: Mover, time: float) -> None:
    if not m.fixed:
        scene.work += 1
        m.impacts += 1
        m.instant_impacts = m.instant_impacts + 1 if time - m.t0 <= 1e-12 * scene.dt else 0


def _check_limits(scene: Scene, m: Mover) -> None:
    limit = FEWEST_IMPACTS if scene.work > scene.work_limit else scene.impact_limit
    if m.impacts > limit and m.mode == EXACT and m.swarm is None:
        m.mode = LOOSE
        m.jammed = JAMMED_TICKS


def _resume(scene: Scene, m: Mover, time: float) -> None:
    if m.fixed or m.mode == PASSIVE or not m.alive or (scene.solo and m.swarm is None):
        return
    if _exhausted(scene, m):
        begin_group(scene)
        gather(scene, m)
        take_group(scene, time)
        stall(scene, True)
        schedule_group(scene)
    else:
        replan(scene, m, time)


def _exhausted(scene: Scene, m: Mover) -> bool:
    if m.instant_impacts > 2 * INSTANT_IMPACTS:
        return True
    return m.impacts > 4 * FEWEST_IMPACTS and scene.work > scene.work_limit


def _meet_without_force(
    scene: Scene, a: Mover, b: Mover, offset_x: float, offset_y: float, time: float
) -> None:
    ends_a = impact_of(a) == VANISH or (b.edge and a.border == VANISH_BORDER)
    ends_b = impact_of(b) == VANISH and not scene.solo
    # A swarm member keeps no links from span to span: if it starts inside, that is old news.
    known = a.swarm is not None and not a.touched and time == 0.0 and scene.gap.distance < 0.0
    if ends_a or ends_b or not known:
        scene.hits.record(scene.start + time, a, b, scene.gap)
    if ends_a:
        destroy(scene, a, time)
    if ends_b:
        destroy(scene, b, time)
    if not (ends_a or ends_b):
        join(INSIDE, a, b, offset_x, offset_y)


def detach(scene: Scene, m: Mover, connectors_too: bool) -> list[Mover]:
    """Cuts a mover's links, and returns those that it leaves."""
    links: list[Link] = list(m.links)
    if m.fixed:
        for one in scene.active:
            for link in one.links:
                if link.b is m and link.kind not in (ROD, SPRING):
                    links.append(link)
        for flock in scene.flocks:
            for one in flock.pushers:
                links += [held for held in one.links if held.b is m]
    left = []
    for link in links:
        if link.kind <= SPRING:
            left.append(partner(link, m))
            wake(partner(link, m))
        if connectors_too or link.kind not in (ROD, SPRING):
            unlink(link)
    return left


def mark_dead(scene: Scene, m: Mover) -> None:
    m.alive = False
    m.saved = None
    if m.swarm is None:
        scene.bereaved = True
        scene.disturbed = scene.disturbed or m.gm != 0.0
        if m.parked:
            scene.layout = object()


def destroy(scene: Scene, m: Mover, time: float) -> None:
    """Removes a mover in the middle of a span."""
    if not m.parked:
        move_to(m, time)
    if m.track is not None:
        m.track.end = scene.start + time - m.track.origin
    abandon_path(scene, m)
    mark_dead(scene, m)
    affected: list[Mover] = detach(scene, m, True)
    if m.gm != 0.0:
        affected = scene.active
    for other in affected:
        _resume(scene, other, time)


def blow_between(
    nx: float, ny: float, vx: float, vy: float, bounce: float, friction: float
) -> tuple[float, float]:
    """How much an impact changes the velocity of one body as seen from the other."""
    push = (1.0 + bounce) * max(0.0 - vx * nx - vy * ny, 0.0)
    most = friction * push
    rub = min(max(vy * nx - vx * ny, -most), most)
    return push * nx + rub * ny, push * ny - rub * nx


def _exchange(scene: Scene, a: Mover, b: Mover, bounce: float, time: float) -> None:
    """The textbook impact of two bodies. A passive one takes its share when the span ends."""
    nx, ny = scene.gap.nx, scene.gap.ny
    weight_a = a.inverse_mass
    weight_b = 0.0 if scene.solo else b.inverse_mass
    a_vx, a_vy = (a.end_vx, a.end_vy) if a.mode == PASSIVE else (a.svx, a.svy)
    b_vx, b_vy = (b.end_vx, b.end_vy) if b.mode == PASSIVE else (b.svx, b.svy)
    x, y = blow_between(nx, ny, a_vx - b_vx, a_vy - b_vy, bounce, friction_between(a, b))
    share = weight_a / (weight_a + weight_b)
    _set_velocity(a, a_vx + share * x, a_vy + share * y, time)
    if weight_b > 0.0:
        share = weight_b / (weight_a + weight_b)
        _set_velocity(b, b_vx - share * x, b_vy - share * y, time)


def _set_velocity(m: Mover, vx: float, vy: float, time: float) -> None:
    if m.mode == PASSIVE:
        wake(m)
        m.end_vx, m.end_vy = vx, vy
    else:
        m.x, m.y, m.t0, m.vx, m.vy = m.sx, m.sy, time, vx, vy


def _glance(
    scene: Scene,
    a: Mover,
    b: Mover,
    bounce: float,
    sticky: bool,
    offset_x: float,
    offset_y: float,
    time: float,
) -> None:
    """One impact with the edge of a crowd, after which the pair waits for the next span."""
    _exchange(scene, a, b, bounce, time)
    link = join(UNSWEPT, a, b, offset_x, offset_y)
    if sticky:
        # The weld takes hold when the span ends.
        link.length = 1.0
        link.offset_x, link.offset_y = a.sx - b.sx, a.sy - b.sy
    elif bounce == 0.0 and a.swarm is None:
        a.jammed = b.jammed = JAMMED_TICKS
    _resume(scene, a, time)
    _resume(scene, b, time)


def finish_unswept(link: Link) -> None:
    if link.length > 0.0:
        link.kind, link.length = WELD, 0.0
        link.a.stuck, link.b.stuck = link.a.impact == STICK, link.b.impact == STICK
    else:
        unlink(link)


def _perch(scene: Scene, member: Mover, host: Mover, time: float) -> None:
    """Sticks a swarm member to something that it may not disturb."""
    link = Link(WELD, member, host)
    member.links.append(link)
    member.stuck = True
    _set_velocity(member, host.svx, host.svy, time)
    abandon_path(scene, member)
    set_passive(member, member.vx, member.vy, scene.span)


def _weld(link: Link) -> None:
    a, b = link.a, link.b
    link.offset_x, link.offset_y = a.sx - b.sx, a.sy - b.sy
    a.stuck = a.impact == STICK
    b.stuck = b.impact == STICK and not b.fixed
    if a.stuck:
        a.spin = 0.0
        a.saved = None


def _collide_groups(scene: Scene, fresh: Link, bounce: float, landing: bool, time: float) -> None:
    """An impact that is passed on at once through rods and through loaded contacts."""
    a, b = fresh.a, fresh.b
    closing = max(-scene.gap.opening, 0.0)
    fresh.nx, fresh.ny = scene.gap.nx, scene.gap.ny
    begin_group(scene)
    gather(scene, a)
    take_group(scene, time)
    scene.work += len(scene.members)
    if landing and bounce == 0.0 and is_ridden(fresh) and not (a.walks or a.held):
        _grip_ledge(a, b)
    load_group(scene, time)
    contacts = 0
    for link in scene.bonds:
        if link.kind == ROD:
            observe_rod(link)
        elif link.kind == CONTACT and link is not fresh:
            # Balls that merely touch pass a blow along one by one, as in Newton's cradle.
            loaded = link.normal_force * (link.a.inverse_mass + link.b.inverse_mass) > (
                still_acceleration(link.a, link.b)
            )
            springy = bounce > 0.0 and bounce_between(link.a, link.b) > 0.0
            if not observe(scene, link) or (springy and not loaded):
                unlink(link)
            elif not link.b.fixed:
                contacts += 1
    solved = _solve_impact(scene, fresh, bounce * closing)
    if solved:
        keep_velocities(scene)
    if contacts >= EXACT_CONTACTS:
        # Too many to go on exactly: they coast apart from each other, and crowd in the next span.
        scene.tick_bound = True
        for m in scene.members:
            if m.swarm is None:
                m.mode, m.jammed = LOOSE, JAMMED_TICKS
        if not b.fixed and fresh.kind == CONTACT:
            fresh.kind = UNSWEPT
            scene.bonds.remove(fresh)
    if solved and not _exhausted(scene, a):
        plan_group(scene, time)
    else:
        stall(scene, True)
    schedule_group(scene)


def _grip_ledge(rider: Mover, ledge: Mover) -> None:
    """Brings a rider that has just landed up to the ledge's own speed."""
    ledge_speed = ledge.vx * ledge.cosine + ledge.vy * ledge.sine
    lag = ledge_speed - (rider.vx * ledge.cosine + rider.vy * ledge.sine)
    most = 2.0 * abs(ledge_speed)
    lag = min(max(lag, -most), most)
    rider.vx += lag * ledge.cosine
    rider.vy += lag * ledge.sine


def _solve_impact(scene: Scene, fresh: Link, rebound: float) -> bool:
    add_velocity_rows(scene, True)
    for row in scene.solver.rows:
        if row.link is fresh and not row.across:
            row.target = rebound
    if not scene.solver.solve():
        return rebound > 0.0 and _solve_impact(scene, fresh, 0.0)
    work = size = 0.0
    for row in scene.solver.rows:
        a, b = row.a, row.b
        before = row.nx * (a.svx - b.svx) + row.ny * (a.svy - b.svy)
        work += row.push * (before + row.nx * (a.ux - b.ux) + row.ny * (a.uy - b.uy))
        size += abs(row.push * before)
    # Newton's law of restitution can create energy where friction ties several contacts together.
    return work <= 1e-9 * size or rebound == 0.0 or _solve_impact(scene, fresh, 0.0)

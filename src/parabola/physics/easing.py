"""Moving bodies without giving them speed: out of overlaps, and never through anything fixed."""

from __future__ import annotations

from .mover import ROD, VANISH, VANISH_BORDER, WELD, Link, Mover, sample, wake
from .neighbours import find_near, padding
from .scene import Scene
from .shapes import FATAL, SOLID, measure, meeting, skin_between
from .support import joint_error, joint_slack
from .tolerances import CROWD_SLOP, EASING_RATE, SELF_CLEARING_TICKS


def is_barrier(scene: Scene, m: Mover, other: Mover, offset_x: float, offset_y: float) -> bool:
    """Whether the other is in m's way. If so, scene.gap measures them as they are now."""
    kind = meeting(m, other)
    # What vanishes on impact must not be moved past the thing that would end it.
    fatal = (
        kind == FATAL
        and m.impact == VANISH
        and other.fixed
        and not (other.edge and m.border == VANISH_BORDER)
    )
    if kind != SOLID and not fatal:
        return False
    gap = scene.gap
    sample(m, m.t0)
    sample(other, other.t0)
    skin = skin_between(m, other)
    gap.tie = 4.0 * skin + 2.0 * CROWD_SLOP * m.girth
    gap.any_clear_face = True
    measure(m, other, offset_x, offset_y, gap)
    gap.any_clear_face = False
    return gap.over and not (other.one_way and gap.distance < -4.0 * skin)


def confine(scene: Scene, m: Mover, dx: float, dy: float, duration: float) -> tuple[float, float]:
    """As much of a straight move as the fixed things allow. Still ones outrank moving ones."""
    gap = scene.gap
    reach = abs(dx) + abs(dy) + 2.0 * scene.fixed_speed * duration + padding(m)
    across, up = m.reach_x + reach, m.reach_y + reach
    count = find_near(scene, m, None, m.x - across, m.y - up, m.x + across, m.y + up)
    vx, vy = m.vx, m.vy
    for attempt in range(4):
        clear = True
        length = max(abs(dx), abs(dy))
        if length > reach:
            # Nothing is known of what lies farther off.
            dx, dy = dx * reach / length, dy * reach / length
        for index in range(count):
            other = scene.near[index]
            carried_x, carried_y = other.vx * duration, other.vy * duration
            if attempt >= 2 and (carried_x != 0.0 or carried_y != 0.0):
                continue
            # At a sharp corner, the way it is going picks the face.
            m.vx, m.vy = (dx / duration, dy / duration) if duration > 0.0 else (dx, dy)
            offset_x, offset_y = scene.near_offsets[2 * index], scene.near_offsets[2 * index + 1]
            if not is_barrier(scene, m, other, offset_x, offset_y):
                continue
            room = max(gap.distance, 0.0)
            inward = gap.nx * (carried_x - dx) + gap.ny * (carried_y - dy)
            if inward - room > 1e-15 * reach:
                clear = False
                if attempt < 3:
                    dx += (inward - room) * gap.nx
                    dy += (inward - room) * gap.ny
                else:
                    dx, dy = dx * room / inward, dy * room / inward
        if clear:
            break
    m.vx, m.vy = vx, vy
    return dx, dy


def _nudge(scene: Scene, m: Mover, dx: float, dy: float) -> tuple[float, float]:
    if m.fixed or (dx == 0.0 and dy == 0.0):
        return 0.0, 0.0
    dx, dy = confine(scene, m, dx, dy, 0.0)
    m.x += dx
    m.y += dy
    if dx != 0.0 or dy != 0.0:
        wake(m)
    return dx, dy


def _part(scene: Scene, link: Link, dx: float, dy: float) -> None:
    """Moves a by this much relative to b, sharing the move by mass."""
    a, b = link.a, link.b
    share = 1.0 if a.swarm is not None else a.inverse_mass / (a.inverse_mass + b.inverse_mass)
    moved_x, moved_y = _nudge(scene, a, share * dx, share * dy)
    if a.swarm is None:
        other_x, other_y = _nudge(scene, b, moved_x - dx, moved_y - dy)
        if not b.fixed:
            _nudge(scene, a, dx + other_x - moved_x, dy + other_y - moved_y)


def ease_overlaps(scene: Scene) -> None:
    gap = scene.gap
    for link in scene.overlaps:
        a, b = link.a, link.b
        if not (a.alive and b.alive) or a.stuck or b.stuck:
            continue
        sample(a, a.t0)
        sample(b, b.t0)
        gap.tie = 4.0 * skin_between(a, b)
        measure(a, b, link.offset_x, link.offset_y, gap)
        depth = -gap.distance
        if depth > max(gap.tie, gap.opening * SELF_CLEARING_TICKS * scene.dt):
            scene.tick_bound = True
            girth = a.girth if b.fixed else min(a.girth, b.girth)
            rate = EASING_RATE * max(girth if girth > 0.0 else b.girth, depth)
            move = min(depth, max(rate, 1e-3 * scene.width if girth == 0.0 else 0.0))
            move *= min(scene.span / scene.dt, 1.0)
            _part(scene, link, move * gap.nx, move * gap.ny)
    scene.overlaps.clear()


def mend_joints(scene: Scene) -> None:
    """Brings rods back to length, and stuck things along, after one end was put elsewhere."""
    for _ in range(20):
        mended = True
        for m in scene.active:
            if m.fixed or m.asleep or m.crowded:
                continue
            for link in m.links:
                if link.kind in (ROD, WELD):
                    sample(link.a, 0.0)
                    sample(link.b, 0.0)
                    dx, dy = joint_error(link)
                    if abs(dx) + abs(dy) > joint_slack(link):
                        mended = False
                        _part(scene, link, dx, dy)
        if mended:
            return

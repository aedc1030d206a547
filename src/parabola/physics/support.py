"""Lasting contacts and joints in a small group: which hold, and with what force."""

from __future__ import annotations

from math import inf

from .forces import apply_forces, up_for
from .governors import add_brake_rows, add_limit_rows, engage_brake, limit_speed, sign
from .groups import load_group
from .mover import (
    CONTACT,
    OVERALL,
    PER_AXIS,
    ROD,
    SPRING,
    WELD,
    Link,
    Mover,
    is_moving,
    norm,
    partner,
    sample,
    unlink,
)
from .neighbours import note_overlap
from .rows import Row, excess
from .scene import Scene
from .shapes import (
    bounce_between,
    friction_between,
    measure,
    skin_between,
    still_acceleration,
    still_speed,
)
from .tolerances import SLIVER, STEEPEST_GROUND, STILL_ACCELERATION, SURE_GRIP


def observe(scene: Scene, link: Link) -> bool:
    """Measures a contact afresh, and says whether it is still one."""
    a, b, gap = link.a, link.b, scene.gap
    skin = skin_between(a, b)
    gap.tie = 4.0 * skin
    measure(a, b, link.offset_x, link.offset_y, gap)
    link.nx, link.ny = gap.nx, gap.ny
    link.arc = gap.bend > 0.0
    if link.arc:
        link.arc_x = a.sx - b.sx - gap.nx / gap.bend
        link.arc_y = a.sy - b.sy - gap.ny / gap.bend
    slow = still_speed(a, b, scene.dt)
    link.slip = sign(gap.sliding) if abs(gap.sliding) > slow else 0.0
    return gap.over and gap.distance <= 4.0 * skin and gap.opening <= slow


def _swing(link: Link) -> float:
    """Turns a rod or a curved contact to the sampled state, and gives its centripetal need."""
    a, b = link.a, link.b
    dx, dy = a.sx - b.sx - link.arc_x, a.sy - b.sy - link.arc_y
    length = norm(dx, dy)
    if length == 0.0:
        return 0.0
    link.nx, link.ny = dx / length, dy / length
    sliding = (a.svx - b.svx) * link.ny - (a.svy - b.svy) * link.nx
    return -sliding * sliding / length


def observe_rod(link: Link) -> None:
    link.arc, link.arc_x, link.arc_y = True, link.offset_x, link.offset_y
    _swing(link)


def shift_apart(link: Link, dx: float, dy: float) -> None:
    a, b = link.a, link.b
    share = a.inverse_mass / (a.inverse_mass + b.inverse_mass)
    if not a.fixed:
        a.x = a.sx = a.x + share * dx
        a.y = a.sy = a.y + share * dy
    if not b.fixed:
        b.x = b.sx = b.x - (1.0 - share) * dx
        b.y = b.sy = b.y - (1.0 - share) * dy


def joint_error(link: Link) -> tuple[float, float]:
    """How far a rod's or a weld's `a` is from where it belongs."""
    dx = link.a.sx - link.b.sx - link.offset_x
    dy = link.a.sy - link.b.sy - link.offset_y
    if link.kind == WELD:
        return -dx, -dy
    length = norm(dx, dy)
    if length == 0.0:
        return 0.0, link.length
    return (link.length - length) * dx / length, (link.length - length) * dy / length


def joint_slack(link: Link) -> float:
    """An error smaller than this is rounding, and is trimmed without a look at what is near."""
    return skin_between(link.a, link.b) + 0.1 * SLIVER * link.length


def _review_links(scene: Scene) -> bool:
    """Drops parted contacts and trims rounding drift. True if velocities need mending too."""
    gap = scene.gap
    mend = False
    for link in scene.bonds:
        if not link.alive or link.kind == SPRING:
            continue
        a, b = link.a, link.b
        skin, slow = skin_between(a, b), still_speed(a, b, scene.dt)
        if link.kind != CONTACT:
            dx, dy = joint_error(link)
            if abs(dx) + abs(dy) <= joint_slack(link):
                shift_apart(link, dx, dy)
            if link.kind == ROD:
                observe_rod(link)
            mend = True
        elif not observe(scene, link) or (
            gap.opening < -slow and (a.touched or b.touched) and bounce_between(a, b) > 0.0
        ):
            unlink(link)
        else:
            if gap.distance < -1e3 * skin:
                note_overlap(scene, a, b, link.offset_x, link.offset_y)
            elif abs(gap.distance) > 0.1 * skin:
                shift_apart(link, -gap.distance * gap.nx, -gap.distance * gap.ny)
            sticking = link.slip == 0.0 and gap.sliding != 0.0 and friction_between(a, b) > 0.0
            mend = mend or sticking or gap.opening < -1e-3 * slow
    return mend


def add_velocity_rows(scene: Scene, rubbing: bool) -> None:
    """Rows that keep the group's links from closing, in an impact or with no friction."""
    scene.solver.rows.clear()
    for link in scene.bonds:
        if link.alive and link.kind != SPRING:
            a, b = link.a, link.b
            a.ux, a.uy, b.ux, b.uy = a.svx, a.svy, b.svx, b.svy
            _add_main_rows(scene, link)
            grip = friction_between(a, b) if link.kind == CONTACT else 0.0
            if grip > 0.0 and rubbing:
                _add_across(scene, link, 0.0).grip = grip
            elif grip > 0.0 and link.slip == 0.0:
                _add_across(scene, link, 2.0 * min(a.mass, b.mass) * still_speed(a, b, scene.dt))


def _add_main_rows(scene: Scene, link: Link) -> Row:
    low = 0.0 if link.kind == CONTACT else -inf
    row = scene.solver.add(link.a, link.b, link.nx, link.ny, low, inf)
    row.link, row.name = link, "rod" if link.kind == ROD else "normal"
    if link.kind == WELD:
        _add_across(scene, link, inf)
    return row


def _add_across(scene: Scene, link: Link, most: float) -> Row:
    row = scene.solver.add(link.a, link.b, link.ny, 0.0 - link.nx, -most, most)
    row.link, row.name, row.across = link, "friction", True
    return row


def keep_velocities(scene: Scene) -> None:
    for row in scene.solver.rows:
        if not row.a.fixed:
            row.a.vx, row.a.vy = row.a.ux, row.a.uy
        if not row.b.fixed:
            row.b.vx, row.b.vy = row.b.ux, row.b.uy


def _stop_the_still(scene: Scene) -> None:
    for m in scene.members:
        if abs(m.vx) + abs(m.vy) <= STILL_ACCELERATION * m.pull * scene.dt:
            m.vx = m.vy = m.svx = m.svy = 0.0


def settle(scene: Scene, time: float) -> bool:
    """Makes the group's state agree with its links and limits. False if it is being crushed."""
    for m in scene.members:
        limit_speed(m)
        engage_brake(m, scene.dt)
    load_group(scene, time)
    if not _review_links(scene):
        if len(scene.bonds):
            _stop_the_still(scene)
        return True
    add_velocity_rows(scene, False)
    if not scene.solver.solve():
        return False
    keep_velocities(scene)
    _stop_the_still(scene)
    for m in scene.members:
        limit_speed(m)
        engage_brake(m, scene.dt)
    load_group(scene, time)
    for link in scene.bonds:
        if link.alive and link.kind == CONTACT and not observe(scene, link):
            unlink(link)
    return True


def holds_up(link: Link, m: Mover, up_x: float, up_y: float) -> bool:
    """Whether this is a contact that m stands on."""
    lift = link.nx * up_x + link.ny * up_y
    return link.kind == CONTACT and (lift if link.a is m else -lift) > STEEPEST_GROUND


def is_ridden(link: Link) -> bool:
    ledge = link.b
    return ledge.ledge and holds_up(link, link.a, -ledge.sine, ledge.cosine)


def is_gripped(link: Link) -> bool:
    """Whether the contact never slips: under a walker's feet, or a rider left to itself."""
    a, b = link.a, link.b
    if (a.walks and holds_up(link, a, a.up_x, a.up_y)) or (
        b.walks and holds_up(link, b, b.up_x, b.up_y)
    ):
        return True
    unpushed = a.force_x == 0.0 and a.force_y == 0.0 and not a.held
    if not (link.slip == 0.0 and unpushed and is_moving(b) and is_ridden(link)):
        return False
    for other in a.links:  # noqa: SIM110
        if other.kind in (ROD, SPRING):
            return False
    return True


def find_forces(scene: Scene, time: float) -> bool:
    """Builds the rows for the loaded group, and leaves its accelerations in the s fields."""
    scene.solver.rows.clear()
    for link in scene.bonds:
        if link.alive and link.kind != SPRING:
            row = _add_main_rows(scene, link)
            if link.kind == CONTACT:
                grip = friction_between(link.a, link.b)
                if is_gripped(link):
                    _add_across(scene, link, 0.0).grip = SURE_GRIP
                    link.slip = 0.0
                elif grip == 0.0:
                    link.slip = 0.0
                elif link.slip == 0.0:
                    _add_across(scene, link, 0.0).grip = grip
                else:
                    row.slant = -link.slip * grip
    for m in scene.members:
        add_limit_rows(scene, m)
    _prefer_normal_forces(scene, time)
    solved = constrain(scene)
    braked = False
    for m in scene.members:
        braked = add_brake_rows(scene, m) or braked
    if braked:
        apply_forces(scene, time)
        solved = constrain(scene)
    return solved


def _prefer_normal_forces(scene: Scene, time: float) -> None:
    """Starts from the frictionless answer, so that friction carries no load that it need not."""
    rows: list[Row] = scene.solver.rows
    smooth = [row for row in rows if row.grip == 0.0]
    if 1 < len(smooth) < len(rows):
        scene.solver.rows = smooth
        constrain(scene)
        scene.solver.rows = rows
        apply_forces(scene, time)


def constrain(scene: Scene) -> bool:
    """Adds what the rows demand to the group's accelerations."""
    if len(scene.solver.rows) == 0:
        return True
    for row in scene.solver.rows:
        a, b, link = row.a, row.b, row.link
        a.ux, a.uy, b.ux, b.uy = a.sax, a.say, b.sax, b.say
        if link is None:
            if a.limit == OVERALL and row.low == 0.0:
                speed = max(norm(a.svx, a.svy), 1e-100)
                row.nx, row.ny = -a.svx / speed, -a.svy / speed
        elif link.arc and row.across:
            row.nx, row.ny = link.ny, 0.0 - link.nx
        elif link.arc:
            row.target = _swing(link)
            row.nx, row.ny = link.nx, link.ny
    solved = scene.solver.solve()
    for row in scene.solver.rows:
        row.a.sax, row.a.say, row.b.sax, row.b.say = row.a.ux, row.a.uy, row.b.ux, row.b.uy
    return solved


def commit_rows(scene: Scene) -> None:
    """Drops the rows that are letting go, and sets overpowered grips sliding."""
    kept: list[Row] = []
    for row in scene.solver.rows:
        link, a = row.link, row.a
        slack = excess(row)
        moving = abs(slack) > still_acceleration(a, row.b)
        if link is None:
            if moving and row.low == 0.0:
                a.capped_x = a.capped_x and a.limit == PER_AXIS and row.nx == 0.0
                a.capped_y = a.capped_y and row.ny == 0.0
            elif moving and a.brake == PER_AXIS and row.name == "brake":
                a.slide_x += sign(slack) * row.nx
                a.slide_y += sign(slack) * row.ny
            else:
                kept.append(row)
        elif not link.alive:
            continue
        elif not row.across:
            link.normal_force = row.push
            if moving and link.kind == CONTACT and row.push == 0.0:
                unlink(link)
            else:
                kept.append(row)
        elif moving and 0.0 < row.grip < SURE_GRIP:
            link.slip = sign(slack)
            normal = kept[len(kept) - 1]
            normal.slant = -link.slip * row.grip
        else:
            kept.append(row)
    scene.solver.rows = kept
    for m in scene.members:
        m.pull = max(m.pull, abs(m.sax) + abs(m.say))
        if abs(m.sax) + abs(m.say) <= 0.1 * STILL_ACCELERATION * m.pull:
            m.sax = m.say = 0.0


def contacts_hold(scene: Scene, time: float) -> bool:
    """Whether each contact is still on the same feature then, and slipping the same way."""
    gap = scene.gap
    for link in scene.bonds:
        if link.alive and link.kind == CONTACT:
            a, b = link.a, link.b
            if b.fixed:
                sample(b, time)
            gap.tie = 4.0 * skin_between(a, b)
            measure(a, b, link.offset_x, link.offset_y, gap)
            if not gap.over or (gap.bend > 0.0) != link.arc:
                return False
            if not link.arc and abs(gap.nx - link.nx) + abs(gap.ny - link.ny) > 1e-11:
                return False
            if link.slip * gap.sliding < -0.5 * still_speed(a, b, scene.dt):
                return False
    return True


def ground_of(scene: Scene, m: Mover) -> Link | None:
    up_x, up_y = up_for(scene, m)
    for link in m.links:
        if holds_up(link, m, up_x, up_y) and partner(link, m).alive:
            return link
    return None

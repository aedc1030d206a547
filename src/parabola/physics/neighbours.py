"""Finding what a mover might meet, and putting those meetings on the agenda."""

from __future__ import annotations

from math import inf

from .agenda import GAS_TOUCH, PATH_END, TOUCH
from .buffers import more_doubles
from .gas import TOO_CLOSE
from .grid import Grid
from .mover import (
    CONTACT,
    EXACT,
    OPEN_BORDER,
    PASSIVE,
    VANISH,
    VANISH_BORDER,
    WRAP_BORDER,
    Link,
    Mover,
    is_moving,
    link_between,
    sample,
)
from .scene import Scene
from .shapes import SOLID, STRANGERS, meeting
from .sweep import clearly_miss, first_touch
from .tolerances import ROUNDING, SKIN


def wraps(m: Mover) -> bool:
    return m.border == WRAP_BORDER and m.shuttle is None and (not m.fixed or is_moving(m))


def cell_size(scene: Scene, movers: list[Mover], span: float) -> float:
    """A little more than the usual box, leaving out the giants."""
    usual = inf
    for _ in range(2):
        total, count = 0.0, 0
        for index in range(0, len(movers), 1 + len(movers) // 100):
            m = movers[index]
            size = 2.0 * max(m.reach_x, m.reach_y) + span * max(abs(m.vx), abs(m.vy))
            if size <= 2.0 * usual:
                total += size
                count += 1
        usual = total / max(count, 1)
    return 1.9 * usual if usual > 1e-9 * scene.width else 1e-3 * scene.width


def padding(m: Mover) -> float:
    """Enough to make the boxes of touching things overlap."""
    return 10.0 * SKIN * (m.reach_x + m.reach_y) + 200.0 * ROUNDING * (abs(m.x) + abs(m.y))


def refresh_layout(scene: Scene) -> None:
    if scene.unparked:
        scene.unparked = False
        scene.active = [m for m in scene.movers if not m.parked]
        scene.layout = object()
    if scene.gridded_layout is not scene.layout:
        scene.gridded_layout = scene.layout
        parked: list[Mover] = [m for m in scene.movers if m.parked]
        scene.parked_grid.reset(len(parked), cell_size(scene, parked, 0.0))
        scene.parked_sensors = False
        for one in parked:
            scene.parked_sensors = scene.parked_sensors or one.impact >= VANISH
            across, up = one.reach_x + padding(one), one.reach_y + padding(one)
            scene.parked_grid.insert(one, one.x - across, one.y - up, one.x + across, one.y + up)


def _note_near(scene: Scene, count: int, other: Mover, offset_x: float, offset_y: float) -> int:
    if count == len(scene.near):
        scene.near.append(other)
        if 2 * count + 2 > len(scene.near_offsets):
            scene.near_offsets = more_doubles(scene.near_offsets, 2 * count + 2)
    scene.near[count] = other
    scene.near_offsets[2 * count], scene.near_offsets[2 * count + 1] = offset_x, offset_y
    return count + 1


def find_near(
    scene: Scene, m: Mover, grid: Grid | None, left: float, bottom: float, right: float, top: float
) -> int:
    """Counts what may lie in this box, and lists it in scene.near with its offsets.

    That is the parked, the borders, and whatever is in `grid`: with none, all else that is fixed.
    With the scene's own grid goes the gas, for those that are not in it.
    """
    count = 0
    gas = scene.gas
    if gas.seated and grid is scene.grid and not m.ticket:
        for index in range(gas.within(left, bottom, right, top)):
            count = _note_near(scene, count, gas.ball_at(gas.found[index]), 0.0, 0.0)
    first_x = last_x = first_y = last_y = 0
    if scene.wraps:
        reach = scene.wrap_reach
        first_x, last_x = -1 if left < reach else 0, 1 if right > scene.width - reach else 0
        first_y, last_y = -1 if bottom < reach else 0, 1 if top > scene.height - reach else 0
    for shift_x in range(first_x, last_x + 1):
        for shift_y in range(first_y, last_y + 1):
            dx, dy = shift_x * scene.width, shift_y * scene.height
            # An image counts if this body reaches across the border, or if the other does.
            direct = (shift_x == 0 and shift_y == 0) or (
                wraps(m)
                and _crosses(shift_x, left, right, scene.width)
                and _crosses(shift_y, bottom, top, scene.height)
            )
            if not direct and (left > scene.width or bottom > scene.height or min(right, top) < 0):
                continue
            low_x, low_y, high_x, high_y = left - dx, bottom - dy, right - dx, top - dy
            for source in range(3 if grid is scene.grid and not m.shy else 2):
                searched = scene.shy_grid if source == 2 else grid if source else scene.parked_grid
                if searched is not None and searched.levels:
                    for index in range(searched.search(low_x, low_y, high_x, high_y)):
                        other = searched.entries[searched.found[index]]
                        if other is not m and other.alive and (direct or wraps(other)):
                            count = _note_near(scene, count, other, dx, dy)
            if grid is None:
                for other in scene.drifting:
                    across = other.reach_x + abs(other.vx) * scene.span + padding(other)
                    up = other.reach_y + abs(other.vy) * scene.span + padding(other)
                    if (
                        low_x - across <= other.x <= high_x + across
                        and low_y - up <= other.y <= high_y + up
                        and other.alive
                        and (direct or wraps(other))
                    ):
                        count = _note_near(scene, count, other, dx, dy)
    if m.border not in (OPEN_BORDER, WRAP_BORDER) and (
        not m.fixed or (m.border == VANISH_BORDER and m.shuttle is None)
    ):
        if left <= 0.0:
            count = _note_near(scene, count, scene.edges[0], 0.0, 0.0)
        if bottom <= 0.0:
            count = _note_near(scene, count, scene.edges[1], 0.0, 0.0)
        if right >= scene.width:
            count = _note_near(scene, count, scene.edges[2], 0.0, 0.0)
        if top >= scene.height:
            count = _note_near(scene, count, scene.edges[3], 0.0, 0.0)
    return count


def _crosses(shift: int, low: float, high: float, size: float) -> bool:
    return shift == 0 or (high >= size if shift > 0 else low <= 0.0)


def reset_grids(scene: Scene, movers: list[Mover], sparing: bool) -> None:
    """Empties the grids for these. If `sparing`, the first tag that ignores itself is set apart."""
    shy_tag = None
    shy = 0
    if sparing:
        for m in movers:
            if m.tag is not None and m.tag in m.ignores:
                shy_tag = shy_tag or m.tag
                m.shy = m.tag == shy_tag
                shy += m.shy
    cell = cell_size(scene, scene.active, scene.span)
    # Some of the gas may leave it.
    scene.grid.reset(len(movers) - shy + len(scene.gas.balls) // 16, cell)
    scene.shy_grid.reset(shy, cell)


def _grid_for(scene: Scene, m: Mover) -> Grid:
    return scene.shy_grid if m.shy else scene.grid


def abandon_path(scene: Scene, m: Mover) -> None:
    m.stamp += 1
    if m.entry:
        _grid_for(scene, m).withdraw(m.entry)
        m.entry = 0
    elif m.ticket:
        scene.gas.unseat(m, scene.agenda.count())


def schedule(scene: Scene, m: Mover, search: bool) -> None:
    """Files a mover's new path, and what it meets among the paths filed so far."""
    if m.track is not None:
        m.track.record(m, scene.start)
    if m.ticket:
        seat = scene.gas.reseat(m)
        if seat >= 0:
            schedule_in_gas(scene, seat, m.t0, 0)
            return
        m.ticket = 0
    _schedule_in_grid(scene, m, search)


def schedule_gas(scene: Scene) -> None:
    """Schedules the first paths of all the balls in the gas, once everything else is filed."""
    scene.gas.seat_all()
    for seat in range(scene.gas.seated):
        schedule_in_gas(scene, seat, 0.0, seat + 1)


def schedule_in_gas(scene: Scene, seat: int, time: float, from_seat: int) -> None:
    """Finds what a line meets: the gas from a seat on, and all that is not gas."""
    gas = scene.gas
    for index in range(gas.approaching(seat, time, from_seat)):
        other = gas.found[index]
        when = gas.touch_time(seat, other, time) if other != seat else inf
        if when <= scene.span:
            a, b = (seat, other) if gas.ball_in[seat] < gas.ball_in[other] else (other, seat)
            if when == TOO_CLOSE:
                schedule_pair(scene, gas.ball_at(a), gas.ball_at(b), 0.0, 0.0, time)
            else:
                scene.agenda.add(GAS_TOUCH, when, scene.earth, scene.earth, a, b)
    left, bottom, right, top = gas.box_of(seat, time)
    if (
        min(left, bottom) <= 0.0
        or right >= scene.width
        or top >= scene.height
        or (scene.parked_grid.levels and scene.parked_grid.search(left, bottom, right, top))
        or (scene.grid.levels and scene.grid.search(left, bottom, right, top))
        or (scene.shy_grid.levels and scene.shy_grid.search(left, bottom, right, top))
    ):
        _schedule_in_grid(scene, gas.ball_at(seat), True)


def _schedule_in_grid(scene: Scene, m: Mover, search: bool) -> None:
    h = m.t1 - m.t0
    end_x, end_y = m.x + h * (m.vx + h * m.x2), m.y + h * (m.vy + h * m.y2)
    if m.curved:
        sample(m, m.t1)
        end_x, end_y = m.sx, m.sy
    pad = padding(m) + m.jerk * h * h * h * 0.125
    across, up = (
        m.reach_x + pad + abs(m.x2) * h * h * 0.25,
        m.reach_y + pad + abs(m.y2) * h * h * 0.25,
    )
    left, right = min(m.x, end_x) - across, max(m.x, end_x) + across
    bottom, top = min(m.y, end_y) - up, max(m.y, end_y) + up
    if search and m.tangible:
        for index in range(find_near(scene, m, scene.grid, left, bottom, right, top)):
            other = scene.near[index]
            dx, dy = scene.near_offsets[2 * index], scene.near_offsets[2 * index + 1]
            if clearly_miss(m, other, dx, dy):
                continue
            if _leads(m, other):
                schedule_pair(scene, m, other, dx, dy, m.t0)
            else:
                schedule_pair(scene, other, m, 0.0 - dx, 0.0 - dy, m.t0)
    if m.t1 < scene.span:
        scene.agenda.add(PATH_END, m.t1, m, m, 0.0, 0.0)
    if m.tangible and not (scene.solo or m.ticket):
        m.entry = _grid_for(scene, m).insert(m, left, bottom, right, top)


def _leads(m: Mover, other: Mover) -> bool:
    """Whether m is the `a` of the pair: the swarm, else the one that moves, else the older."""
    if other.edge or other.one_way or m.one_way:
        return not m.one_way or other.edge
    if m.fixed != other.fixed:
        return other.fixed
    if m.swarm is not None or other.swarm is not None:
        return m.swarm is not None
    return m.id < other.id


def schedule_pair(
    scene: Scene, a: Mover, b: Mover, offset_x: float, offset_y: float, time: float
) -> None:
    kind = meeting(a, b)
    if kind == STRANGERS:
        return
    if kind == SOLID and (a.mode != EXACT or b.mode != EXACT):
        # The crowd has looked after itself, though not while it slept.
        if b.fixed:
            if a.mode == PASSIVE:
                return
        elif a.mode != EXACT and b.mode != EXACT:
            return
    if len(a.links) and link_between(a, b, offset_x, offset_y) is not None:
        return
    when = first_touch(a, b, offset_x, offset_y, kind, time, scene.gap)
    if kind == SOLID and scene.gap.overlapping:
        note_overlap(scene, a, b, offset_x, offset_y)
    if when != inf:
        scene.agenda.add(TOUCH, when, a, b, offset_x, offset_y)


def note_overlap(scene: Scene, a: Mover, b: Mover, offset_x: float, offset_y: float) -> None:
    """Lists a pair for easing apart, once."""
    if a.impacts == 0 and b.impacts == 0 and a.t0 == 0.0 and b.t0 == 0.0:
        overlap = Link(CONTACT, a, b)
        overlap.offset_x, overlap.offset_y = offset_x, offset_y
        scene.overlaps.append(overlap)

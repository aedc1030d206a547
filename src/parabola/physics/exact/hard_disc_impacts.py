"""The impact of two balls of the gas, on its arrays where that gives the same as `resolve`."""

from __future__ import annotations

from parabola.common.vec import norm
from parabola.native.c_types import prefetch
from parabola.physics.exact.event_queue import (
    EVENT_DOUBLES,
    EVENT_KIND,
    EVENT_OTHER_SEAT,
    EVENT_SEAT,
    GAS_TOUCH,
    EventQueue,
)
from parabola.physics.exact.hard_disc_kernels import (
    LINE_BORN,
    LINE_DOUBLES,
    LINE_RADIUS,
    TRAIT_BOUNCE,
    TRAIT_DOUBLES,
    TRAIT_FRICTION,
    TRAIT_WEIGHT,
)
from parabola.physics.exact.hard_discs import Gas
from parabola.physics.exact.impacts import impact_velocity_change, resolve
from parabola.physics.exact.scheduling import schedule_bounced
from parabola.physics.state.world_state import WorldState
from parabola.physics.tolerances import FEWEST_IMPACTS, STILL_ACCELERATION, STILL_SPEED


def meet_in_gas(world: WorldState, seat: int, other: int, time: float, event: int) -> None:
    gas = world.gas
    a, b = LINE_DOUBLES * seat, LINE_DOUBLES * other
    if event < max(gas.lines[a + LINE_BORN], gas.lines[b + LINE_BORN]):
        return
    if not _bounce_lines(world, seat, other, time):
        resolve(world, gas.ball_at(seat), gas.ball_at(other), 0.0, 0.0, time)


def _bounce_lines(world: WorldState, seat: int, other: int, time: float) -> bool:
    """False, with nothing changed, unless it is a plain bounce that no limit of work applies to."""
    gas = world.gas
    ball_a, ball_b = gas.ball_in[seat], gas.ball_in[other]
    if max(gas.missed[ball_a], gas.missed[ball_b]) >= FEWEST_IMPACTS:
        return False
    a, b = LINE_DOUBLES * seat, LINE_DOUBLES * other
    a_vx, a_vy, b_vx, b_vy = gas.lines[a + 2], gas.lines[a + 3], gas.lines[b + 2], gas.lines[b + 3]
    a_x, a_y = gas.lines[a] + time * a_vx, gas.lines[a + 1] + time * a_vy
    b_x, b_y = gas.lines[b] + time * b_vx, gas.lines[b + 1] + time * b_vy
    per_length = 1.0 / norm(a_x - b_x, a_y - b_y)
    nx, ny = (a_x - b_x) * per_length, (a_y - b_y) * per_length
    of_a, of_b = TRAIT_DOUBLES * ball_a, TRAIT_DOUBLES * ball_b
    bounce = max(gas.traits[of_a + TRAIT_BOUNCE], gas.traits[of_b + TRAIT_BOUNCE])
    closing = (b_vx - a_vx) * nx + (b_vy - a_vy) * ny
    slow = STILL_SPEED * (abs(a_vx) + abs(a_vy) + abs(b_vx) + abs(b_vy))
    slow += 5.0 * STILL_ACCELERATION * (abs(gas.x2) + abs(gas.y2)) * world.span
    if bounce * closing <= 2.0 * slow:
        return False

    friction = max(gas.traits[of_a + TRAIT_FRICTION], gas.traits[of_b + TRAIT_FRICTION])
    x, y = impact_velocity_change(nx, ny, a_vx - b_vx, a_vy - b_vy, bounce, friction)
    weight_a, weight_b = gas.traits[of_a + TRAIT_WEIGHT], gas.traits[of_b + TRAIT_WEIGHT]
    share_a, share_b = weight_a / (weight_a + weight_b), weight_b / (weight_a + weight_b)
    a_vx, a_vy = a_vx + share_a * x, a_vy + share_a * y
    b_vx, b_vy = b_vx - share_b * x, b_vy - share_b * y
    stray = max(
        gas.stray_of(seat, time, a_x, a_y, a_vx, a_vy),
        gas.stray_of(other, time, b_x, b_y, b_vx, b_vy),
    )
    if stray > gas.most_stray:
        return False

    gas.stray = max(gas.stray, stray)
    gas.set_line(seat, time, a_x, a_y, a_vx, a_vy)
    gas.set_line(other, time, b_x, b_y, b_vx, b_vy)
    gas.lines[a + LINE_BORN] = gas.lines[b + LINE_BORN] = world.queue.added
    gas.missed[ball_a] += 1
    gas.missed[ball_b] += 1
    world.work += 2
    a_x, a_y = a_x + time * time * gas.x2, a_y + time * time * gas.y2
    radius = gas.lines[a + LINE_RADIUS]
    world.hits.add(
        world.start + time, gas.balls[ball_a], gas.balls[ball_b],
        a_x - nx * radius, a_y - ny * radius, nx, ny, closing, a_x, a_y,
        norm(x, y) / (weight_a + weight_b),
    )  # fmt: skip
    schedule_bounced(world, seat, other, time)
    return True


def prefetch_impacts(gas: Gas, queue: EventQueue) -> None:
    """Impacts fall all over the gas, so what they read is fetched in stages, buckets ahead."""
    if queue.due + 3 > queue.last_bucket:
        return
    event = queue.latest[queue.due + 3] - 1
    while event >= 0:
        prefetch(queue.events, EVENT_DOUBLES * event)
        prefetch(queue.events, EVENT_DOUBLES * event + EVENT_OTHER_SEAT)
        event = queue.before[event] - 1
    for ahead in range(2, 0, -1):
        event = queue.latest[queue.due + ahead] - 1
        while event >= 0:
            at = EVENT_DOUBLES * event
            if queue.events[at + EVENT_KIND] == GAS_TOUCH:
                seat: int = int(queue.events[at + EVENT_SEAT])
                other: int = int(queue.events[at + EVENT_OTHER_SEAT])
                if ahead == 2:
                    gas.prefetch_seat(seat)
                    gas.prefetch_seat(other)
                else:
                    gas.prefetch_ball(seat)
                    gas.prefetch_ball(other)
                    gas.prefetch_around(seat)
            event = queue.before[event] - 1

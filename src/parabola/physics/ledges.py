"""Ledges that shuttle along paths, and the bodies that ride them."""

from __future__ import annotations

from math import inf

from .mover import Mover, is_moving, partner, sample, wake
from .neighbours import padding
from .scene import Scene
from .shapes import SOLID, measure, meeting, skin_between
from .support import holds_up, is_ridden
from .tolerances import STEEPEST_GROUND


def set_out(ledge: Mover) -> None:
    """Gives a ledge the velocity of its present leg. Its shuttle lists (ux, uy, length)."""
    ux, uy, _ = ledge.shuttle[ledge.leg]
    ledge.vx, ledge.vy = ux * ledge.pace, uy * ledge.pace


def time_to_turn(ledge: Mover) -> float:
    return ledge.leg_left / ledge.pace if ledge.pace > 0.0 else inf


def travel(ledge: Mover, span: float, dt: float) -> None:
    ledge.leg_left -= span * ledge.pace
    while ledge.pace > 0.0 and ledge.leg_left <= 1e-10 * dt * ledge.pace:
        ledge.leg = (ledge.leg + 1) % len(ledge.shuttle)
        ledge.leg_left += ledge.shuttle[ledge.leg][2]
        set_out(ledge)


def carry_riders(scene: Scene) -> None:
    """Passes each ledge's change of velocity on to all that stands on it, once."""
    scene.visit += 1
    for ledge in scene.drifting:
        dvx, dvy = ledge.vx - ledge.carry_x, ledge.vy - ledge.carry_y
        if not ledge.ledge or (dvx == 0.0 and dvy == 0.0):
            continue
        ledge.carry_x, ledge.carry_y = ledge.vx, ledge.vy
        riders: list[Mover] = []
        for m in scene.active:
            for link in m.links:
                if link.b is ledge and m.visit != scene.visit and is_ridden(link):
                    m.visit = scene.visit
                    riders.append(m)
        for rider in riders:
            wake(rider)
            rider.vx += dvx
            rider.vy += dvy
            for link in rider.links:
                above = partner(link, rider)
                if above.fixed or above.visit == scene.visit:
                    continue
                if holds_up(link, above, -ledge.sine, ledge.cosine):
                    above.visit = scene.visit
                    riders.append(above)


def board_ledges(scene: Scene) -> None:
    """A body that was just put on a moving ledge, or told to stand still on it, goes along."""
    placed: list[Mover] = []
    for ledge in scene.drifting:
        if ledge.ledge and is_moving(ledge):
            if len(placed) == 0:
                for m in scene.active:
                    if m.touched and not (m.fixed or m.held) and (m.vx == 0.0 or m.vy == 0.0):
                        placed.append(m)
                if len(placed) == 0:
                    return
            _board(scene, ledge, placed)


def _board(scene: Scene, ledge: Mover, placed: list[Mover]) -> None:
    gap = scene.gap
    scene.visit += 1
    supports: list[Mover] = [ledge]
    for support in supports:
        for m in placed:
            reach = m.reach_y + support.reach_y + padding(m) + padding(support)
            if m.visit == scene.visit or abs(m.y - support.y) > reach:
                continue
            sample(m, 0.0)
            sample(support, 0.0)
            gap.tie = 4.0 * skin_between(m, support)
            measure(m, support, 0.0, 0.0, gap)
            on_top = gap.ny * ledge.cosine - gap.nx * ledge.sine > STEEPEST_GROUND
            if (
                on_top
                and gap.over
                and abs(gap.distance) <= gap.tie
                and meeting(m, support) == SOLID
            ):
                m.visit = scene.visit
                supports.append(m)
                m.vx = ledge.vx if m.vx == 0.0 else m.vx
                m.vy = ledge.vy if m.vy == 0.0 else m.vy

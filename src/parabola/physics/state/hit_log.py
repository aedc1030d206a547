"""The hits of one tick."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Final

from parabola.native.buffers import doubles, more_doubles
from parabola.native.c_types import Doubles
from parabola.physics.collision.distance import Gap, touch_point
from parabola.physics.collision.materials import bounce_between
from parabola.physics.state.body_state import BodyState

# Time, point, normal, speed, the centre of a, and the impulse.
HIT_DOUBLES: Final = 9


@dataclass(slots=True, eq=False)
class HitLog:
    """One tick's hits as plain numbers, so that a hit that nobody reads costs no object."""

    numbers: Doubles = field(default_factory=lambda: doubles(HIT_DOUBLES))
    pairs: list[BodyState] = field(default_factory=list)
    broken: list[Any] = field(default_factory=list)  # joints
    start: float = 0.0  # the world's time as the tick began
    iterated: bool = False  # the iterative solver moved something

    def count(self) -> int:
        return len(self.pairs) // 2

    def record(self, time: float, a: BodyState, b: BodyState, gap: Gap) -> None:
        """Logs a measured touch, with no impulse as yet."""
        x, y = touch_point(a, b, gap)
        speed = max(0.0 - gap.opening, 0.0)
        self.add(time, a, b, x, y, gap.nx, gap.ny, speed, a.sx, a.sy, 0.0)

    def copy(self, log: HitLog, index: int) -> None:
        """Adds a hit from another log."""
        at = HIT_DOUBLES * self.count()
        if at + HIT_DOUBLES > len(self.numbers):
            self.numbers = more_doubles(self.numbers, at + HIT_DOUBLES)
        for place in range(HIT_DOUBLES):
            self.numbers[at + place] = log.numbers[HIT_DOUBLES * index + place]
        self.pairs.append(log.pairs[2 * index])
        self.pairs.append(log.pairs[2 * index + 1])

    def set_impulse(self, index: int, size: float) -> None:
        self.numbers[HIT_DOUBLES * index + 8] = size

    def set_inelastic(self, index: int) -> None:
        """Gives a hit the impulse that stops two particles closing."""
        weight = self.pairs[2 * index].inverse_mass + self.pairs[2 * index + 1].inverse_mass
        self.set_impulse(index, self.numbers[HIT_DOUBLES * index + 5] / weight)

    def write(
        self, time: float, a: BodyState, b: BodyState, x: float, y: float, nx: float, ny: float,
        speed: float, a_x: float, a_y: float,
    ) -> int:  # fmt: skip
        """Logs a hit and gives its index. Until it is set, the impulse is that of two particles."""
        weight = a.inverse_mass + b.inverse_mass
        impulse = (1.0 + bounce_between(a, b)) * speed / weight if weight > 0.0 else 0.0
        return self.add(time, a, b, x, y, nx, ny, speed, a_x, a_y, impulse)

    def add(
        self, time: float, a: BodyState, b: BodyState, x: float, y: float, nx: float, ny: float,
        speed: float, a_x: float, a_y: float, impulse: float,
    ) -> int:  # fmt: skip
        index = self.count()
        at = HIT_DOUBLES * index
        if at + HIT_DOUBLES > len(self.numbers):
            self.numbers = more_doubles(self.numbers, at + HIT_DOUBLES)
        self.numbers[at], self.numbers[at + 1], self.numbers[at + 2] = time, x, y
        self.numbers[at + 3], self.numbers[at + 4], self.numbers[at + 5] = nx, ny, speed
        self.numbers[at + 6], self.numbers[at + 7] = a_x, a_y
        self.numbers[at + 8] = impulse
        self.pairs.append(a)
        self.pairs.append(b)
        return index


def log_after(last: HitLog, start: float) -> HitLog:
    """The log of the next tick, with room for about as many hits."""
    log = HitLog()
    log.start = start
    count = last.count()
    if count > 1:
        log.numbers = doubles(HIT_DOUBLES * (count + count // 8))
    return log

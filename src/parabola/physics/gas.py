"""The broad phase for many small balls that fall alike.

Seen from a frame that falls with them, they fly in straight lines, so the time at which two touch
is the root of a quadratic. Their lines are copied into one array, sorted by where each began the
span, so that a search reads a few short runs of memory and none of the movers.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf, sqrt
from typing import Final

from .buffers import doubles, ints
from .grid import cell_of
from .mover import BOUNCE, EXACT, Mover, is_round
from .native import Doubles, Ints, kernel, start_of

# With fewer bodies than this, the grid is as fast.
FEWEST_IN_GAS: Final = 64
# A line is x, y, vx, vy and the radius, then the place where its ball began the span.
LINE_RADIUS: Final = 4
HOME_X: Final = 5
HOME_Y: Final = 6
LINE_DOUBLES: Final = 7
# Where the line of a ball that has left its path is put, so that nothing finds it.
NOWHERE: Final = 1e100
# In place of a time: the pair is touching or grazing, which is for the sweep to judge.
TOO_CLOSE: Final = -1.0


@kernel
def _sift_lines(
    lines: Doubles,
    first: int,
    end: int,
    x: float,
    y: float,
    vx: float,
    vy: float,
    radius: float,
    time: float,
    left: float,
    found: Ints,
    count: int,
) -> int:
    """Adds the seats that may come within reach of a ball at (x, y) in the time that is left."""
    for seat in range(first, end):
        at = LINE_DOUBLES * seat
        dx = x - lines[at] - time * lines[at + 2]
        dy = y - lines[at + 1] - time * lines[at + 3]
        ux, uy = vx - lines[at + 2], vy - lines[at + 3]
        reach = radius + 1.0001 * lines[at + LINE_RADIUS]
        clear = dx * dx + dy * dy - reach * reach
        opening = dx * ux + dy * uy
        # No branches: the processor would guess them wrongly.
        found[count] = seat
        count += (clear <= left * (abs(opening) - opening)) & (
            opening * opening >= clear * (ux * ux + uy * uy)
        )
    return count


@dataclass(slots=True, eq=False)
class Gas:
    """Balls are admitted one by one and then seated. Cells repeat in both directions."""

    balls: list[Mover] = field(default_factory=list)  # Mover.ticket counts these from 1
    waiting: Doubles = field(default_factory=lambda: doubles(1))  # their lines, in that order
    seat_of: Ints = field(default_factory=lambda: ints(1))
    ball_in: Ints = field(default_factory=lambda: ints(1))
    lines: Doubles = field(default_factory=lambda: doubles(1))
    first_seat: Ints = field(default_factory=lambda: ints(1))  # of each cell
    seated: int = 0
    rows: int = 1
    columns: int = 1
    per_row: float = 1.0
    per_column: float = 1.0
    span: float = 0.0
    x2: float = 0.0
    y2: float = 0.0
    # How far from its home any part of a ball gets, along either axis, and how far it may.
    stray: float = 0.0
    most_stray: float = 0.0
    found: Ints = field(default_factory=lambda: ints(1))

    def empty(self) -> None:
        self.balls.clear()
        self.seated = 0

    def prepare(self, most: int, cell: float, span: float, ax: float, ay: float) -> None:
        if most >= len(self.found):
            self.waiting = doubles(2 * most * LINE_DOUBLES)
            self.lines = doubles(2 * most * LINE_DOUBLES)
            self.seat_of, self.ball_in, self.found = ints(2 * most), ints(2 * most), ints(2 * most)
        self.span, self.x2, self.y2 = span, 0.5 * ax, 0.5 * ay
        self.stray, self.most_stray = 0.0, 0.8 * cell
        self.per_row, self.per_column = 0.8 / cell, 3.0 / cell

    def _is_plain(self, m: Mover) -> bool:
        return (
            m.x2 == self.x2
            and m.y2 == self.y2
            and m.t1 == self.span
            and m.mode == EXACT
            and m.impact == BOUNCE
            and m.slot == 0
            and m.tangible
            and not m.curved
            and is_round(m)
            and len(m.links) == 0
            and not m.ignores
        )

    def admit(self, m: Mover) -> bool:
        """Takes in a ball with its first path of the span, if it is of the kind."""
        stray = m.radius + self.span * max(abs(m.vx), abs(m.vy))
        if stray > self.most_stray or not self._is_plain(m):
            return False
        self.stray = max(self.stray, stray)
        at = LINE_DOUBLES * len(self.balls)
        self.waiting[at] = self.waiting[at + HOME_X] = m.x
        self.waiting[at + 1] = self.waiting[at + HOME_Y] = m.y
        self.waiting[at + 2], self.waiting[at + 3] = m.vx, m.vy
        self.waiting[at + LINE_RADIUS] = m.radius
        self.balls.append(m)
        m.ticket = len(self.balls)
        return True

    def seat_all(self) -> None:
        count = self.seated = len(self.balls)
        self.rows, self.columns = 4, 16
        while self.rows * self.columns < 2 * count:
            self.rows *= 2
            self.columns *= 2
        cells = self.rows * self.columns
        self.first_seat = ints(cells + 1)
        for ball in range(count):
            at = LINE_DOUBLES * ball
            row = cell_of(self.waiting[at + 1], self.per_row) & (self.rows - 1)
            column = cell_of(self.waiting[at], self.per_column) & (self.columns - 1)
            self.seat_of[ball] = row * self.columns + column
            self.first_seat[row * self.columns + column] += 1
        total = 0
        for cell in range(cells + 1):
            total += self.first_seat[cell]
            self.first_seat[cell] = total
        for ball in range(count):
            cell = self.seat_of[ball]
            seat = self.first_seat[cell] - 1
            self.first_seat[cell] = self.seat_of[ball] = seat
            self.ball_in[seat] = ball
            for part in range(LINE_DOUBLES):
                self.lines[LINE_DOUBLES * seat + part] = self.waiting[LINE_DOUBLES * ball + part]

    def ball_at(self, seat: int) -> Mover:
        return self.balls[self.ball_in[seat]]

    def unseat(self, m: Mover) -> None:
        self.lines[LINE_DOUBLES * self.seat_of[m.ticket - 1]] = NOWHERE

    def reseat(self, m: Mover) -> int:
        """Copies in a ball's new path and gives its seat, or -1 if it is no longer of the kind."""
        seat = self.seat_of[m.ticket - 1]
        at, time, left = LINE_DOUBLES * seat, m.t0, self.span - m.t0
        x, y = m.x - time * time * self.x2, m.y - time * time * self.y2
        vx, vy = m.vx - 2.0 * time * self.x2, m.vy - 2.0 * time * self.y2
        dx, dy = x - self.lines[at + HOME_X], y - self.lines[at + HOME_Y]
        stray = m.radius + max(max(abs(dx), abs(dy)), max(abs(dx + left * vx), abs(dy + left * vy)))
        if stray > self.most_stray or not self._is_plain(m):
            return -1
        self.stray = max(self.stray, stray)
        self.lines[at], self.lines[at + 1] = x - time * vx, y - time * vy
        self.lines[at + 2], self.lines[at + 3] = vx, vy
        return seat

    def keeps_inside(self, seat: int, width: float, height: float) -> bool:
        """Whether a ball is sure to stay clear of the borders."""
        x, y = self.lines[LINE_DOUBLES * seat + HOME_X], self.lines[LINE_DOUBLES * seat + HOME_Y]
        fall = self.span * self.span * (abs(self.x2) + abs(self.y2))
        reach = 1.001 * (self.stray + fall) + 1e-11 * (width + height)
        return reach < x < width - reach and reach < y < height - reach

    def within(self, left: float, bottom: float, right: float, top: float) -> int:
        """Counts the balls that may enter a box during the span, and puts their seats in `found`."""
        fall_x, fall_y = self.span * self.span * self.x2, self.span * self.span * self.y2
        reach = 1.001 * self.stray + 1e-11 * (abs(left) + abs(bottom))
        left, right = left - reach - max(fall_x, 0.0), right + reach - min(fall_x, 0.0)
        bottom, top = bottom - reach - max(fall_y, 0.0), top + reach - min(fall_y, 0.0)
        column, first_row = cell_of(left, self.per_column), cell_of(bottom, self.per_row)
        across = min(cell_of(right, self.per_column) - column + 1, self.columns)
        up = min(cell_of(top, self.per_row) - first_row + 1, self.rows)
        count = 0
        for row in range(first_row, first_row + up):
            start = (row & (self.rows - 1)) * self.columns
            first = column & (self.columns - 1)
            end = first + across
            while end > 0:
                last_seat = self.first_seat[start + min(end, self.columns)]
                for seat in range(self.first_seat[start + first], last_seat):
                    at = LINE_DOUBLES * seat
                    x, y = self.lines[at + HOME_X], self.lines[at + HOME_Y]
                    self.found[count] = seat
                    inside = (x >= left) & (x <= right) & (y >= bottom) & (y <= top)
                    count += inside & (self.lines[at] != NOWHERE)
                first, end = 0, end - self.columns
        return count

    def approaching(self, seat: int, time: float, from_seat: int) -> int:
        """Counts the balls, from a seat on, that this one may touch, and puts them in `found`."""
        at, left = LINE_DOUBLES * seat, self.span - time
        vx, vy = self.lines[at + 2], self.lines[at + 3]
        x, y = self.lines[at] + time * vx, self.lines[at + 1] + time * vy
        radius = 1.0001 * self.lines[at + LINE_RADIUS] + 1e-12 * (abs(x) + abs(y))
        reach = radius + 1.001 * self.stray
        column = cell_of(min(x, x + left * vx) - reach, self.per_column)
        first_row = cell_of(min(y, y + left * vy) - reach, self.per_row)
        across = cell_of(max(x, x + left * vx) + reach, self.per_column) - column + 1
        up = cell_of(max(y, y + left * vy) + reach, self.per_row) - first_row + 1
        count = 0
        for row in range(first_row, first_row + min(up, self.rows)):
            start = (row & (self.rows - 1)) * self.columns
            first = column & (self.columns - 1)
            end = first + min(across, self.columns)
            while end > 0:
                count = _sift_lines(
                    start_of(self.lines),
                    max(self.first_seat[start + first], from_seat),
                    self.first_seat[start + min(end, self.columns)],
                    x, y, vx, vy, radius, time, left,
                    start_of(self.found),
                    count,
                )  # fmt: skip
                first, end = 0, end - self.columns
        return count

    def touch_time(self, seat: int, other: int, time: float) -> float:
        """When two balls next touch: a time from this one on, infinity or TOO_CLOSE."""
        a, b = LINE_DOUBLES * seat, LINE_DOUBLES * other
        ux, uy = self.lines[a + 2] - self.lines[b + 2], self.lines[a + 3] - self.lines[b + 3]
        dx = self.lines[a] - self.lines[b] + time * ux
        dy = self.lines[a + 1] - self.lines[b + 1] + time * uy
        opening = dx * ux + dy * uy
        if opening >= 0.0 and time > 0.0:
            return inf
        reach = self.lines[a + LINE_RADIUS] + self.lines[b + LINE_RADIUS]
        doubt = 1e-4 * reach + 1e-12 * (abs(self.lines[a]) + abs(self.lines[a + 1]))
        clear = dx * dx + dy * dy - reach * reach
        square = ux * ux + uy * uy
        discriminant = opening * opening - square * clear
        margin = doubt * (2.0 * reach + doubt)
        if clear <= margin or discriminant <= square * margin or opening >= 0.0:
            return TOO_CLOSE
        return time + clear / (sqrt(discriminant) - opening)

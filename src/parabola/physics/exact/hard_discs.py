"""Many small balls that fall alike, on arrays.

Seen from a frame that falls with them, they fly in straight lines, so the time at which two touch
is the root of a quadratic. The lines are sorted by place, so that a search reads a few short runs
of memory. While a ball meets only its like, its body is left out of date, and need not even have a
path. Anything else gets the body through `ball_at`, and from then to the end of the span it is the
line that follows the body.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf, sqrt
from typing import Final

from parabola.native import loader
from parabola.native.buffers import doubles, ints
from parabola.native.c_types import Doubles, Ints, prefetch, start_of
from parabola.physics.collision.hash_grid import cell_of
from parabola.physics.exact.hard_disc_kernels import (
    BOX_MARGIN,
    HOME_X,
    HOME_Y,
    LINE_BORN,
    LINE_DOUBLES,
    LINE_RADIUS,
    TRAIT_BOUNCE,
    TRAIT_DOUBLES,
    TRAIT_FRICTION,
    TRAIT_SINCE,
    TRAIT_WEIGHT,
    USUAL_RUN,
    last_impact,
    list_neighbours,
    list_seats,
    near_cell,
    sift_neighbours,
    sort_into_seats,
)
from parabola.physics.exact.hard_disc_sweep import MOST_TRIED, SWEEP_INTS, SWEEP_LANES
from parabola.physics.state.body_state import BOUNCE, EXACT, OFF, BodyState, is_round
from parabola.physics.state.path import set_parabola
from parabola.physics.tolerances import FARTHEST_CELL, RUNAWAY, SAFE_ROUNDING

# With fewer bodies than this, the grid is as fast.
FEWEST_IN_GAS: Final = 64
# In place of a count of impacts that the body has missed: it must miss none.
FOLLOWED: Final = 1000
# Where the line of a ball that has left its path is put, so that nothing finds it.
NOWHERE: Final = 1e100
# In place of a time: the pair is touching or grazing, which is for the sweep to judge.
TOO_CLOSE: Final = -1.0

# Pairs that come within this share of their radii of just touching are TOO_CLOSE.
GRAZE: Final = 1e-5
BOX_ROUNDING: Final = 1e-11  # the share of its coordinates by which a box is widened


def is_plain_ball(body: BodyState) -> bool:
    if body.turns or body.paired or body.impact != BOUNCE or not body.tangible:
        return False
    return is_round(body) and len(body.ignores) == 0 and len(body.constraints) == 0


def must_be_followed(body: BodyState) -> bool:
    """Whether its body must be given each new path at once."""
    if body.held or body.walks or body.brake != OFF or body.limit != OFF:
        return True
    return body.expires != inf or body.trajectory is not None


@dataclass(slots=True, eq=False)
class Gas:
    """Balls are admitted one by one, and then seated. Cells repeat in both directions."""

    # These are in the order of admission, which BodyState.gas_index counts from 1.
    balls: list[BodyState] = field(default_factory=list)  # past `count`, those of an earlier span
    count: int = 0
    cells: Ints = field(default_factory=lambda: ints(1))  # the column and row of each home
    traits: Doubles = field(default_factory=lambda: doubles(1))
    missed: Ints = field(default_factory=lambda: ints(1))  # impacts, or FOLLOWED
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
    # What `sweep_seats` works on, and the pairs that it lists.
    parts: Doubles = field(default_factory=lambda: doubles(1))
    slacks: Doubles = field(default_factory=lambda: doubles(1))
    notes: Ints = field(default_factory=lambda: ints(1))
    pairs: Ints = field(default_factory=lambda: ints(1))

    def empty(self) -> None:
        self.count = self.seated = 0

    def forget(self) -> None:
        """Drops the traits that it keeps from one span to the next."""
        self.empty()
        self.balls.clear()

    def prepare(self, most: int, cell: float, span: float, ax: float, ay: float) -> None:
        if most >= len(self.missed):
            room = most + most // 4 + 1
            self.forget()
            self.traits, self.lines = doubles(room * TRAIT_DOUBLES), doubles(room * LINE_DOUBLES)
            self.cells, self.found = ints(2 * room), ints(2 * room + USUAL_RUN)
            self.missed, self.seat_of, self.ball_in = ints(room), ints(room), ints(room)
            self.parts = doubles(LINE_BORN * (room + SWEEP_LANES))
            self.slacks, self.notes = doubles(MOST_TRIED), ints(SWEEP_INTS)
            self.pairs = ints(2 * (room + MOST_TRIED))
        # Adding zero drops the sign of a zero, as adding a body's own force does.
        self.span, self.x2, self.y2 = span, 0.5 * ax + 0.0, 0.5 * ay + 0.0
        self.stray, self.most_stray = 0.0, cell
        self.per_row, self.per_column = 0.9 / cell, 3.0 / cell

    def suits(self, body: BodyState) -> bool:
        """Whether a body with a path is of the kind."""
        if body.slot or body.mode != EXACT or body.curved or body.t1 != self.span:
            return False
        return body.x2 == self.x2 and body.y2 == self.y2 and is_plain_ball(body)

    def admit(self, body: BodyState, followed: bool) -> bool:
        """Takes in a ball of the kind as the span begins, unless it is too fast or too far off."""
        x, y, vx, vy, half = body.x, body.y, body.vx, body.vy, 0.5 * self.span
        ball, at = self.count, TRAIT_DOUBLES * self.count
        if not (body.coasted and ball < len(self.balls) and self.balls[ball] is body):
            self._learn(body)
        stray = self.traits[at + LINE_RADIUS] + half * max(abs(vx), abs(vy))
        in_range = (abs(x) + abs(y)) * self.per_column < 0.1 * FARTHEST_CELL
        if stray > self.most_stray or not in_range:
            return False
        self.stray = max(self.stray, stray)
        body.gas_index = self.count = ball + 1
        home_x, home_y = x + half * vx, y + half * vy
        self.traits[at], self.traits[at + 1] = x, y
        self.traits[at + 2], self.traits[at + 3] = vx, vy
        self.traits[at + TRAIT_SINCE] = 0.0
        self.traits[at + HOME_X], self.traits[at + HOME_Y] = home_x, home_y
        self.cells[2 * ball] = near_cell(home_x, self.per_column)
        self.cells[2 * ball + 1] = near_cell(home_y, self.per_row)
        self.missed[ball] = FOLLOWED if followed else 0
        return True

    def _learn(self, body: BodyState) -> None:
        """Copies in the settings of the next ball."""
        if self.count == len(self.balls):
            self.balls.append(body)
        else:
            self.balls[self.count] = body
        at = TRAIT_DOUBLES * self.count
        self.traits[at + LINE_RADIUS] = body.radius
        self.traits[at + TRAIT_WEIGHT] = body.inverse_mass
        self.traits[at + TRAIT_BOUNCE] = body.bounce
        self.traits[at + TRAIT_FRICTION] = body.friction

    def close_admission(self) -> None:
        if self.count < len(self.balls):
            del self.balls[self.count :]

    def seat_all(self) -> None:
        self.seated = self.count
        self.rows, self.columns = 4, 16
        while self.rows * self.columns < 2 * self.count:
            self.rows *= 2
            self.columns *= 2
        self.first_seat = ints(self.rows * self.columns + 1)
        sort_into_seats(
            start_of(self.cells), start_of(self.traits), self.count, self.rows, self.columns,
            start_of(self.first_seat), start_of(self.seat_of), start_of(self.ball_in),
            start_of(self.lines),
        )  # fmt: skip

    def ball_at(self, seat: int) -> BodyState:
        """The body, which is up to date from now on."""
        ball = self.ball_in[seat]
        body = self.balls[ball]
        self.catch_up(body)
        self.missed[ball] = FOLLOWED
        return body

    def catch_up(self, body: BodyState) -> None:
        """Gives a body the path that its ball has had since its last impact."""
        ball, ax, ay = body.gas_index - 1, 2.0 * self.x2, 2.0 * self.y2
        if not body.planned:
            body.planned, body.pull = True, abs(ax) + abs(ay)
            set_parabola(body, ax, ay, self.span)
        if 0 < self.missed[ball] < FOLLOWED:
            body.t0, body.x, body.y, body.vx, body.vy = last_impact(
                start_of(self.traits), ball, self.x2, self.y2
            )
            body.impacts = self.missed[ball]
            body.asleep = False
            set_parabola(body, ax, ay, self.span)

    def land(self, body: BodyState) -> bool:
        """Ends the span of a body that has had no path, unless its numbers have run away."""
        time, x, y, vx, vy = last_impact(
            start_of(self.traits), body.gas_index - 1, self.x2, self.y2
        )
        left = self.span - time
        x, y = x + left * (vx + left * self.x2), y + left * (vy + left * self.y2)
        vx, vy = vx + left * (2.0 * self.x2), vy + left * (2.0 * self.y2)
        if not abs(x) + abs(y) + abs(vx) + abs(vy) <= RUNAWAY:
            return False
        body.x, body.y, body.vx, body.vy = x, y, vx, vy
        body.gas_index, body.touched, body.coasted = 0, False, True
        return True

    def unseat(self, body: BodyState, events: int) -> None:
        at = LINE_DOUBLES * self.seat_of[body.gas_index - 1]
        self.lines[at], self.lines[at + LINE_BORN] = NOWHERE, events

    def reseat(self, body: BodyState) -> int:
        """Copies in a body's new path and gives its seat, or -1 if it is no longer of the kind."""
        seat, time = self.seat_of[body.gas_index - 1], body.t0
        x, y = body.x - time * time * self.x2, body.y - time * time * self.y2
        vx, vy = body.vx - 2.0 * time * self.x2, body.vy - 2.0 * time * self.y2
        stray = self.stray_of(seat, time, x, y, vx, vy)
        if stray > self.most_stray or not self.suits(body):
            return -1
        self.stray = max(self.stray, stray)
        self.set_line(seat, time, x, y, vx, vy)
        return seat

    def stray_of(self, seat: int, time: float, x: float, y: float, vx: float, vy: float) -> float:
        at, left = TRAIT_DOUBLES * self.ball_in[seat], self.span - time
        dx, dy = x - self.traits[at + HOME_X], y - self.traits[at + HOME_Y]
        farthest = max(max(abs(dx), abs(dy)), max(abs(dx + left * vx), abs(dy + left * vy)))
        return farthest + self.lines[LINE_DOUBLES * seat + LINE_RADIUS]

    def set_line(self, seat: int, time: float, x: float, y: float, vx: float, vy: float) -> None:
        at, own = LINE_DOUBLES * seat, TRAIT_DOUBLES * self.ball_in[seat]
        self.lines[at] = self.traits[own] = x - time * vx
        self.lines[at + 1] = self.traits[own + 1] = y - time * vy
        self.lines[at + 2] = self.traits[own + 2] = vx
        self.lines[at + 3] = self.traits[own + 3] = vy
        self.traits[own + TRAIT_SINCE] = time

    def box_of(self, seat: int, time: float) -> tuple[float, float, float, float]:
        """Left, bottom, right and top of all that a ball covers from this time on."""
        at, span = LINE_DOUBLES * seat, self.span
        x, y, vx, vy = self.lines[at], self.lines[at + 1], self.lines[at + 2], self.lines[at + 3]
        fall = span * span * (abs(self.x2) + abs(self.y2))
        reach = BOX_MARGIN * (self.lines[at + LINE_RADIUS] + fall) + BOX_ROUNDING * (
            abs(x) + abs(y)
        )
        return (
            x + min(time * vx, span * vx) - reach,
            y + min(time * vy, span * vy) - reach,
            x + max(time * vx, span * vx) + reach,
            y + max(time * vy, span * vy) + reach,
        )

    def within(self, left: float, bottom: float, right: float, top: float) -> int:
        """Counts the balls that may enter a box in this span, and puts their seats in `found`."""
        fall_x, fall_y = self.span * self.span * self.x2, self.span * self.span * self.y2
        reach = BOX_MARGIN * self.stray + BOX_ROUNDING * (abs(left) + abs(bottom))
        column = cell_of(left - reach - max(fall_x, 0.0), self.per_column)
        first_row = cell_of(bottom - reach - max(fall_y, 0.0), self.per_row)
        across = cell_of(right + reach - min(fall_x, 0.0), self.per_column) - column + 1
        up = cell_of(top + reach - min(fall_y, 0.0), self.per_row) - first_row + 1
        listed = list_seats(
            start_of(self.found), 0, start_of(self.first_seat), self.rows, self.columns,
            first_row, up, column, across, 0,
        )  # fmt: skip
        count = 0
        for index in range(listed):
            seat = self.found[index]
            low_x, low_y, high_x, high_y = self.box_of(seat, 0.0)
            if low_x <= right and high_x >= left and low_y <= top and high_y >= bottom:
                self.found[count] = seat
                count += 1
        return count

    def sweep(self, seat: int, width: float, height: float, alone: bool) -> tuple[int, int]:
        """See `sweep_seats`. Unless the gas is `alone`, any ball may near something else."""
        fall = self.span * self.span * (abs(self.x2) + abs(self.y2))
        margin = 2.0 * (fall + BOX_ROUNDING * (width + height)) if alone else inf
        reached: int
        end: int
        reached, end = loader.widest("physics.exact.hard_disc_sweep").sweep_seats(
            self.lines, self.parts, self.first_seat, self.slacks, self.notes, self.pairs, seat,
            self.seated, self.rows, self.columns, self.per_row, self.per_column, self.stray,
            self.span, margin, width, height,
        )  # fmt: skip
        return reached, end

    def list_near(self, count: int, seat: int, time: float, least: int) -> int:
        """Adds the seats near a ball's line to `found`, which has room for two such lists."""
        return list_neighbours(
            start_of(self.lines), start_of(self.first_seat), start_of(self.found), count, seat,
            least, self.rows, self.columns, self.per_row, self.per_column, self.stray, time,
            self.span - time,
        )  # fmt: skip

    def sift(self, first: int, end: int, seat: int, time: float) -> int:
        """Keeps those of such a list that the ball may touch, and gives its new end."""
        return sift_neighbours(
            start_of(self.lines), start_of(self.found), first, end, seat, time, self.span - time
        )

    def prefetch_seat(self, seat: int) -> None:
        prefetch(self.lines, LINE_DOUBLES * seat)
        prefetch(self.lines, LINE_DOUBLES * seat + LINE_BORN)
        prefetch(self.ball_in, seat)

    def prefetch_ball(self, seat: int) -> None:
        ball = self.ball_in[seat]
        prefetch(self.traits, TRAIT_DOUBLES * ball)
        prefetch(self.traits, TRAIT_DOUBLES * ball + TRAIT_SINCE)
        prefetch(self.traits, TRAIT_DOUBLES * ball + TRAIT_FRICTION)
        prefetch(self.missed, ball)
        prefetch(self.balls, ball)

    def prefetch_around(self, seat: int) -> None:
        at = LINE_DOUBLES * seat
        if self.lines[at] == NOWHERE:
            return
        column = near_cell(self.lines[at], self.per_column) & (self.columns - 1)
        middle = near_cell(self.lines[at + 1], self.per_row)
        for row in range(middle - 1, middle + 2):
            at = LINE_DOUBLES * self.first_seat[(row & (self.rows - 1)) * self.columns + column]
            # A cache line holds 8 doubles.
            for line in range(-3, 4):
                prefetch(self.lines, at + 8 * line)

    def touch_time(self, seat: int, other: int, time: float) -> float:
        """When two balls next touch: a time from this one on, infinity or TOO_CLOSE."""
        a, b = LINE_DOUBLES * seat, LINE_DOUBLES * other
        ux, uy = self.lines[a + 2] - self.lines[b + 2], self.lines[a + 3] - self.lines[b + 3]
        dx = self.lines[a] - self.lines[b] + time * ux
        dy = self.lines[a + 1] - self.lines[b + 1] + time * uy
        opening = dx * ux + dy * uy
        reach = self.lines[a + LINE_RADIUS] + self.lines[b + LINE_RADIUS]
        doubt = GRAZE * reach + SAFE_ROUNDING * (abs(self.lines[a]) + abs(self.lines[a + 1]))
        margin = doubt * (2.0 * reach + doubt)
        clear = dx * dx + dy * dy - reach * reach
        if opening >= 0.0:
            # Overlaps are looked for only as a span begins.
            return TOO_CLOSE if time == 0.0 and clear <= margin else inf
        square = ux * ux + uy * uy
        discriminant = opening * opening - square * clear
        if discriminant < -square * margin:
            return inf
        if clear <= margin or discriminant <= square * margin:
            return TOO_CLOSE
        return time + clear / (sqrt(discriminant) - opening)

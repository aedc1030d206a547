"""The arrays of the gas, and the loops that sort and search them.

They have few branches, since the processor would guess those wrongly.
"""

from __future__ import annotations

from typing import Final

from parabola.native.c_types import Doubles, Ints, Small, kernel
from parabola.physics.tolerances import FARTHEST_CELL, SAFE_ROUNDING

# A seat's line is x, y, vx and vy at time 0 in the falling frame, and then these.
LINE_RADIUS: Final = 4
LINE_BORN: Final = 5  # how many events the queue had been given when the line began
LINE_DOUBLES: Final = 6
# A ball's traits start with a copy of its line and radius, which loops over bodies read in order.
TRAIT_SINCE: Final = 5  # the time of its last impact
HOME_X: Final = 6  # the middle of its first line, which decides its seat
HOME_Y: Final = 7
TRAIT_WEIGHT: Final = 8  # 1 / mass
TRAIT_BOUNCE: Final = 9
TRAIT_FRICTION: Final = 10
TRAIT_DOUBLES: Final = 11

# Searches look past the pairs that only graze: by a factor on a squared reach, or on a reach.
SIFT_MARGIN: Final = 1.0003
BOX_MARGIN: Final = 1.001
# Few searches cover more seats in a row.
USUAL_RUN: Final = 12


@kernel
def near_cell(coordinate: float, per_cell: float) -> int:
    """`cell_of`, for a place that is known to be in range."""
    cell: int = int(coordinate * per_cell + FARTHEST_CELL)
    return cell


@kernel
def sort_into_seats(
    cells: Ints, traits: Doubles, count: int, rows: int, columns: int,
    first_seat: Ints, seat_of: Ints, ball_in: Ints, lines: Doubles,
) -> None:  # fmt: skip
    for ball in range(count):
        cell = (cells[2 * ball + 1] & (rows - 1)) * columns + (cells[2 * ball] & (columns - 1))
        seat_of[ball] = cell
        first_seat[cell] += 1
    total = 0
    for cell in range(rows * columns + 1):
        total += first_seat[cell]
        first_seat[cell] = total
    for ball in range(count):
        cell = seat_of[ball]
        seat = first_seat[cell] - 1
        first_seat[cell] = seat_of[ball] = seat
        ball_in[seat] = ball
        for part in range(LINE_BORN):
            lines[LINE_DOUBLES * seat + part] = traits[TRAIT_DOUBLES * ball + part]
        lines[LINE_DOUBLES * seat + LINE_BORN] = 0.0


@kernel
def last_impact(
    traits: Doubles, ball: int, x2: float, y2: float
) -> tuple[float, float, float, float, float]:
    """Its time, or 0 if there was none, and the position and velocity just after."""
    at = TRAIT_DOUBLES * ball
    time, vx, vy = traits[at + TRAIT_SINCE], traits[at + 2], traits[at + 3]
    x, y = traits[at] + time * (vx + time * x2), traits[at + 1] + time * (vy + time * y2)
    return time, x, y, vx + 2.0 * time * x2, vy + 2.0 * time * y2


@kernel
def _list_run(seats: Ints, count: int, first: Small, end: Small) -> int:
    """Adds a run of seats to a list. It writes USUAL_RUN at least, whatever the length."""
    step: Small
    for step in range(4):
        seats[count + step] = first + step
        seats[count + 4 + step] = first + 4 + step
        seats[count + 8 + step] = first + 8 + step
    length = max(end - first, 0)
    for step in range(USUAL_RUN, length):
        seats[count + step] = first + step
    return count + length


@kernel
def is_usual_block(rows: int, columns: int, row: int, up: int, column: int, across: int) -> bool:
    """Whether some cells lie in three rows, none of which wraps round."""
    return up <= 3 and row + 3 <= rows and column + across <= columns


@kernel
def list_seats(
    seats: Ints, count: int, first_seat: Ints, rows: int, columns: int,
    row: int, up: int, column: int, across: int, least: Small,
) -> int:  # fmt: skip
    """Adds those in a block of cells to a list, from the seat `least` on."""
    row, column = row & (rows - 1), column & (columns - 1)
    if is_usual_block(rows, columns, row, up, column, across):
        at = row * columns + column
        count = _list_run(seats, count, max(first_seat[at], least), first_seat[at + across])
        at += columns
        end = first_seat[at + across] * (up > 1)
        count = _list_run(seats, count, max(first_seat[at], least), end)
        at += columns
        end = first_seat[at + across] * (up > 2)
        return _list_run(seats, count, max(first_seat[at], least), end)
    for each in range(row, row + min(up, rows)):
        at = (each & (rows - 1)) * columns
        first, last = column, column + min(across, columns)
        while last > 0:
            end = first_seat[at + min(last, columns)]
            count = _list_run(seats, count, max(first_seat[at + first], least), end)
            first, last = 0, last - columns
    return count


@kernel
def safe_radius(radius: float, x: float, y: float) -> float:
    return radius + SAFE_ROUNDING * (abs(x) + abs(y))


@kernel
def search_box(
    x: float, y: float, vx: float, vy: float, radius: float, stray: float, time: float, left: float
) -> tuple[float, float, float, float]:
    """Left, bottom, right and top of the homes of all that a line may touch from a time on."""
    half = 0.5 * left
    x, y = x + (time + half) * vx, y + (time + half) * vy
    reach = BOX_MARGIN * (safe_radius(radius, x, y) + stray)
    across, up = reach + half * abs(vx), reach + half * abs(vy)
    return x - across, y - up, x + across, y + up


@kernel
def least_square(dx: float, dy: float, ux: float, uy: float, span: float) -> float:
    """A squared distance that two lines do not come within in a whole span."""
    opening = dx * ux + dy * uy
    return dx * dx + dy * dy + span * (opening - abs(opening))


@kernel
def list_neighbours(
    lines: Doubles, first_seat: Ints, seats: Ints, count: int, seat: int, least: Small,
    rows: int, columns: int, per_row: float, per_column: float, stray: float, time: float,
    left: float,
) -> int:  # fmt: skip
    """Adds the seats near a line to a list, from the seat `least` on."""
    at = LINE_DOUBLES * seat
    low_x, low_y, high_x, high_y = search_box(
        lines[at], lines[at + 1], lines[at + 2], lines[at + 3], lines[at + LINE_RADIUS],
        stray, time, left,
    )  # fmt: skip
    column, row = near_cell(low_x, per_column), near_cell(low_y, per_row)
    across, up = near_cell(high_x, per_column) - column + 1, near_cell(high_y, per_row) - row + 1
    return list_seats(seats, count, first_seat, rows, columns, row, up, column, across, least)


@kernel
def sift_neighbours(
    lines: Doubles, seats: Ints, first: int, end: int, own: int, time: float, left: float
) -> int:
    """Closes up part of a list on those that may touch a line, and gives its new end."""
    at, twice = LINE_DOUBLES * own, 2.0 * left
    x, y, vx, vy = lines[at], lines[at + 1], lines[at + 2], lines[at + 3]
    radius = safe_radius(lines[at + LINE_RADIUS], x + time * vx, y + time * vy)
    kept = first
    for index in range(first, end):
        seat = seats[index]
        at = LINE_DOUBLES * seat
        dx, dy = x - lines[at], y - lines[at + 1]
        ux, uy = vx - lines[at + 2], vy - lines[at + 3]
        if time > 0.0:
            # This is quicker, and differs only for a pair that is parting, which cannot touch.
            dx, dy = dx + time * ux, dy + time * uy
            square = dx * (dx + twice * ux) + dy * (dy + twice * uy)
        else:
            square = least_square(dx, dy, ux, uy, left)
        reach = radius + lines[at + LINE_RADIUS]
        seats[kept] = seat
        kept += (square <= SIFT_MARGIN * reach * reach) & (seat != own)
    return kept

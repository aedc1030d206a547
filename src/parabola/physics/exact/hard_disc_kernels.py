"""The arrays of the gas, and the loops that sort and search them.

They have few branches, since the processor would guess those wrongly.
"""

from __future__ import annotations

from typing import Final

from parabola.native.c_types import Doubles, Ints, Small, kernel
from parabola.physics.collision.hash_grid import FARTHEST_CELL
from parabola.physics.tolerances import SAFE_ROUNDING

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
def list_seats(
    seats: Ints, count: int, first_seat: Ints, rows: int, columns: int,
    row: int, up: int, column: int, across: int, least: Small,
) -> int:  # fmt: skip
    """Adds those in a block of cells to a list, from the seat `least` on."""
    row, column = row & (rows - 1), column & (columns - 1)
    if up <= 3 and row + 3 <= rows and column + across <= columns:  # as most blocks are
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
def _radius_at(lines: Doubles, at: int, time: float) -> float:
    """With a margin for the rounding of its place."""
    x, y = lines[at] + time * lines[at + 2], lines[at + 1] + time * lines[at + 3]
    return lines[at + LINE_RADIUS] + SAFE_ROUNDING * (abs(x) + abs(y))


@kernel
def _cells_around(middle: float, reach: float, per_cell: float) -> tuple[int, int]:
    """The first along one axis, and how many."""
    first = near_cell(middle - reach, per_cell)
    return first, near_cell(middle + reach, per_cell) - first + 1


@kernel
def list_neighbours(
    lines: Doubles, first_seat: Ints, searchers: Ints, count: int, seats: Ints, room: int,
    ends: Ints, rows: int, columns: int, per_row: float, per_column: float, stray: float,
    time: float, left: float, onward: bool,
) -> int:  # fmt: skip
    """Lists the seats near each searcher's line, and says for how many there was room."""
    half = 0.5 * left
    middle = time + half
    done = listed = 0
    while done < count and listed <= room:
        seat = searchers[done]
        at = LINE_DOUBLES * seat
        vx, vy = lines[at + 2], lines[at + 3]
        x, y = lines[at] + middle * vx, lines[at + 1] + middle * vy
        reach = BOX_MARGIN * (_radius_at(lines, at, middle) + stray)
        column, across = _cells_around(x, reach + half * abs(vx), per_column)
        row, up = _cells_around(y, reach + half * abs(vy), per_row)
        least = seat + 1 if onward else 0
        listed = ends[done] = list_seats(
            seats, listed, first_seat, rows, columns, row, up, column, across, least
        )
        done += 1
    return done


@kernel
def sift_neighbours(
    lines: Doubles, searchers: Ints, count: int, seats: Ints, ends: Ints, time: float, left: float
) -> None:
    """Keeps those that may touch their searcher in the time that is left."""
    first = kept = 0
    twice = 2.0 * left
    for searcher in range(count):
        own, end = searchers[searcher], ends[searcher]
        at = LINE_DOUBLES * own
        x, y, vx, vy = lines[at], lines[at + 1], lines[at + 2], lines[at + 3]
        radius = _radius_at(lines, at, time)
        for index in range(first, end):
            seat = seats[index]
            at = LINE_DOUBLES * seat
            dx, dy = x - lines[at], y - lines[at + 1]
            ux, uy = vx - lines[at + 2], vy - lines[at + 3]
            # If they are closing, their squared distance does not fall below this.
            if time > 0.0:
                dx, dy = dx + time * ux, dy + time * uy
                square = dx * (dx + twice * ux) + dy * (dy + twice * uy)
            else:  # Now an overlap counts even if they are parting.
                opening = dx * ux + dy * uy
                square = dx * dx + dy * dy + left * (opening - abs(opening))
            reach = radius + lines[at + LINE_RADIUS]
            seats[kept] = seat
            kept += (square <= SIFT_MARGIN * reach * reach) & (seat != own)
        first, ends[searcher] = end, kept

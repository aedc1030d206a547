"""The search that begins a span, for all the balls of the gas at once, in vector code.

It finds what each ball's own search would, and leaves to that the few that are awkward.
"""

from __future__ import annotations

from typing import Final

from parabola.native.c_types import Doubles, Ints, Small, kernel, padded, start_of
from parabola.physics.exact.hard_disc_kernels import (
    LINE_DOUBLES,
    LINE_RADIUS,
    SIFT_MARGIN,
    is_usual_block,
    least_square,
    safe_radius,
    search_box,
)
from parabola.physics.tolerances import FARTHEST_CELL

# In a pair, in place of the other seat: the ball must search for itself; it may near more than gas.
UNSWEPT_SEAT: Final = -1
NEARS_OTHERS: Final = -2

SWEEP_LANES: Final = 8  # as many as `padded` gives
SWEEP_CHUNK: Final = 64  # seats
MOST_TRIED: Final = SWEEP_CHUNK * (3 * SWEEP_LANES + 1)  # pairs for a chunk
# The scratch integers: for each seat its block of cells, and for each pair that is tried its seats.
FIRST_COLUMNS: Final = 0
LAST_COLUMNS: Final = SWEEP_CHUNK
FIRST_ROWS: Final = 2 * SWEEP_CHUNK
LAST_ROWS: Final = 3 * SWEEP_CHUNK
NEARING: Final = 4 * SWEEP_CHUNK
TRIED_OWN: Final = 5 * SWEEP_CHUNK
TRIED_OTHER: Final = TRIED_OWN + MOST_TRIED
SWEEP_INTS: Final = TRIED_OTHER + MOST_TRIED


@kernel
def _transpose_lines(lines: Doubles, parts: Doubles, pitch: int, seated: int) -> None:
    """Makes a run of each part of the lines, `pitch` from the last."""
    for seat in range(seated):
        at = LINE_DOUBLES * seat
        parts[seat], parts[pitch + seat] = lines[at], lines[at + 1]
        parts[2 * pitch + seat], parts[3 * pitch + seat] = lines[at + 2], lines[at + 3]
        parts[4 * pitch + seat] = lines[at + LINE_RADIUS]


@kernel
def _place_chunk(
    parts: Doubles, pitch: int, notes: Ints, first: int, count: int, per_row: float,
    per_column: float, stray: float, span: float, margin: float, width: float, height: float,
) -> None:  # fmt: skip
    for index in range(count):
        at = first + index
        left, bottom, right, top = search_box(
            parts[at], parts[pitch + at], parts[2 * pitch + at], parts[3 * pitch + at],
            parts[4 * pitch + at], stray, 0.0, span,
        )  # fmt: skip
        notes[FIRST_COLUMNS + index] = int(left * per_column + FARTHEST_CELL)
        notes[LAST_COLUMNS + index] = int(right * per_column + FARTHEST_CELL)
        notes[FIRST_ROWS + index] = int(bottom * per_row + FARTHEST_CELL)
        notes[LAST_ROWS + index] = int(top * per_row + FARTHEST_CELL)
        inside = min(min(left, bottom), min(width - right, height - top))
        notes[NEARING + index] = int(0.0 if inside > margin else 1.0)


@kernel
def _try_run(
    parts: Doubles, pitch: int, slacks: Doubles, notes: Ints, tried: int, seat: Small,
    first: Small, count: int, span: float,
) -> int:  # fmt: skip
    """Adds a seat's pairs with a short run of others. Those with no slack below 0 may touch."""
    x, y = parts[seat], parts[pitch + seat]
    vx, vy = parts[2 * pitch + seat], parts[3 * pitch + seat]
    radius = safe_radius(parts[4 * pitch + seat], x, y)
    for lane in range(padded(count)):
        at = first + lane
        square = least_square(
            x - parts[at], y - parts[pitch + at], vx - parts[2 * pitch + at],
            vy - parts[3 * pitch + at], span,
        )  # fmt: skip
        reach = radius + parts[4 * pitch + at]
        slacks[tried + lane] = SIFT_MARGIN * reach * reach - square
    for lane in range(padded(count)):
        notes[TRIED_OWN + tried + lane] = seat
        notes[TRIED_OTHER + tried + lane] = first + lane
    return tried + count


@kernel
def _try_chunk(
    parts: Doubles, pitch: int, first_seat: Ints, slacks: Doubles, notes: Ints, first: int,
    count: int, rows: int, columns: int, span: float,
) -> int:  # fmt: skip
    tried = 0
    for index in range(count):
        seat, before = first + index, tried
        column, row = notes[FIRST_COLUMNS + index], notes[FIRST_ROWS + index]
        across, up = notes[LAST_COLUMNS + index] - column + 1, notes[LAST_ROWS + index] - row + 1
        row, column = row & (rows - 1), column & (columns - 1)
        swept = is_usual_block(rows, columns, row, up, column, across)
        if swept:
            at = row * columns + column
            # Only later seats count, so that two rows are nearly always enough.
            passed = first_seat[at + across] <= seat + 1
            at, up = at + passed * columns, up - passed
            for each in range(max(up, 2)):
                start = max(first_seat[at], seat + 1)
                length = max(first_seat[at + across] - start, 0) * (each < up)
                if length > SWEEP_LANES:
                    swept = False
                    break
                tried = _try_run(parts, pitch, slacks, notes, tried, seat, start, length, span)
                at += columns
        tried = tried if swept else before
        slacks[tried], notes[TRIED_OWN + tried] = 0.0, seat
        notes[TRIED_OTHER + tried] = NEARS_OTHERS if swept else UNSWEPT_SEAT
        tried += notes[NEARING + index] if swept else 1
    return tried


@kernel
def _keep_near(slacks: Doubles, notes: Ints, tried: int, pairs: Ints, count: int) -> int:
    for index in range(tried):
        pairs[count], pairs[count + 1] = notes[TRIED_OWN + index], notes[TRIED_OTHER + index]
        count += 2 * (slacks[index] >= 0.0)
    return count


def sweep_seats(
    lines: Doubles, parts: Doubles, first_seat: Ints, slacks: Doubles, notes: Ints, pairs: Ints,
    seat: int, seated: int, rows: int, columns: int, per_row: float, per_column: float,
    stray: float, span: float, margin: float, width: float, height: float,
) -> tuple[int, int]:  # fmt: skip
    """Lists pairs that may touch, from a seat on: gives the seat reached, and the list's end.

    A ball may near more than gas if it comes within `margin` of the world's edge.
    """
    pitch, end = seated + SWEEP_LANES, 0
    if seat == 0:
        _transpose_lines(start_of(lines), start_of(parts), pitch, seated)
    while seat < seated and end + 2 * MOST_TRIED <= len(pairs):
        count = min(SWEEP_CHUNK, seated - seat)
        _place_chunk(
            start_of(parts), pitch, start_of(notes), seat, count, per_row, per_column, stray, span,
            margin, width, height,
        )  # fmt: skip
        tried = _try_chunk(
            start_of(parts), pitch, start_of(first_seat), start_of(slacks), start_of(notes), seat,
            count, rows, columns, span,
        )  # fmt: skip
        end = _keep_near(start_of(slacks), start_of(notes), tried, start_of(pairs), end)
        seat += count
    return seat, end

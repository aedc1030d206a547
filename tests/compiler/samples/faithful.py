"""What must give the same results compiled as in Python. Each is tried on many arguments."""

from __future__ import annotations

from array import array
from dataclasses import dataclass, field
from math import ceil, floor, inf, isfinite, sqrt
from typing import Any, Final

from parabola.native.c_types import (
    Doubles,
    Ints,
    Small,
    Words,
    compare_and_swap,
    gather_rows,
    kernel,
    padded,
    prefetch,
    released,
    scatter_rows,
    stack_doubles,
    start_of,
    wait_for,
)
from parabola.native.structs import pack, pack_all, struct, unpack, unpack_all
from parabola.native.tables import Table, move_into, tabled

TURN: Final = 360
BACK: Final = -TURN // 7
LARGE: Final = 100_000 * 100_000
FAR: Final = -inf


@dataclass(slots=True, eq=False)
class Point:
    x: float
    count: Small = 0
    seen: bool = False
    after: Point | None = None
    limit: float | None = None
    marks: list[float] = field(default_factory=list)

    def _doubled(self) -> float:
        return 2.0 * self.x


@struct
class Place:
    height: float = 1.5
    name: Any = None
    resting: bool = True
    visits: list[int] = field(default_factory=list)
    floor_number: Small = BACK


@struct
class Load:
    mass: float = 0.0


@tabled
@dataclass(slots=True, eq=False)
class Lift(Place, Load):
    mass: float
    calls: int = 0


@tabled
@dataclass(slots=True, eq=False)
class Door:
    open: bool = False


@struct
class Tally:
    total: float = 0.0
    odd: bool = False


@dataclass(slots=True, eq=False)
class Counter(Tally):
    lift: Lift


def _described(lift: Lift) -> Any:
    place = lift.height, lift.name, lift.resting, list(lift.visits), lift.floor_number
    return place, lift.mass, lift.calls


def _moved(lift: Lift, a: int, x: float) -> None:
    lift.height, lift.name, lift.resting, lift.floor_number = x, str(a), False, a
    lift.visits.append(a)
    lift.mass += 1.0
    lift.calls += 1


@kernel
def _wrapped(a: int, b: int) -> int:
    return (a - 1) % b + a // 4


@kernel
def _shifted(words: Words, by: int) -> int:
    return (words[0] - 1) * by + (words[1] * 3 >> 1) + ((words[0] & 255) - 2 < 0)


def _ends(x: float) -> tuple[float, int, bool]:
    return (x, 1, True) if x > 0.0 else (-x, -1, False)


def _nearest(points: list[Point], x: float) -> Point | None:
    best = None
    for point in points:
        if best is None or abs(point.x - x) < abs(best.x - x):
            best = point
    return best


def constants() -> Any:
    return (-270 + 180) % 360, -7 // 2, 1 / 3, 1 << 40, 2**-1, LARGE, -LARGE, BACK, FAR, -0.0, 0.0


def integer_division(a: int, b: int) -> Any:
    whole = rest = a
    whole //= b
    rest %= b
    return a // b, a % b, a / b, whole, rest, (a - 1) % TURN, a // BACK, _wrapped(a, b)


def float_division(x: float, y: float) -> Any:
    if y == 0.0:
        return None
    rest = x
    rest %= y
    return x / y, x // y, x % y, rest, x % 360, 7 // y, 7 % y


def truth_values(p: bool, q: bool) -> Any:
    return p / 2, p + q, p - q, -p, ~int(p), p * q, p & q, p | q, p ^ q, p // 1, p << 33, abs(p)


def comparisons(a: int, b: int) -> Any:
    return (a > 0) / 2, (a > 0) - (b > 0), (a > 0) % 2, a < b <= 3, a in (1, BACK, 3), not a


def shifts(a: int, b: int) -> Any:
    return a >> b, a << (b % 20), a >> 70, a << 33, 1 << (b % 50), (1 if a else 2) << 40, ~a & b


def large_products(a: int) -> Any:
    point = Point(0.0)
    point.count = a
    ints: Ints = array("i", [a, -a])
    return point.count * point.count, ints[0] * ints[1], point.count * 100_000, a * LARGE


def unsigned_items(a: int) -> Any:
    words: Words = array("I", [0, 4_000_000_000])
    ints: Ints = array("i", [a])
    compared = words[0] > ints[0], max(words[0], ints[0]), words[0] + ints[0]
    return compared, -words[1], words[1] + words[1], _shifted(start_of(words), a)


def negative_indexes(a: int) -> Any:
    points: list[Point] = [Point(1.0), Point(2.0), Point(3.0)]
    numbers: Doubles = array("d", [1.0, 2.0, 3.0])
    i = a % 3
    before = i - 1
    numbers[i - 3] += 0.5
    found = points[-1].x, points[i - 1].x, numbers[-1], numbers[before], len(points[-2:])
    del points[before]
    return found, points[0].x, points.pop().x, _ends(1.0)[-1], _ends(-2.0)[1]


def indexes_of_objects(a: int) -> Any:
    things: Any = [1, "two", 3.0]
    names = {a: "kept"}
    things[a] = names[a]
    return things[a], things[-1], "abc"[a], "abc"[:-1], (1, 2.5, 3)[a]


def shadowed_by_a_local(x: float) -> Any:
    TURN = x + 1.0
    inf = 2
    floor = 0.5
    return TURN, inf, floor, BACK


def shadowed_by_an_argument(TURN: int, sqrt: float) -> Any:
    return TURN + 1, sqrt, (lambda LARGE: LARGE + TURN)(1)


def shadowed_in_loops(x: float) -> Any:
    total = 0
    for BACK in range(3):
        total += BACK
    inner = [-TURN for TURN in range(TURN // 100)], [x * 2 for x in "ab"], [-inf for inf in (1, 2)]
    return total, inner, TURN, x, inf, sum(LARGE for LARGE in (1, 2))


def shadowed_built_ins(x: float) -> Any:
    len = abs
    min = str
    return len(x), min(x)


def chosen_values(a: int, x: float, p: bool) -> Any:
    either = p or x
    return either, p and a, a or p, x or None, a or 5, x and 2.0, p if a else x, max(p, a)


def extremes(x: float, y: float) -> Any:
    return min(x, y), max(x, y), max(x, y, 1.0), abs(x), max(x, 0) * 2.0, min(x, 1) < y


def rounding(x: float) -> Any:
    if isfinite(x) and abs(x) > 1e18:
        return None
    return int(x), floor(x), ceil(x), round(x), floor(x) % 7, sqrt(abs(x)), isfinite(x) + 1


def signed_zeros(x: float) -> Any:
    return 0.0 - x, -x, x + 0.0, x * 0, 0 * x, x - 0, x * -1, 1.0 * x, 0 - x


def optional_values(x: float) -> Any:
    point, found = Point(x), None
    limit = point.limit
    if x > 0.0:
        found = x
    nearest = _nearest([point, Point(1.0)], 0.5)
    doubled = [each._doubled() for each in {0: point}.values()]
    return limit, found, nearest.x if nearest else None, _nearest([], x), point.after, doubled


def loops(a: int) -> Any:
    seen: list[Any] = []
    for value in (1, 2.5, True):
        seen.append(value)
    for index, sign in enumerate((1.0, -1.0)):
        seen.append(sign * (index - 1) % 3)
    for step in reversed(range(a % 5)):
        seen.append((step - 2) // 2)
    for step in range(3, -3, BACK // 26):
        seen.append(step % 4)
    size, way, positive = _ends(a * 0.5)
    while size > 1.0:
        size, way = size / 16.0, -way
    return seen, step, size, way, positive


def whole_numbers_from_objects(a: int) -> Any:
    things: Any = [a, True]
    count: int = things[0]
    return count, things[0] % 7, things[0] / 2, things[1]


def one_struct_restored(a: int, x: float) -> Any:
    lift, other = Lift(2.0), Lift(3.0)
    start = pack(Place, lift)
    _moved(lift, a, x)
    unpack(Place, other, pack(Place, lift))
    changed = pack(Place, lift) != start
    unpack(Place, lift, start)
    return _described(lift), _described(other), changed, pack(Place, lift) == start


def many_structs_restored(a: int, x: float) -> Any:
    lifts: list[Lift] = [Lift(float(number)) for number in range(a % 4)]
    for lift in lifts[1:]:
        _moved(lift, len(lifts), x)
    places, loads = pack_all(Place, lifts), pack_all(Load, lifts)
    for _ in range(2):
        for lift in lifts:
            _moved(lift, a, 7.0)
        unpack_all(Place, lifts, places)
    unpack_all(Load, lifts[::-1], loads)
    if a < 0:
        unpack_all(Load, [*lifts, Lift(0.0)], loads)
    return [_described(lift) for lift in lifts]


def records_in_tables(a: int) -> Any:
    first, second = Table(), Table()
    lifts: list[Lift] = []
    for number in range(min(abs(a), 3000) + 1):
        lift = Lift(float(number))
        _moved(lift, number, 0.5)
        for table in (first, second, second)[: number % 4]:
            move_into(table, lift)
        lifts.append(lift)
        lifts[number // 2].calls += 1
        if number % 3 == 0:
            lifts.insert(0, lifts.pop(number // 3))
            lifts[0] = Lift(-1.0)
    if a == -7:
        move_into(first, Door())
    # Rows outlive their tables.
    first = second = table = Table()
    untyped: Any = lifts[-1]
    untyped.height += 1.0
    return [_described(lift) for lift in lifts], [each.height for each in lifts], untyped.resting


def a_struct_outside_a_table(x: float) -> Any:
    counters: list[Counter] = [Counter(Lift(x))]
    start = pack_all(Tally, counters)
    counters[0].total, counters[0].odd = x, True
    counters[0].lift.mass *= 2.0
    changed = counters[0].total, counters[0].odd
    unpack_all(Tally, counters, start)
    return changed, counters[0].total, counters[0].odd, counters[0].lift.mass


def hints(a: int) -> Any:
    flags: Ints = array("i", [0, a])
    counters: list[Counter] = [Counter(Lift(1.0))]
    prefetch(flags, a)
    prefetch(counters, 0)
    return flags[1], counters[0].total


@kernel
def _scale_rows(rows: Doubles, starts: Ints, width: int, count: int, factor: float) -> None:
    runs: Doubles = stack_doubles(40)
    gather_rows(rows, 1, starts, 2, runs, 8, width, count)
    for lane in range(padded(count)):
        runs[8 + lane] = factor * runs[8 * width + lane] + runs[lane]
    scatter_rows(rows, 1, starts, 2, runs, 8, width, count)


def transposes(factor: float, wide: bool) -> Any:
    """Three lanes are empty, and share a row that is not looked at."""
    rows: Doubles = array("d", range(36))
    starts: Ints = array("i", [-1, -1, 24, 6, 30, 12, 18, 0, 0, 0])
    _scale_rows(start_of(rows), start_of(starts), 4 if wide else 2, 5, factor)
    return [rows[at] for at in range(6, 36)]


def signals(a: int, b: int) -> Any:
    flags: Ints = array("i", [0, a])
    with released:
        swapped = compare_and_swap(flags, 1, b, 7)
        wait_for(flags, 1, min(a, 7))
    return swapped, flags[0], flags[1]

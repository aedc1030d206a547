"""The few names that mean something to the compiler; docs/compiler.md says what."""

from __future__ import annotations

from array import array
from contextlib import nullcontext
from typing import TypeAlias, TypeVar

Doubles: TypeAlias = "array[float] | memoryview[float]"
ReadOnlyDoubles: TypeAlias = Doubles
Ints: TypeAlias = "array[int] | memoryview[int]"
Words: TypeAlias = "array[int] | memoryview[int]"
Bytes: TypeAlias = "array[int] | bytearray | memoryview[int]"

Small: TypeAlias = int

_T = TypeVar("_T")

released = nullcontext()


def kernel(function: _T) -> _T:
    """Marks a function of numbers and buffers alone, which can run beside other threads."""
    return function


def start_of(buffer: _T) -> _T:
    """How a buffer is handed to a kernel."""
    return buffer


def prefetch(items: object, index: int) -> None:
    """Hints that an item of a list or a buffer will soon be read. A buffer's need not exist."""


def has_avx2() -> bool:
    return False


def has_avx512() -> bool:
    return False


def stack_doubles(count: int) -> Doubles:
    """Zeros for a kernel's own use, at its top level. `count` is a constant."""
    return array("d", [0.0]) * count


def padded(count: int) -> int:
    """A count of lanes, of up to 8. Compiled it is 8, so the lanes beyond it must do no harm.

    The rounds of a loop over `range(padded(count))` must not depend on each other.
    """
    return count


def gather_rows(
    rows: Doubles, part: int, starts: Ints, first: int, runs: Doubles, out: int, width: int,
    count: int,
) -> None:  # fmt: skip
    """Transposes a row of 2 or 4 numbers for each of `padded(count)` lanes into runs of 8."""
    for lane in range(count):
        at, place = starts[first + lane] + part, out + lane
        runs[place], runs[place + 8] = rows[at], rows[at + 1]
        if width == 4:
            runs[place + 16], runs[place + 24] = rows[at + 2], rows[at + 3]


def scatter_rows(
    rows: Doubles, part: int, starts: Ints, first: int, runs: Doubles, out: int, width: int,
    count: int,
) -> None:  # fmt: skip
    """The reverse of `gather_rows`."""
    for lane in range(count):
        at, place = starts[first + lane] + part, out + lane
        rows[at], rows[at + 1] = runs[place], runs[place + 8]
        if width == 4:
            rows[at + 2], rows[at + 3] = runs[place + 16], runs[place + 24]


def compare_and_swap(signals: Ints, index: int, old: int, new: int) -> bool:
    """Sets a number if it is as expected. Compiled, that is one step for all threads."""
    expected = signals[index] == old
    if expected:
        signals[index] = new
    return expected


def wait_for(signals: Ints, index: int, least: int) -> None:
    """Returns once another thread has raised a number this far, and all that it wrote is seen."""
    while signals[index] < least:
        pass

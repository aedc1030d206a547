"""Sorting by whole numbers, in a time that is linear in the count."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final

from parabola.native.buffers import ints
from parabola.native.c_types import Ints, kernel, start_of

LAST_KEY: Final = 1e9
DIGIT_BITS: Final = 8
DIGITS: Final = 256


@dataclass(slots=True, eq=False)
class Entries:
    """An entry is a key and a value."""

    entries: Ints = field(default_factory=lambda: ints(1))
    spare: Ints = field(default_factory=lambda: ints(1))
    digits: Ints = field(default_factory=lambda: ints(DIGITS))


def reserve_entries(table: Entries, count: int) -> None:
    if len(table.entries) < 2 * count:
        table.entries, table.spare = ints(3 * count), ints(3 * count)


@kernel
def key_of(place: float) -> int:
    key: int = int(place if place < LAST_KEY else LAST_KEY)
    return key


def sort_entries(table: Entries, count: int, last: int) -> None:
    """By their keys, of which `last` is the greatest. Equal ones keep their order."""
    shift = 0
    while last >> shift:
        _sort_by_digit(
            start_of(table.entries), count, shift, min((last >> shift) + 1, DIGITS),
            start_of(table.digits), start_of(table.spare),
        )  # fmt: skip
        table.entries, table.spare = table.spare, table.entries
        shift += DIGIT_BITS


@kernel
def _sort_by_digit(
    entries: Ints, count: int, shift: int, used: int, digits: Ints, out: Ints
) -> None:
    for digit in range(used):
        digits[digit] = 0
    for entry in range(count):
        digits[(entries[2 * entry] >> shift) & (DIGITS - 1)] += 1
    total = 0
    for digit in range(used):
        total, digits[digit] = total + digits[digit], total
    for entry in range(count):
        digit = (entries[2 * entry] >> shift) & (DIGITS - 1)
        place = digits[digit]
        digits[digit] = place + 1
        out[2 * place], out[2 * place + 1] = entries[2 * entry], entries[2 * entry + 1]

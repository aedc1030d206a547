"""Mistakes that the usual build does not look for, and that the checked build must raise on."""

from __future__ import annotations

from array import array
from dataclasses import dataclass
from math import sqrt

from parabola.native.c_types import Doubles, Small, kernel, released, start_of


@dataclass(slots=True, eq=False)
class Node:
    count: Small = 0
    after: Node | None = None


@kernel
def _read(numbers: Doubles, at: int) -> float:
    return numbers[at]


def in_a_kernel(at: int) -> float:
    numbers: Doubles = array("d", [1.0, 2.0])
    with released:
        found = _read(start_of(numbers), at)
    return found


def in_a_list(at: int) -> int:
    nodes: list[Node] = [Node(), Node()]
    return nodes[at].count


def through_none(steps: int) -> int:
    node = Node()
    for _ in range(steps):
        node = node.after
    return node.count


def small_field(more: int) -> int:
    node = Node()
    node.count += more
    return node.count


def distance(n: int) -> int:
    other = 1
    return abs(n - other)


def square(number: int) -> int:
    return number * number


def reciprocal_root(number: float) -> float:
    return 1.0 / sqrt(number)


def truncated(number: float) -> int:
    whole: int = int(number)
    return whole

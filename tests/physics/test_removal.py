"""Removing or freeing a fixed body costs only as much as what rests on it."""

import math
import sys

import pytest
from pytest import approx

import parabola as pb


def tiled(count):
    world = pb.World()
    # In a square, since falling balls in one long row cost more than in proportion themselves.
    side = max(math.isqrt(count), 4)
    places = [pb.Vec(2 * (i % side), 2 * (i // side)) for i in range(count)]
    tiles = [world.add_box(place, (1, 1), fixed=True) for place in places]
    balls = [world.add_ball((x, y + 0.75), 0.25, bounce=0) for x, y in places]
    world.step()
    return world, tiles, balls


def lines_run(action):
    lines = 0

    def count(frame, event, arg):
        nonlocal lines
        lines += 1
        return count

    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        action()
    finally:
        sys.settrace(tracer)
    return lines


@pytest.mark.skipif(pb.compiled, reason="counts the lines of Python that run")
@pytest.mark.parametrize(
    "change",
    [
        lambda world, tiles: world.clear(),
        lambda world, tiles: [tile.remove() for tile in tiles],
        lambda world, tiles: [setattr(tile, "fixed", False) for tile in tiles],
        lambda world, tiles: [setattr(tile, "lifetime", 0.01) for tile in tiles],
        lambda world, tiles: [setattr(tile, "friction", 1) for tile in tiles],
    ],
)
def test_four_times_the_tiles_take_four_times_the_work(change):
    def work(count):
        world, tiles, _ = tiled(count)
        return lines_run(lambda: (change(world, tiles), world.step()))

    assert work(280) < 4.5 * work(70)


@pytest.mark.parametrize("rewound", [False, True])
def test_only_what_rested_on_a_removed_tile_falls(rewound):
    world, tiles, balls = tiled(4)
    if rewound:
        moment = world.snapshot()
        world.clear()
        world.restore(moment)
    tiles[1].remove()
    world.run(0.5)
    assert [ball.y for ball in balls] == approx([0.75, 0.75 - 9.81 / 8, 0.75, 0.75], rel=1e-9)

"""Helpers for tests that run at scales from millimetres to kilometres.

Gravity is scaled with the lengths, so that every time and angle stays the same.
"""

import pytest

import parabola as pb

G = 9.81
every_scale = pytest.mark.parametrize("s", [1e-3, 1, 1e3] if pb.compiled else [1e-3])


def world_at(s, gravity=G, **options):
    return pb.World((16 * s, 9 * s), gravity=(0, -gravity * s), **{"rotates": True, **options})


def scaled(s, *points):
    places = [pb.Vec(*point) * s for point in points]
    return places[0] if len(places) == 1 else places


def add_bar(world, centre, length, **options):
    half = pb.Vec(length / 2, 0)
    return world.add_wall(centre - half, centre + half, 0, fixed=False, **options)


def ticks(world, seconds):
    """Steps the world, and yields after each tick."""
    for _ in range(round(seconds / world.dt)):
        world.step()
        yield world.time

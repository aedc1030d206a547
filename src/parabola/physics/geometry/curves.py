"""Arcs and tracks. A smooth track is a chain of arcs, so its normal force has a closed form."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, fsum, sqrt
from typing import Final, NamedTuple

from parabola.common.trig import atan2
from parabola.common.vec import Vec
from parabola.physics.geometry.colliders import (
    Collider,
    Shape,
    arc_collider,
    convex_collider,
    new_shape,
)
from parabola.physics.tolerances import FLATTEST_ARC, REVERSAL, STRAIGHT_CORNER

MOST_TRACK_POINTS: Final = 20_000
# A curve is drawn with a corner this often.
OUTLINE_DEGREES: Final = 2.0


class _Stretch(NamedTuple):
    """A line, or an arc that turns left through `turn` degrees."""

    start: Vec
    end: Vec
    turn: float = 0.0
    centre: Vec = Vec()


def arc_shape(arc_radius: float, start: float, turn: float, radius: float) -> Shape:
    """An arc about the origin."""
    ends = Vec.polar(arc_radius, start), Vec.polar(arc_radius, start + turn)
    return _curve_shape([_Stretch(*ends, turn)], radius, turn == 360.0)


def track_shape(
    points: Sequence[Vec], smooth: bool, closed: bool, radius: float
) -> tuple[Vec, Shape]:
    """The mean of a track's points, and its shape about that."""
    points = [point for i, point in enumerate(points) if i == 0 or point != points[i - 1]]
    if closed and len(points) > 1 and points[0] == points[-1]:
        points = points[:-1]
    if len(points) < 2 + closed:
        kind, fewest = ("closed track", "three") if closed else ("track", "two")
        raise ValueError(f"A {kind} needs at least {fewest} different points, not {len(points)}.")
    # A loop that ends where it began must still turn about its middle.
    once = points[:-1] if points[0] == points[-1] else points
    middle = Vec(*(fsum(along) / len(once) for along in zip(*once, strict=True)))
    points = [point - middle for point in points]
    if smooth and len(points) > 2:
        stops = list(zip(points, _tangents(points, closed, middle), strict=True))
        legs = pairwise(stops + stops[:closed])
        stretches = [stretch for a, b in legs for stretch in _biarc(*a, *b)]
    else:
        stretches = [_Stretch(a, b) for a, b in pairwise(points + points[:closed])]
    return middle, _curve_shape(stretches, radius, closed)


def _tangents(points: Sequence[Vec], closed: bool, middle: Vec) -> list[Vec]:
    """At each point, the direction of the circle through it and its neighbours.

    Three points in a line stay a line, so that a straight run can meet a bend.
    """
    count = len(points)
    chords = [points[(i + 1) % count] - points[i] for i in range(count)]
    ways = [chord.normalized() for chord in chords]
    inner = range(count) if closed else range(1, count - 1)
    straight = {i for i in inner if abs(ways[i - 1].cross(ways[i])) <= STRAIGHT_CORNER}
    tangents = list(ways)
    for i in inner:
        if ways[i - 1].dot(ways[i]) < REVERSAL:
            raise ValueError(
                f"A smooth track cannot turn straight back, as it does at {points[i] + middle:g}. "
                "Add points that go round the bend, or leave out smooth=True."
            )
        before, after = (i - 1) % count in straight, (i + 1) % count in straight
        if before != after:
            tangents[i] = ways[i - 1] if before else ways[i]
        else:
            blend = ways[i - 1] * chords[i].length + ways[i] * chords[i - 1].length
            tangents[i] = blend.normalized()
    if not closed:
        tangents[0] = _mirrored(tangents[1], ways[0])
        tangents[-1] = _mirrored(tangents[-2], ways[-2])
    return tangents


def _mirrored(tangent: Vec, way: Vec) -> Vec:
    return way * (2.0 * tangent.dot(way)) - tangent


def _biarc(start: Vec, leaving: Vec, end: Vec, arriving: Vec) -> list[_Stretch]:
    """Two arcs that meet smoothly, and have these places and directions at their outer ends."""
    chord = end - start
    if _mirrored(leaving, chord.normalized()).distance_to(arriving) <= 1e3 * STRAIGHT_CORNER:
        return [_arc_from(start, leaving, end)]
    along, square = chord.dot(leaving + arriving), chord.dot(chord)
    root = sqrt(along * along + 2.0 * max(1.0 - leaving.dot(arriving), 0.0) * square)
    reach = square / (along + root)
    first, second = start + leaving * reach, end - arriving * reach
    joint = (first + second) / 2
    return [_arc_from(start, leaving, joint), _arc_from(joint, (second - first).normalized(), end)]


def _arc_from(start: Vec, leaving: Vec, end: Vec) -> _Stretch:
    chord = end - start
    aside = leaving.cross(chord)
    if abs(aside) <= FLATTEST_ARC * chord.length:
        return _Stretch(start, end)
    centre = start + Vec(-leaving.y, leaving.x) * (chord.dot(chord) / (2.0 * aside))
    return _Stretch(start, end, 2.0 * atan2(aside, leaving.dot(chord)), centre)


def _curve_shape(stretches: Sequence[_Stretch], radius: float, closed: bool) -> Shape:
    colliders: list[Collider] = []
    outline = [stretches[0].start]
    for start, end, turn, centre in stretches:
        if not turn:
            colliders.append(convex_collider([start, end], radius))
            outline.append(end)
            continue
        spoke = start - centre
        count = ceil(abs(turn) / 90.0)
        ways = [spoke.normalized().rotated(turn * piece / count) for piece in range(count + 1)]
        for first, last in pairwise(ways if turn > 0.0 else ways[::-1]):
            colliders.append(arc_collider(centre, spoke.length, first, last, radius))
        count = ceil(abs(turn) / OUTLINE_DEGREES)
        outline += [centre + spoke.rotated(turn * step / count) for step in range(1, count)]
        outline.append(end)
    if not closed:
        # An arc has no ends of its own.
        ends = (stretches[0], outline[0]), (stretches[-1], outline[-1])
        colliders += [convex_collider([end], radius) for stretch, end in ends if stretch.turn]
    shape = new_shape(colliders)
    shape.outline, shape.is_line = tuple(outline), True
    return shape

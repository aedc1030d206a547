"""A World's methods that make bodies out of colliders: polygons, arcs, tracks and combinations."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice, pairwise
from os import PathLike
from typing import Any, Unpack

from parabola.common.validation import flag, non_negative, number, pair, positive
from parabola.common.vec import Vec, VecLike
from parabola.physics.api.add_methods import AddMethods
from parabola.physics.api.body import Body
from parabola.physics.api.body_factory import OPTIONS, BodyOptions, apply_options, refuse_unknown
from parabola.physics.api.combining import check_parts, combined_shape, inherit, move_joints
from parabola.physics.api.terrain import Terrain
from parabola.physics.api.tracing import Loops, area_within, traced_ground, traced_pieces
from parabola.physics.geometry.colliders import Shape
from parabola.physics.geometry.curves import MOST_TRACK_POINTS, arc_shape, track_shape
from parabola.physics.geometry.polygons import MOST_CORNERS, checked_corners, polygon_shape
from parabola.physics.geometry.regions import MOST_TERRAIN_POINTS, region_within
from parabola.physics.state.body_state import measure_reach


class ShapeFactory(AddMethods):
    __slots__ = ()

    def add_polygon(
        self,
        points: Iterable[VecLike] | str | PathLike[str],
        pos: VecLike | None = None,
        size: float | VecLike | None = None,
        **options: Unpack[BodyOptions],
    ) -> Body:
        """Add a polygon with its corners at these places, in either order round. It may be concave.

        Its `pos` is its centroid. It takes the options of `add_box`. Given a PNG in place of
        points, it wears that and has its outline: `size` is the image's width, or width and height.
        """
        if isinstance(points, str | PathLike):
            if pos is None or size is None:
                raise TypeError(
                    f"Say where it goes and how wide the image is, as in "
                    f"add_polygon({str(points)!r}, pos=(8, 5), size=2)."
                )
            return self._admit(self._make_traced(points, pos, size, {"image": points, **options}))
        _refuse_placing("a polygon", pos, size)
        centroid, shape = polygon_shape(_places_in(points, MOST_CORNERS, "polygon"))
        return self._admit(self._make_shaped("polygon", centroid, shape, {**options}))

    def add_arc(
        self,
        center: VecLike,
        radius: float,
        start: float,
        end: float,
        thickness: float = 0,
        **options: Unpack[BodyOptions],
    ) -> Body:
        """Add a fixed part of a circle, anticlockwise from the angle `start` to `end`.

        Both of its faces are solid. Its `pos` is the circle's centre, which `spin` turns it about.
        """
        first, last = number("start", start), number("end", end)
        if first == last:
            raise ValueError(
                f"This arc starts and ends at {first:g} degrees. For a whole ring, use 0 and 360."
            )
        turn = 360.0 if last - first >= 360.0 else (last - first) % 360.0 or 360.0
        half = non_negative("thickness", thickness) / 2
        shape = arc_shape(positive("radius", radius), first, turn, half)
        return self._admit(self._make_shaped("arc", center, shape, {"fixed": True, **options}))

    def add_track(
        self,
        points: Iterable[VecLike],
        smooth: bool = False,
        closed: bool = False,
        thickness: float = 0,
        **options: Unpack[BodyOptions],
    ) -> Body:
        """Add a fixed line through these places, with no seams to trip on.

        A `smooth` one curves through them with no corners. Its `pos` is the mean of the points,
        leaving out a last one that repeats the first.
        """
        middle, shape = track_shape(
            _places_in(points, MOST_TRACK_POINTS, "track"),
            flag("smooth", smooth),
            flag("closed", closed),
            non_negative("thickness", thickness) / 2,
        )
        return self._admit(self._make_shaped("track", middle, shape, {"fixed": True, **options}))

    def add_terrain(
        self,
        points_or_image: Iterable[VecLike] | str | PathLike[str],
        pos: VecLike | None = None,
        size: float | VecLike | None = None,
        **options: Unpack[BodyOptions],
    ) -> Terrain:
        """Add fixed ground that `carve` can dig: all within some points, or a PNG's opaque pixels.

        An image has its middle at `pos`, and `size` is its width, or its width and height. Left
        out, it spans the bottom of the world. With points, `image=` fills the ground.
        """
        if isinstance(points_or_image, str | PathLike):
            size = self._world_state.width if size is None else size
            flip = flag("flip", options.get("flip", False))
            frame, loops = traced_ground(self._trace_image, points_or_image, size, flip)
            middle = frame / 2 if pos is None else pair("pos", pos)
            options = {"image": points_or_image, **options}
        else:
            _refuse_placing("terrain", pos, size)
            middle, frame, loops = _outlined_ground(points_or_image)
        shape, (x, y) = region_within(loops).shape(), frame / 2
        if isinstance(points_or_image, str | PathLike):
            shape.backdrop = region_within([[Vec(-x, -y), Vec(x, -y), Vec(x, y), Vec(-x, y)]])
        land = self._make_shaped("terrain", middle, shape, {"fixed": True, **options}, Terrain)
        land._state.half_width, land._state.half_height = x, y
        measure_reach(land._state)
        self._admit(land)
        self._world_state.terrains.append(land._state)
        assert isinstance(land, Terrain)
        return land

    def _trace_image(self, image: object, stray: float) -> tuple[Vec, Loops]:
        """A `Tracer`. Physics reads no files; the public World does."""
        raise TypeError("Only parabola.World can read an image.")

    def _make_traced(
        self, image: object, pos: VecLike, size: float | VecLike, options: dict[str, Any]
    ) -> Body:
        flip = flag("flip", options.get("flip", False))
        frame, pieces = traced_pieces(self._trace_image, image, size, flip)
        if len(pieces) == 1:
            kind, (centroid, shape) = "polygon", polygon_shape(pieces[0])
        else:
            parts = [
                self._make_shaped("polygon", *polygon_shape(piece), {"mass": area_within(piece)})
                for piece in pieces
            ]
            kind, (centroid, shape) = "combined", combined_shape(parts)
        shape.frame = -centroid, frame
        return self._make_shaped(kind, pos, shape, options)

    def combine(self, *bodies: Body) -> Body:
        """Make one rigid body in place of these. It keeps their mass, momentum, looks and joints.

        It has the largest of their bounces and frictions, is fixed if any was, and takes its other
        options from the first.
        """
        for body in bodies:
            self._own("Each part", body)
        check_parts(bodies)
        centre, shape = combined_shape(bodies)
        whole = self._make_shaped("combined", centre, shape, {"fixed": True})
        inherit(whole, bodies)
        move_joints(self._world_state, self._admit(whole), bodies)
        for body in bodies:
            body.remove()
        return whole

    def _make_shaped(
        self, kind: str, pos: VecLike, shape: Shape, options: dict[str, Any], of: type[Body] = Body
    ) -> Body:
        refuse_unknown([name for name in options if name not in OPTIONS], OPTIONS, f"add_{kind}")
        body = self._new_body(kind, pos, of)
        state, bounds = body._state, shape.tree
        state.shape, state.shaped = shape, True
        state.half_width = max(-bounds.left, bounds.right)
        state.half_height = max(-bounds.bottom, bounds.top)
        state.fixed = shape.is_line
        measure_reach(state)
        apply_options(body, options, f"add_{kind}")
        return body


def _refuse_placing(kind: str, pos: object, size: object) -> None:
    if pos is not None or size is not None:
        raise TypeError(
            f"Points are places in the world, so {kind} made of them takes no pos or size. "
            "Set its pos afterwards to move it."
        )


def _outlined_ground(points: Any) -> tuple[Vec, Vec, Loops]:
    """Its middle, its size, and its one outline about that middle."""
    places = _places_in(points, MOST_TERRAIN_POINTS, "terrain")
    try:
        origin, corners = checked_corners(places)
    except ValueError as error:
        if len(places) < 2 or any(a.x >= b.x for a, b in pairwise(places)):
            raise
        first, last = places[0].x, places[-1].x
        raise ValueError(
            "These points are only the top of the ground. End them with its bottom corners, as "
            f"in [*points, ({last:g}, 0), ({first:g}, 0)]."
        ) from error
    if area_within(corners) < 0.0:
        corners.reverse()
    low, high = (Vec(*map(end, zip(*corners, strict=True))) for end in (min, max))
    middle = (low + high) / 2
    return origin + middle, high - low, [[corner - middle for corner in corners]]


def _places_in(points: Any, most: int, kind: str) -> list[Vec]:
    try:
        places = [pair("Each point", point) for point in islice(points, most + 1)]
    except TypeError:
        raise TypeError(
            f"A {kind} takes one list of points, as in add_{kind}([(0, 0), (4, 0), (2, 3)])."
        ) from None
    if len(places) > most:
        raise ValueError(f"A {kind} can have {most:,} points at most. Make it in several pieces.")
    return places

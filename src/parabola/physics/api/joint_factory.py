"""A World's methods that join bodies. Nothing joins the world until all of it has been checked."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from math import fmod
from typing import Any, Final, Never, TypeAlias, TypeVar

from parabola.common.trig import RADIANS_PER_DEGREE, atan2
from parabola.common.validation import pair, positive
from parabola.common.vec import Vec, VecLike, vec
from parabola.physics.api.anchor import Anchor
from parabola.physics.api.attachments import Gear, Hinge, Rail, Weld, Wheel
from parabola.physics.api.body import Body
from parabola.physics.api.body_factory import refuse_unknown
from parabola.physics.api.joints import Joint, Rod, Rope, Spring, ends_of, place_of
from parabola.physics.api.rotation_properties import carry_anchors, start_rotating
from parabola.physics.api.shape_factory import ShapeFactory
from parabola.physics.dynamics.anchoring import joint_lever, length_row_now, pin_at
from parabola.physics.dynamics.ropes import tangent_line
from parabola.physics.dynamics.sleeping import wake
from parabola.physics.state.body_state import BodyState, follow_angle
from parabola.physics.state.constraint_state import JOINT, ROD, SPRING, Constraint
from parabola.physics.state.joint_state import (
    DISTANCE_JOINT,
    GEAR_JOINT,
    HINGE_JOINT,
    RAIL_JOINT,
    ROPE_JOINT,
    SPRING_JOINT,
    WELD_JOINT,
    WHEEL_JOINT,
    JointState,
)
from parabola.physics.state.world_state import fixed_point

End: TypeAlias = Body | Anchor | VecLike
_Made = TypeVar("_Made", bound=Joint)

MOST_PULLEYS: Final = 100


class JointFactory(ShapeFactory):
    __slots__ = ()

    def add_spring(
        self,
        a: End,
        b: End,
        stiffness: float,
        length: float | None = None,
        damping: float = 0,
        *,
        strength: float | None = None,
        **unknown: Never,
    ) -> Spring:
        """Join two bodies, anchors or points. By default it is now at its natural length."""
        refuse_unknown(unknown, locals(), "add_spring")
        spring = Spring(self, self._tie(SPRING, SPRING_JOINT, a, b))
        spring.stiffness, spring.damping, spring.strength = stiffness, damping, strength
        if length is not None:
            spring.length = length
        return self._admit_joint(spring)

    def _anchor(self, body: Body, point: VecLike) -> Anchor:
        return Anchor(body, body.to_local(point))

    def add_rod(self, a: End, b: End, *, strength: float | None = None, **unknown: Never) -> Rod:
        """Keep two bodies, anchors or points at their present distance."""
        refuse_unknown(unknown, locals(), "add_rod")
        rod = Rod(self, self._tie(ROD, DISTANCE_JOINT, a, b))
        if rod.length == 0.0:
            raise ValueError(
                "A rod's ends must be apart. To pin a body, use add_hinge, or make it fixed."
            )
        rod.strength = strength
        return self._admit_joint(rod)

    def add_rope(
        self,
        a: End,
        b: End,
        length: float | None = None,
        over: Iterable[Body | VecLike] = (),
        bounce: float = 0,
        *,
        strength: float | None = None,
        **unknown: Never,
    ) -> Rope:
        """Tie two bodies, anchors or points with a rope. By default it is now just taut.

        `over` lists points, which are ideal pulleys, and balls. The rope wraps a ball on the side
        away from the line between its neighbours, and grips it: a hinged ball is a heavy pulley.
        """
        refuse_unknown(unknown, locals(), "add_rope")
        pulleys = self._pulleys(over)
        stretches, whole_length = self._stretches_over(a, pulleys, b)
        rope = Rope(self, stretches[0])
        rope._over, rope._spare = pulleys, whole_length - stretches[0].length
        for stretch in stretches:
            assert stretch.joint is not None
            stretch.owner, stretch.joint.stretches = rope, stretches
        rope.bounce, rope.strength = bounce, strength
        if length is not None:
            stretches[0].length = positive("length", length) - rope._spare
        elif whole_length == 0.0:
            raise ValueError("This rope's ends are at one place. Give it a length, as in length=2.")
        rope._joint.lever = max(rope._joint.lever, rope.length)
        for pulley in pulleys:
            if isinstance(pulley, Body):
                start_rotating(pulley)
        return self._admit_joint(rope)

    def add_hinge(
        self,
        a: Body,
        b: Body | None = None,
        *extra: Never,
        at: VecLike,
        limits: VecLike | None = None,
        motor: float | None = None,
        max_torque: float | None = None,
        target: float | None = None,
        stiffness: float = 0,
        damping: float = 0,
        collide: bool = False,
        strength: float | None = None,
        **unknown: Never,
    ) -> Hinge:
        """Pin a to b, or to the ground, at a point that both can turn about."""
        options = dict(locals())
        hinge = self._attach(Hinge, HINGE_JOINT, ("a", a), ("b", b), pair("at", at), options)
        for body in (a, b):
            if body is not None:
                start_rotating(body)
        return hinge

    def add_gear(
        self,
        a: Body,
        b: Body | None = None,
        *extra: Never,
        ratio: float = 1,
        limits: VecLike | None = None,
        motor: float | None = None,
        max_torque: float | None = None,
        stiffness: float = 0,
        damping: float = 0,
        collide: bool = False,
        **unknown: Never,
    ) -> Gear:
        """Make a turn `ratio` times as far as b, wherever they are. Give each its own hinge."""
        gear = self._attach(Gear, GEAR_JOINT, ("a", a), ("b", b), None, dict(locals()))
        gear._joint.anchor_bx = gear._joint.anchor_by = 0.0
        for body in (a, b):
            if body is not None:
                start_rotating(body)
        return gear

    def add_rail(
        self,
        a: Body,
        b: Body | None = None,
        *extra: Never,
        along: VecLike,
        limits: VecLike | None = None,
        motor: float | None = None,
        max_force: float | None = None,
        stiffness: float = 0,
        damping: float = 0,
        collide: bool = False,
        strength: float | None = None,
        **unknown: Never,
    ) -> Rail:
        """Let a slide along a line through its centre that is fixed in b, or in the ground."""
        return self._attach(Rail, RAIL_JOINT, ("a", a), ("b", b), None, dict(locals()))

    def add_wheel(
        self,
        wheel: Body,
        car: Body,
        *extra: Never,
        stiffness: float,
        damping: float = 0,
        along: VecLike = (0, 1),
        motor: float | None = None,
        max_torque: float | None = None,
        collide: bool = False,
        strength: float | None = None,
        **unknown: Never,
    ) -> Wheel:
        """Put a wheel on a car, with a spring `along` a line through the wheel's centre."""
        options = dict(locals())
        self._own("car", car)
        made = self._attach(Wheel, WHEEL_JOINT, ("wheel", wheel), ("car", car), None, options)
        start_rotating(wheel)
        start_rotating(car)
        return made

    def add_weld(
        self,
        a: Body,
        b: Body | None = None,
        *extra: Never,
        collide: bool = False,
        strength: float | None = None,
        **unknown: Never,
    ) -> Weld:
        """Hold a to b, or to the ground, as they are now. For good, `combine` is quicker."""
        return self._attach(Weld, WELD_JOINT, ("a", a), ("b", b), None, dict(locals()))

    @property
    def joints(self) -> list[Joint]:
        """A new list of the joints of every kind, springs and rods included, oldest first."""
        return list(dict.fromkeys(each.owner for each in self._world_state.joints if each.alive))

    @property
    def springs(self) -> list[Spring]:
        """A new list of the springs."""
        return [joint for joint in self.joints if isinstance(joint, Spring)]

    @property
    def rods(self) -> list[Rod]:
        """A new list of the rods."""
        return [joint for joint in self.joints if isinstance(joint, Rod)]

    def _broken(self) -> list[Joint]:
        """The joints that broke in the last tick."""
        return list(self._world_state.hits.broken)

    def _end_of(self, name: str, end: End) -> tuple[BodyState, Vec]:
        if isinstance(end, Anchor):
            return self._own(name, end.body), end.offset
        if isinstance(end, Body):
            return self._own(name, end), Vec()
        return fixed_point(*pair(name, end)), Vec()

    def _tie(self, kind: int, joint_kind: int, a: End, b: End) -> Constraint:
        self._refuse_in_field()
        (first, on_a), (second, on_b) = self._end_of("a", a), self._end_of("b", b)
        if first is second or not (first.owner or second.owner):
            raise ValueError("Join two different bodies, or a body and a point.")
        constraint = _new_joint(
            JOINT if on_a or on_b else kind, joint_kind, first, on_a, second, on_b
        )
        joint = constraint.joint
        assert joint is not None
        start, end = ends_of(constraint, joint)
        constraint.length = start.distance_to(end)
        joint.lever = max(joint.lever, constraint.length)
        return constraint

    def _pulleys(self, over: Any) -> tuple[Body | Vec, ...]:
        advice = "over must be a list of points and balls, as in over=[(8, 7)] or over=[wheel]"
        if isinstance(over, Body) or not isinstance(over, Iterable):
            raise TypeError(f"{advice}, not {over!r}.")
        pulleys: list[Body | Vec] = []
        for pulley in over:
            if len(pulleys) == MOST_PULLEYS:
                raise ValueError(f"A rope can run over {MOST_PULLEYS} pulleys at most.")
            if isinstance(pulley, Body):
                self._own("A pulley", pulley)
                if pulley.shape not in ("ball", "planet") or pulley.radius == 0.0:
                    raise ValueError(f"A rope cannot run over {pulley!r}: {advice}.")
                pulleys.append(pulley)
            elif hasattr(pulley, "__len__"):
                pulleys.append(pair("Each point of over", pulley))
            else:
                raise TypeError(f"{advice}, not {over!r}.")
        return tuple(pulleys)

    def _stretches_over(
        self, a: End, pulleys: tuple[Body | Vec, ...], b: End
    ) -> tuple[tuple[Constraint, ...], float]:
        """A constraint for each stretch between two things that grip it, and the whole length."""
        self._refuse_in_field()
        stops = [self._end_of("a", a), *(self._end_of("over", each) for each in pulleys)]
        stops.append(self._end_of("b", b))
        if not any(state.owner for state, _ in stops):
            raise ValueError("Join two different bodies, or a body and a point.")
        places = [place_of(state, *offset) for state, offset in stops]
        wraps = [0.0] * len(stops)
        grips = [0, *(i + 1 for i, each in enumerate(pulleys) if isinstance(each, Body))]
        for i in grips[1:]:
            side = (places[i + 1] - places[i - 1]).cross(places[i] - places[i - 1])
            wraps[i] = stops[i][0].radius if side >= 0.0 else -stops[i][0].radius
        whole_length, headings = _lay_out(places, wraps)

        stretches = []
        for first, last in pairwise([*grips, len(stops) - 1]):
            if stops[first][0] is stops[last][0]:
                raise ValueError(
                    "A rope cannot lead from a body back to itself. Tie it to another body or to "
                    "a point, or use two ropes."
                )
            stretch = _new_joint(JOINT, ROPE_JOINT, *stops[first], *stops[last])
            joint = stretch.joint
            assert joint is not None
            joint.over, joint.lever = (
                tuple(places[first + 1 : last]),
                max(joint.lever, whole_length),
            )
            joint.wrap_a, joint.wrap_b = wraps[first], wraps[last]
            joint.heading_a, joint.heading_b = headings[first], headings[last - 1]
            stretch.length = -length_row_now(stretch, joint).error
            stretches.append(stretch)
        return tuple(stretches), whole_length

    def _attach(
        self,
        kind: type[_Made],
        joint_kind: int,
        a: tuple[str, Body],
        b: tuple[str, Body | None],
        at: Vec | None,
        options: dict[str, Any],
    ) -> _Made:
        self._refuse_in_field()
        name = kind.__name__.lower()
        refuse_unknown(options.pop("unknown"), options, f"add_{name}")
        if options.pop("extra"):
            raise TypeError(
                f"add_{name} takes two bodies, and the rest by name, as in collide=True."
            )
        first = self._own(*a)
        at = vec(first.x, first.y) if at is None else at
        if b[1] is not None and not isinstance(b[1], Body):
            raise TypeError(f"b must be a body, not {b[1]!r}. Leave it out for the ground.")
        second = fixed_point(*at) if b[1] is None else self._own(*b)
        if first is second:
            raise ValueError(
                f"A {name} joins two different bodies, but both of these are {a[1]!r}. "
                "Give another body, or leave the second out for the ground."
            )
        constraint = _new_joint(JOINT, joint_kind, first, Vec(), second, Vec())
        assert constraint.joint is not None
        pin_at(constraint, constraint.joint, *at)
        made = kind(self, constraint)
        for option in sorted(options.keys() - {"self", "at", "collide", a[0], b[0]}):
            setattr(made, option, options[option])
        setattr(made, "collide", options["collide"])  # noqa: B010
        return self._admit_joint(made)

    def _admit_joint(self, made: _Made) -> _Made:
        world = self._world_state
        for constraint in made._stretches():
            world.joints.append(constraint)
            for state in (constraint.a, constraint.b):
                state.constraints.append(constraint)
                state.coasted = False
                wake(world, state)
                if constraint.kind == JOINT and state.owner is not None:
                    carry_anchors(state.owner)
        return made


def _new_joint(
    kind: int, joint_kind: int, a: BodyState, on_a: Vec, b: BodyState, on_b: Vec
) -> Constraint:
    constraint = Constraint(kind, a, b)
    joint = constraint.joint = JointState(joint_kind)
    joint.anchor_ax, joint.anchor_ay = on_a
    joint.anchor_bx, joint.anchor_by = on_b
    joint.reference = a.angle - b.angle
    joint.lever = joint_lever(a, b)
    for state in (a, b):
        follow_angle(state)
    return constraint


def _lay_out(places: list[Vec], wraps: list[float]) -> tuple[float, list[float]]:
    """The length of a taut rope round these circles, and the heading of each straight run."""
    length, headings = 0.0, []
    for i, (start, end) in enumerate(pairwise(places)):
        if (wraps[i] or wraps[i + 1]) and start.distance_to(end) <= abs(wraps[i + 1] - wraps[i]):
            raise ValueError(
                f"This rope cannot run from {start:.6g} to {end:.6g}, as a pulley is in the way. "
                "Move them further apart."
            )
        x, y, run = tangent_line(end.x - start.x, end.y - start.y, wraps[i + 1] - wraps[i])
        headings.append(atan2(y, x))
        length += run
        if wraps[i]:
            turn = (headings[i - 1] - headings[i]) * (1.0 if wraps[i] > 0.0 else -1.0)
            length += abs(wraps[i]) * fmod(turn + 720.0, 360.0) * RADIANS_PER_DEGREE
    return length, headings

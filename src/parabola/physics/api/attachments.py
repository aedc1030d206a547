"""Hinges, gears, rails, wheels and welds as users see them."""

from __future__ import annotations

from math import inf
from typing import Any, Final

from parabola.common.validation import flag, non_negative, number, pair
from parabola.common.vec import Vec, VecLike, vec
from parabola.physics.api.joints import Joint, Sprung, angle_of
from parabola.physics.dynamics.anchoring import pin_at
from parabola.physics.state.constraint_state import CONTACT, disconnect

MOST_RATIO: Final = 1000.0


class Attachment(Joint):
    """A joint whose two bodies may overlap."""

    __slots__ = ()

    @property
    def collide(self) -> bool:
        """Whether its two bodies also hit each other."""
        return self._joint.collide

    @collide.setter
    def collide(self, value: bool) -> None:
        self._joint.collide = flag("collide", value)
        self._changing()
        if not value:
            a, b = self._constraint.a, self._constraint.b
            for contact in (*a.constraints, *b.constraints):
                if contact.alive and contact.kind == CONTACT and {contact.a, contact.b} == {a, b}:
                    disconnect(contact)


class Weld(Attachment):
    """Holds two bodies together as one, until it breaks. Made by `World.add_weld`."""

    __slots__ = ()


class Powered(Attachment, Sprung):
    """A joint that has a motor and a spring."""

    __slots__ = ()

    @property
    def motor(self) -> float | None:
        """The speed that its motor drives it at: degrees a second, or a rail's length a second.

        0 is a brake, and None lets it run free.
        """
        return self._joint.motor if self._joint.has_motor else None

    @motor.setter
    def motor(self, value: float | None) -> None:
        joint, speed = self._joint, 0.0 if value is None else number("motor", value)
        if (value is not None, speed) != (joint.has_motor, joint.motor):
            joint.has_motor, joint.motor = value is not None, speed
            self._world._world_state.had_motors = True
            self._changing()

    def _effort(self) -> float | None:
        return None if self._joint.max_effort == inf else self._joint.max_effort

    def _set_effort(self, name: str, value: float | None) -> None:
        self._joint.max_effort = inf if value is None else non_negative(name, value)
        self._changing()

    def _limits(self) -> tuple[float, float] | None:
        return None if self._joint.high == inf else (self._joint.low, self._joint.high)

    def _set_limits(self, value: Any) -> None:
        low, high = -inf, inf
        if value is not None:
            try:
                low, high = pair("limits", value)
            except TypeError:
                raise TypeError(
                    f"limits must be the lowest and the highest, as in limits=(-45, 45), "
                    f"not {value!r}."
                ) from None
        if low > high:
            raise ValueError(
                f"These limits are the wrong way round. The lower comes first: "
                f"limits=({high:g}, {low:g})."
            )
        self._joint.low, self._joint.high = low, high
        self._changing()

    def _turned(self) -> float:
        a, b = angle_of(self._constraint.a), angle_of(self._constraint.b)
        return a - self._joint.ratio * b - self._joint.reference

    def _along(self) -> Vec:
        return vec(self._joint.axis_x, self._joint.axis_y).rotated(angle_of(self._constraint.b))

    def _slid(self) -> float:
        on_a, on_b = self.ends
        return (on_a - on_b).dot(self._along())


class Turning(Powered):
    """A joint whose limits, motor and spring act on an angle."""

    __slots__ = ()

    @property
    def angle(self) -> float:
        """How far a has turned against b since the joint was made, in degrees."""
        return self._turned()

    @property
    def limits(self) -> tuple[float, float] | None:
        """The lowest and the highest `angle`, or None."""
        return self._limits()

    @limits.setter
    def limits(self, value: VecLike | None) -> None:
        self._set_limits(value)

    @property
    def max_torque(self) -> float | None:
        """The most that its motor can exert. None is whatever it takes."""
        return self._effort()

    @max_torque.setter
    def max_torque(self, value: float | None) -> None:
        self._set_effort("max_torque", value)


class Gear(Turning):
    """Ties how two bodies turn, and not where they are. Made by `World.add_gear`.

    Its `angle` is a's turn less `ratio` times b's. That stays 0, unless it has limits, a motor or
    a spring, which then act on it as on a hinge's.
    """

    __slots__ = ()

    @property
    def ratio(self) -> float:
        """The turns of a for each turn of b. For toothed wheels it is negative."""
        return self._joint.ratio

    @ratio.setter
    def ratio(self, value: float) -> None:
        ratio, joint = number("ratio", value), self._joint
        if not 1.0 / MOST_RATIO <= abs(ratio) <= MOST_RATIO:
            raise ValueError(
                f"ratio must be from {1.0 / MOST_RATIO:g} to {MOST_RATIO:g}, either way round, "
                f"not {value!r}."
            )
        joint.reference += (joint.ratio - ratio) * self._changing().b.angle
        joint.ratio = ratio

    @property
    def strength(self) -> float | None:
        """None: it bears only a torque, and never breaks."""
        return None

    @strength.setter
    def strength(self, value: float | None) -> None:
        if value is not None:
            raise ValueError(
                "A gear never breaks. For one that slips, give it motor=0 and a max_torque."
            )


class Hinge(Turning):
    """Pins two bodies together at a point that both turn about. Made by `World.add_hinge`.

    Its `stiffness` and `damping` are torques for each radian, and for each radian a second.
    """

    __slots__ = ()

    @property
    def at(self) -> Vec:
        """Where the pin is now. Setting it moves the pin, and neither body."""
        return self.ends[0]

    @at.setter
    def at(self, value: VecLike) -> None:
        point = pair("at", value)
        pin_at(self._changing(), self._joint, *point)

    @property
    def target(self) -> float | None:
        """An `angle` to drive to and hold, no faster than `motor`, or else 360° a second."""
        return self._joint.target if self._joint.has_target else None

    @target.setter
    def target(self, value: float | None) -> None:
        joint, angle = self._joint, 0.0 if value is None else number("target", value)
        if (value is not None, angle) != (joint.has_target, joint.target):
            joint.has_target, joint.target = value is not None, angle
            self._world._world_state.had_motors = True
            self._changing()


class Sliding(Powered):
    """A joint that lets a move along a line that is fixed in b."""

    __slots__ = ()

    @property
    def along(self) -> Vec:
        """The direction of its line now, as a unit vector."""
        return self._along()

    @along.setter
    def along(self, value: VecLike) -> None:
        way = pair("along", value)
        if not way:
            raise ValueError("along is a direction, such as along=(1, 0), so it cannot be (0, 0).")
        axis = way.normalized().rotated(-self._changing().b.angle)
        self._joint.axis_x, self._joint.axis_y = axis

    @property
    def distance(self) -> float:
        """How far a has moved along the line since the joint was made."""
        return self._slid()


class Rail(Sliding):
    """Lets a body slide along a line of another, and not turn. Made by `World.add_rail`."""

    __slots__ = ()

    @property
    def limits(self) -> tuple[float, float] | None:
        """The lowest and the highest `distance`, or None."""
        return self._limits()

    @limits.setter
    def limits(self, value: VecLike | None) -> None:
        self._set_limits(value)

    @property
    def max_force(self) -> float | None:
        """The most that its motor can exert. None is whatever it takes."""
        return self._effort()

    @max_force.setter
    def max_force(self, value: float | None) -> None:
        self._set_effort("max_force", value)


class Wheel(Sliding):
    """Lets a wheel turn, and ride on a spring along a line of its car. Made by `World.add_wheel`.

    A negative `motor` turns it clockwise, which drives to the right.
    """

    __slots__ = ()

    @property
    def angle(self) -> float:
        """How far the wheel has turned against the car, in degrees."""
        return self._turned()

    @property
    def max_torque(self) -> float | None:
        """The most that its motor can exert. None is whatever it takes."""
        return self._effort()

    @max_torque.setter
    def max_torque(self, value: float | None) -> None:
        self._set_effort("max_torque", value)

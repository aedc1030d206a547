"""The options that bodies and swarms share, as checked attributes."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, NoReturn, TypeAlias

from .checks import (
    choice,
    flag,
    fraction,
    non_negative,
    number,
    pair,
    positive,
    suggestion,
    whole,
    xy_of,
)
from .colors import RGBA, Color, to_rgba
from .mover import BORDERS, IMPACTS, OFF, OVERALL, PER_AXIS, Mover, measure_reach
from .scene import Scene
from .vec import Vec, VecLike, vec

Impact: TypeAlias = Literal["bounce", "stick", "vanish", "pass"]
Border: TypeAlias = Literal["open", "bounce", "stop", "wrap", "vanish"]

# Words from other libraries and from physics lessons, with ours.
OTHER_WORDS: Final = {
    **{"position": "pos", "center": "pos", "centre": "pos", "velocity": "vel", "v": "vel"},
    **{"restitution": "bounce", "elasticity": "bounce", "bounciness": "bounce", "colour": "color"},
    **{"acceleration": "force", "gravity": "gravity_scale", "static": "fixed", "name": "tag"},
    **{"rotation": "angle", "weight": "mass", "sprite": "image", "damping": "drag"},
    **{"alpha": "opacity", "width": "size", "height": "size"},
    **{
        "add_circle": "add_ball",
        "add_rect": "add_box",
        "add_platform": "add_ledge",
        "kill": "remove",
    },
    **{"update": "step", "apply_impulse": "push", "apply_force": "force"},
}


class Look(NamedTuple):
    """How something is drawn. Physics never reads it."""

    color: Any = None
    rgba: RGBA | None = None
    image: Any = None
    picture: Any = None
    label: str | None = None
    trail: float = 0.0
    layer: int = 0
    opacity: float = 1.0
    scale: float = 1.0
    flip: bool = False


def nearest_name(name: str, names: Iterable[str]) -> str:
    known = [known for known in names if not known.startswith("_")]
    ours = OTHER_WORDS.get(name)
    return f" Did you mean {ours!r}?" if ours in known else suggestion(name, known)


class Strict:
    """Refuses attributes that do not exist, so that a typing slip cannot pass unseen."""

    __slots__ = ()

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            try:
                object.__setattr__(self, name, value)
            except AttributeError as error:
                raise AttributeError(_cannot_set(self, name, error)) from None

        def __delattr__(self, name):
            if getattr(self, "__dict__", {}).pop(name, self) is self:
                raise AttributeError(f"{name} cannot be deleted. Give it another value instead.")

        def __getattr__(self, name):
            if name == "_scene":
                raise AttributeError(
                    f"This {type(self).__name__} has not been set up. "
                    "Call super().__init__() on the first line of its __init__."
                )
            if not name.startswith("_") and hasattr(type(self), name):
                return getattr(type(self), name).__get__(self)  # which raises the real error
            advice = "" if name.startswith("_") else nearest_name(name, dir(self))
            if name in ("remove", "remove_body", "delete") and not hasattr(type(self), "remove"):
                advice = " To remove a body, call its own remove(), as in ball.remove()."
            raise AttributeError(f"A {type(self).__name__} has no attribute {name!r}.{advice}")

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError(
            f"A {type(self).__name__} cannot be copied or pickled. To try something and go back, "
            "use world.snapshot() and world.restore(). For another body, add one to the world."
        )


def _cannot_set(thing: object, name: str, error: AttributeError) -> str:
    kind = type(thing).__name__
    if not hasattr(type(thing), name):
        advice = nearest_name(name, dir(thing))
        return f"A {kind} has no attribute {name!r}.{advice} Values of your own go in game.state."
    # Python's words for a property with no setter, compiled and not, and for a method.
    if not str(error).endswith(("not writable", "no setter", "read-only")):
        return str(error)
    advice = " Set its force or its vel instead." if name == "accel" else ""
    return f"A {kind}'s {name} can be read, but not set.{advice}"


def _per_axis(name: str, value: Any) -> tuple[int, float, float]:
    if not hasattr(value, "__len__"):
        return OVERALL, non_negative(name, value), 0.0
    x, y = pair(name, value)
    return PER_AXIS, non_negative(name, x), non_negative(name, y)


def _text(name: str, value: Any) -> str | None:
    if value is not None and not isinstance(value, str):
        raise TypeError(f'{name} must be text in quotes, as in {name}="shell", not {value!r}.')
    return value


def tags_in(value: Any) -> Any:
    tags = (value,) if isinstance(value, str) else value
    if isinstance(tags, Iterable):
        tags = list(tags)
        if all(isinstance(tag, str) for tag in tags):
            return tuple(sorted(set(tags)))
    raise TypeError(f'ignores takes tags, as in ignores=["tank", "cloud"], not {value!r}.')


def changing(thing: Matter) -> Mover:
    """The mover behind a body or a swarm, told that a setting is about to change."""
    m: Mover = thing._mover
    m.saved = None
    disturb(thing._scene, m)
    return m


def disturb(scene: Scene, m: Mover) -> None:
    m.touched = True
    if m.parked:
        m.parked = False
        scene.unparked = True


def _restyle(thing: Matter, name: str, value: Any) -> None:
    m: Mover = thing._mover
    old = getattr(m.look, name)
    if old != value or type(old) is not type(value):
        m.look = m.look._replace(**{name: value})
        m.saved = None


def _refuse_subclass(kind: type) -> None:
    if not kind.__module__.startswith("parabola.physics."):
        raise TypeError(
            f"A body or a swarm cannot be the base of {kind.__name__}. Give your class one "
            "instead, as in self.body = world.add_ball((2, 7), 0.4)."
        )


class Matter(Strict):
    """What a Body and a Swarm have in common."""

    __slots__ = ("__weakref__", "_mover", "_scene", "_world")

    _mover: Mover
    _scene: Scene
    _world: Any

    if not TYPE_CHECKING:  # Cython will not take it as a def.
        __init_subclass__ = classmethod(lambda cls: _refuse_subclass(cls))

    def __init__(self, world: Any, mover: Mover) -> None:
        self._world, self._scene, self._mover = world, world._scene, mover
        mover.owner = self
        mover.look = Look()

    @property
    def _look(self) -> Look:
        m: Mover = self._mover
        look: Look = m.look
        return look

    def _reshaped(self) -> None:
        """Called when the mass or the size has changed."""
        measure_reach(self._mover)

    @property
    def radius(self) -> float:
        """A ball's radius, half a wall's thickness, or how much a box's corners bulge."""
        m: Mover = self._mover
        return m.radius

    @radius.setter
    def radius(self, value: float) -> None:
        changing(self).radius = non_negative("radius", value)
        self._reshaped()

    @property
    def mass(self) -> float:
        """The mass. A planet's also sets its pull."""
        return self._mover.mass

    @mass.setter
    def mass(self, value: float) -> None:
        mass = positive("mass", value)
        m = changing(self)
        m.mass = mass
        if m.gm != 0.0:
            m.gm = mass * self._scene.big_g
        self._reshaped()

    @property
    def bounce(self) -> float:
        """Restitution, from 0 to 1. A contact uses the larger of the two."""
        return self._mover.bounce

    @bounce.setter
    def bounce(self, value: float) -> None:
        changing(self).bounce = fraction("bounce", value)

    @property
    def friction(self) -> float:
        """Coulomb's coefficient. A contact uses the larger of the two."""
        return self._mover.friction

    @friction.setter
    def friction(self, value: float) -> None:
        changing(self).friction = non_negative("friction", value)

    @property
    def force(self) -> Vec:
        """A force that acts until it is changed."""
        m: Mover = self._mover
        return vec(m.force_x, m.force_y)

    @force.setter
    def force(self, value: VecLike) -> None:
        x, y = xy_of("force", value)
        m = changing(self)
        m.force_x, m.force_y = x, y

    @property
    def drag(self) -> float:
        """Linear drag: the acceleration is -drag * u, where u = vel - wind."""
        return self._mover.drag

    @drag.setter
    def drag(self, value: float) -> None:
        changing(self).drag = non_negative("drag", value)

    @property
    def air_drag(self) -> float:
        """Quadratic drag: the acceleration is -air_drag * |u| * u, where u = vel - wind."""
        return self._mover.air_drag

    @air_drag.setter
    def air_drag(self, value: float) -> None:
        changing(self).air_drag = non_negative("air_drag", value)

    @property
    def brake(self) -> float | Vec:
        """A constant deceleration that stops at zero. A pair acts on each axis."""
        m = self._mover
        return vec(m.brake_x, m.brake_y) if m.brake == PER_AXIS else m.brake_x

    @brake.setter
    def brake(self, value: float | VecLike) -> None:
        kind, x, y = _per_axis("brake", value)
        m = changing(self)
        m.brake, m.brake_x, m.brake_y = OFF if kind == OVERALL and x == 0.0 else kind, x, y

    @property
    def max_speed(self) -> float | Vec | None:
        """The greatest speed, or None. A pair limits each axis."""
        m = self._mover
        if m.limit == OFF:
            return None
        return vec(m.limit_x, m.limit_y) if m.limit == PER_AXIS else m.limit_x

    @max_speed.setter
    def max_speed(self, value: float | VecLike | None) -> None:
        kind, x, y = _per_axis("max_speed", 0.0 if value is None else value)
        m = changing(self)
        m.limit, m.limit_x, m.limit_y = OFF if value is None else kind, x, y

    @property
    def gravity_scale(self) -> float:
        """How strongly it feels uniform gravity and planets: 0 floats, 1 is normal."""
        return self._mover.gravity_scale

    @gravity_scale.setter
    def gravity_scale(self, value: float) -> None:
        changing(self).gravity_scale = number("gravity_scale", value)

    @property
    def impact(self) -> str:
        """What it does when it hits: "bounce", "stick", "vanish", or "pass" through."""
        return IMPACTS[self._mover.impact]

    @impact.setter
    def impact(self, value: Impact) -> None:
        changing(self).impact = IMPACTS.index(choice("impact", value, IMPACTS))

    @property
    def border(self) -> str:
        """What it does at the world's edge. Set None to follow the world's border again."""
        return BORDERS[self._mover.border]

    @border.setter
    def border(self, value: Border | None) -> None:
        own = -1 if value is None else BORDERS.index(choice("border", value, BORDERS))
        m = changing(self)
        m.own_border, m.border = own, self._scene.border if own < 0 else own

    @property
    def tag(self) -> str | None:
        """A name for hit handlers and for `ignores`. Many may share one."""
        m: Mover = self._mover
        tag: str | None = m.tag
        return tag

    @tag.setter
    def tag(self, value: str | None) -> None:
        changing(self).tag = _text("tag", value)

    @property
    def ignores(self) -> tuple[str, ...]:
        """The tags of things that it never touches."""
        tags: tuple[str, ...] = self._mover.ignores
        return tags

    @ignores.setter
    def ignores(self, value: str | Iterable[str]) -> None:
        changing(self).ignores = tags_in(value)

    @property
    def lifetime(self) -> float | None:
        """Seconds until it is removed: from when this was set, or from a member's emission."""
        return None if self._mover.lifetime == inf else self._mover.lifetime

    @lifetime.setter
    def lifetime(self, value: float | None) -> None:
        seconds = inf if value is None else positive("lifetime", value)
        m = changing(self)
        m.lifetime, m.expires = seconds, self._scene.ticks * self._scene.dt + seconds

    @property
    def color(self) -> Color | None:
        """A name, a hex code or (red, green, blue). None picks one."""
        color: Color | None = self._look.color
        return color

    @color.setter
    def color(self, value: Color | None) -> None:
        _restyle(self, "rgba", None if value is None else to_rgba(value))
        _restyle(self, "color", value if value is None or isinstance(value, str) else tuple(value))

    @property
    def image(self) -> Any:
        """The name of a picture beside the script, drawn in place of the shape."""
        return self._look.image

    @image.setter
    def image(self, value: Any) -> None:
        if value != self._look.image:
            _restyle(self, "picture", None if value is None else self._world._find_picture(value))
            _restyle(self, "image", value)

    @property
    def label(self) -> str | None:
        """Text drawn beside it, and its name in saved data."""
        return self._look.label

    @label.setter
    def label(self, value: object) -> None:
        _restyle(self, "label", None if value is None else str(value))

    @property
    def trail(self) -> float:
        """Seconds of its past path to draw behind it. True picks a length."""
        return self._look.trail

    @trail.setter
    def trail(self, value: float | None) -> None:
        seconds = 0.0 if value is None else non_negative("trail", value)
        _restyle(self, "trail", True if value is True else seconds)

    @property
    def layer(self) -> int:
        """Higher layers are drawn in front."""
        return self._look.layer

    @layer.setter
    def layer(self, value: int) -> None:
        _restyle(self, "layer", whole("layer", value, -1000, 1000))

    @property
    def opacity(self) -> float:
        """From 0, unseen, to 1, solid."""
        return self._look.opacity

    @opacity.setter
    def opacity(self, value: float) -> None:
        _restyle(self, "opacity", fraction("opacity", value))

    @property
    def scale(self) -> float:
        """How many times its true size it is drawn. It collides at its true size."""
        return self._look.scale

    @scale.setter
    def scale(self, value: float) -> None:
        _restyle(self, "scale", non_negative("scale", value))

    @property
    def flip(self) -> bool:
        """Whether its image is mirrored left to right."""
        return self._look.flip

    @flip.setter
    def flip(self, value: bool) -> None:
        _restyle(self, "flip", flag("flip", value))

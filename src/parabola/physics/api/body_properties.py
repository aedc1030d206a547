"""The options that bodies and swarms share, as checked attributes."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, TypeAlias

from parabola.common.colors import RGBA, Color, to_rgba
from parabola.common.strict_attributes import Strict
from parabola.common.validation import (
    choice,
    flag,
    fraction,
    non_negative,
    number,
    pair,
    positive,
    whole,
    xy_of,
)
from parabola.common.vec import Vec, VecLike, vec
from parabola.physics.state.body_state import (
    BORDERS,
    IMPACTS,
    OFF,
    OVERALL,
    PER_AXIS,
    BodyState,
    measure_reach,
)
from parabola.physics.state.world_state import WorldState, unpark

Impact: TypeAlias = Literal["bounce", "stick", "vanish", "pass"]

Border: TypeAlias = Literal["open", "bounce", "stop", "wrap", "vanish"]


class Appearance(NamedTuple):
    """How something is drawn. Physics never reads it."""

    color: Any = None
    rgba: RGBA | None = None
    image: Any = None
    picture: Any = None
    label: str | None = None
    trail: float = 0.0
    layer: int = 0
    opacity: float = 1.0
    scale: float = 1.0  # with a stretch, the larger of its two
    flip: bool = False
    stretch: Vec | None = None
    tint: Any = None
    light: RGBA | None = None  # the tint, as numbers
    text: str | None = None


UNSTYLED: Final = Appearance()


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


def changing(thing: BodyProperties) -> BodyState:
    """The body behind a body or a swarm, told that a setting is about to change."""
    state: BodyState = thing._state
    state.saved = None
    disturb(thing._world_state, state)
    return state


def disturb(world: WorldState, state: BodyState) -> None:
    state.touched = True
    unpark(world, state)
    if state.is_static:
        state.is_static = False
        world.layout_changed = True


def follow_rules(world: WorldState, state: BodyState) -> None:
    """Gives it the rules of `set_contact` for its tag."""
    state.tag_rules = None if world.tag_rules is None else world.tag_rules.get(state.tag)
    state.paired = state.own_rules is not None or state.tag_rules is not None
    state.top_rebound = max(world.width, world.height) / world.dt


def restyle(thing: BodyProperties, name: str, value: Any) -> None:
    state: BodyState = thing._state
    if _has(state.appearance, name, value):
        return
    # Bodies that are styled alike share one appearance, which drawing then need not compare.
    world: WorldState = thing._world_state
    before, after = world.restyled.get(name, (None, None))
    if before is not state.appearance or not _has(after, name, value):
        after = state.appearance._replace(**{name: value})
        world.restyled[name] = state.appearance, after
    state.appearance, state.saved = after, None


def _has(appearance: Any, name: str, value: Any) -> bool:
    old = getattr(appearance, name)
    return type(old) is type(value) and bool(old == value)


def _refuse_subclass(kind: type) -> None:
    if not kind.__module__.startswith("parabola.physics."):
        raise TypeError(
            f"A body or a swarm cannot be the base of {kind.__name__}. Give your class one "
            "instead, as in self.body = world.add_ball((2, 7), 0.4)."
        )


class BodyProperties(Strict):
    """What a Body and a Swarm have in common."""

    __slots__ = ("__weakref__", "_state", "_world", "_world_state")

    _state: BodyState
    _world_state: WorldState
    _world: Any

    if not TYPE_CHECKING:  # Cython will not take it as a def.
        __init_subclass__ = classmethod(lambda cls: _refuse_subclass(cls))

    def __init__(self, world: Any, state: BodyState) -> None:
        self._world, self._world_state, self._state = world, world._world_state, state
        state.owner = self
        state.appearance = UNSTYLED

    def __hash__(self) -> int:
        # Not its address, so that a set keeps one order in every run. It fits a browser's 32 bits.
        state: BodyState = self._state
        return state.id & 0x7FFFFFFF

    @property
    def _look(self) -> Appearance:
        state: BodyState = self._state
        appearance: Appearance = state.appearance
        return appearance

    def _reshaped(self) -> None:
        """Called when the mass or the size has changed."""
        measure_reach(self._state)

    @property
    def radius(self) -> float:
        """A ball's radius, half a wall's thickness, or how much a box's corners bulge."""
        state: BodyState = self._state
        return state.radius

    @radius.setter
    def radius(self, value: float) -> None:
        if self._state.shaped:
            raise ValueError("A polygon, an arc or a track cannot be resized. Make a new one.")
        changing(self).radius = non_negative("radius", value)
        self._reshaped()

    @property
    def mass(self) -> float:
        """The mass. A planet's also sets its pull."""
        return self._state.mass

    @mass.setter
    def mass(self, value: float) -> None:
        mass = positive("mass", value)
        state = changing(self)
        state.mass = mass
        if state.gm != 0.0:
            state.gm = mass * self._world_state.big_g
        self._reshaped()

    @property
    def bounce(self) -> float:
        """Restitution, from 0 to 1. A contact uses the larger of the two."""
        return self._state.bounce

    @bounce.setter
    def bounce(self, value: float) -> None:
        if number("bounce", value) > 1.0:
            raise ValueError(
                f"bounce must be between 0 and 1, not {value!r}. For a bumper, use "
                f'world.set_contact("ball", "bumper", bounce={value!r}).'
            )
        changing(self).bounce = fraction("bounce", value)

    @property
    def friction(self) -> float:
        """Coulomb's coefficient. A contact uses the larger of the two."""
        return self._state.friction

    @friction.setter
    def friction(self, value: float) -> None:
        changing(self).friction = non_negative("friction", value)

    @property
    def force(self) -> Vec:
        """A force that acts until it is changed."""
        state: BodyState = self._state
        return vec(state.force_x, state.force_y)

    @force.setter
    def force(self, value: VecLike) -> None:
        x, y = xy_of("force", value)
        state = changing(self)
        state.force_x, state.force_y = x, y

    @property
    def drag(self) -> float:
        """Linear drag: the acceleration is -drag * u, where u = vel - wind."""
        return self._state.drag

    @drag.setter
    def drag(self, value: float) -> None:
        changing(self).drag = non_negative("drag", value)

    @property
    def air_drag(self) -> float:
        """Quadratic drag: the acceleration is -air_drag * |u| * u, where u = vel - wind."""
        return self._state.air_drag

    @air_drag.setter
    def air_drag(self, value: float) -> None:
        changing(self).air_drag = non_negative("air_drag", value)

    @property
    def brake(self) -> float | Vec:
        """A constant deceleration that stops at zero. A pair acts on each axis."""
        state = self._state
        return vec(state.brake_x, state.brake_y) if state.brake == PER_AXIS else state.brake_x

    @brake.setter
    def brake(self, value: float | VecLike) -> None:
        kind, x, y = _per_axis("brake", value)
        state = changing(self)
        state.brake, state.brake_x, state.brake_y = (
            OFF if kind == OVERALL and x == 0.0 else kind,
            x,
            y,
        )

    @property
    def max_speed(self) -> float | Vec | None:
        """The greatest speed, or None. A pair limits each axis."""
        state = self._state
        if state.limit == OFF:
            return None
        return vec(state.limit_x, state.limit_y) if state.limit == PER_AXIS else state.limit_x

    @max_speed.setter
    def max_speed(self, value: float | VecLike | None) -> None:
        kind, x, y = _per_axis("max_speed", 0.0 if value is None else value)
        state = changing(self)
        state.limit, state.limit_x, state.limit_y = OFF if value is None else kind, x, y

    @property
    def gravity_scale(self) -> float:
        """How strongly it feels uniform gravity and planets: 0 floats, 1 is normal."""
        return self._state.gravity_scale

    @gravity_scale.setter
    def gravity_scale(self, value: float) -> None:
        changing(self).gravity_scale = number("gravity_scale", value)

    @property
    def impact(self) -> str:
        """What it does when it hits: "bounce", "stick", "vanish", or "pass" through."""
        return IMPACTS[self._state.impact]

    @impact.setter
    def impact(self, value: Impact) -> None:
        changing(self).impact = IMPACTS.index(choice("impact", value, IMPACTS))

    @property
    def border(self) -> str:
        """What it does at the world's edge. Set None to follow the world's border again."""
        return BORDERS[self._state.border]

    @border.setter
    def border(self, value: Border | None) -> None:
        own = -1 if value is None else BORDERS.index(choice("border", value, BORDERS))
        state = changing(self)
        state.own_border, state.border = own, self._world_state.border if own < 0 else own

    @property
    def tag(self) -> str | None:
        """A name for hit handlers and for `ignores`. Many may share one."""
        state: BodyState = self._state
        tag: str | None = state.tag
        return tag

    @tag.setter
    def tag(self, value: str | None) -> None:
        changing(self).tag = _text("tag", value)
        if value is not None:
            self._world_state.tags_given[value] = None
        follow_rules(self._world_state, self._state)

    @property
    def ignores(self) -> tuple[str, ...]:
        """The tags of things that it never touches."""
        tags: tuple[str, ...] = self._state.ignores
        return tags

    @ignores.setter
    def ignores(self, value: str | Iterable[str]) -> None:
        changing(self).ignores = tags_in(value)
        for tag in self._state.ignores:
            self._world_state.tags_asked_for[tag] = "ignores"

    @property
    def lifetime(self) -> float | None:
        """Seconds until it is removed: from when this was set, or from a member's emission."""
        return None if self._state.lifetime == inf else self._state.lifetime

    @lifetime.setter
    def lifetime(self, value: float | None) -> None:
        seconds = inf if value is None else positive("lifetime", value)
        state = changing(self)
        state.lifetime, state.expires = (
            seconds,
            self._world_state.ticks * self._world_state.dt + seconds,
        )

    @property
    def color(self) -> Color | None:
        """A name, a hex code or (red, green, blue). None picks one."""
        color: Color | None = self._look.color
        return color

    @color.setter
    def color(self, value: Color | None) -> None:
        restyle(self, "rgba", None if value is None else to_rgba(value))
        restyle(self, "color", value if value is None or isinstance(value, str) else tuple(value))

    @property
    def image(self) -> Any:
        """The name of a picture beside the script, drawn in place of the shape."""
        return self._look.image

    @image.setter
    def image(self, value: Any) -> None:
        if value != self._look.image:
            restyle(self, "picture", None if value is None else self._world._find_picture(value))
            restyle(self, "image", value)

    @property
    def label(self) -> str | None:
        """Text drawn beside it, and its name in saved data."""
        return self._look.label

    @label.setter
    def label(self, value: object) -> None:
        restyle(self, "label", None if value is None else str(value))

    @property
    def trail(self) -> float:
        """Seconds of its past path to draw behind it. True picks a length."""
        return self._look.trail

    @trail.setter
    def trail(self, value: float | None) -> None:
        seconds = 0.0 if value is None else non_negative("trail", value)
        restyle(self, "trail", True if value is True else seconds)

    @property
    def layer(self) -> int:
        """Higher layers are drawn in front."""
        return self._look.layer

    @layer.setter
    def layer(self, value: int) -> None:
        restyle(self, "layer", whole("layer", value, -1000, 1000))

    @property
    def opacity(self) -> float:
        """From 0, unseen, to 1, solid."""
        return self._look.opacity

    @opacity.setter
    def opacity(self, value: float) -> None:
        restyle(self, "opacity", fraction("opacity", value))

    @property
    def scale(self) -> Any:
        """How many times its true size it is drawn: a number, or one for each of a body's axes.

        It collides at its true size.
        """
        look = self._look
        return look.scale if look.stretch is None else look.stretch

    @scale.setter
    def scale(self, value: float | VecLike) -> None:
        kind, x, y = _per_axis("scale", value)
        if kind == PER_AXIS and not hasattr(self, "shape"):
            raise TypeError(f"A swarm's scale is one number, not {value!r}.")
        restyle(self, "stretch", vec(x, y) if kind == PER_AXIS else None)
        restyle(self, "scale", max(x, y))

    @property
    def tint(self) -> Color | None:
        """A colour that multiplies its own, or its image's. White changes nothing."""
        tint: Color | None = self._look.tint
        return tint

    @tint.setter
    def tint(self, value: Color | None) -> None:
        restyle(self, "light", None if value is None else to_rgba(value))
        restyle(self, "tint", value if value is None or isinstance(value, str) else tuple(value))

    @property
    def flip(self) -> bool:
        """Whether its image is mirrored left to right."""
        return self._look.flip

    @flip.setter
    def flip(self, value: bool) -> None:
        restyle(self, "flip", flag("flip", value))

"""All the state that affects the future, listed once; saving, restoring and comparing it."""

from __future__ import annotations

from array import array
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Final

from .flock import Flock
from .mover import Mover
from .scene import HitLog, Scene, resize


def _motion_of(m: Mover) -> Any:
    """The fields that a tick may change. Spelt out, they are several times faster than by name."""
    return (
        m.x, m.y, m.vx, m.vy, m.angle, m.cosine, m.sine, m.reach_x, m.reach_y, m.step, m.jumps,
        m.previous_x, m.previous_y, m.previous_angle, m.alive, m.asleep, m.crowded, m.calm,
        m.jammed, m.touched, m.parked, m.stuck, m.leg, m.leg_left, m.carry_x, m.carry_y,
        m.span_x, m.span_y,
    )  # fmt: skip


def _set_motion(m: Mover, motion: Any) -> None:
    (
        m.x, m.y, m.vx, m.vy, m.angle, m.cosine, m.sine, m.reach_x, m.reach_y, m.step, m.jumps,
        m.previous_x, m.previous_y, m.previous_angle, m.alive, m.asleep, m.crowded, m.calm,
        m.jammed, m.touched, m.parked, m.stuck, m.leg, m.leg_left, m.carry_x, m.carry_y,
        m.span_x, m.span_y,
    ) = motion  # fmt: skip


# A mover's fields that only a user changes. Whoever sets one must clear Mover.saved.
NUMERIC_SETTINGS: Final = (
    *("radius", "half_width", "half_height", "girth", "mass", "inverse_mass", "bounce", "friction"),
    *("force_x", "force_y", "gravity_scale", "drag", "air_drag", "spin", "pivot_x", "pivot_y"),
    *("brake", "brake_x", "brake_y", "limit", "limit_x", "limit_y", "gm", "core", "pace"),
    *("fixed", "impact", "border", "own_border", "one_way", "ledge", "tangible", "draggable"),
    *("born", "lifetime", "expires", "held", "hold_x", "hold_y"),
    *("walks", "overhang", "drive", "up_x", "up_y"),
)
SETTINGS: Final = (*NUMERIC_SETTINGS, "tag", "ignores", "shuttle", "look", "owner", "swarm")
NUMERIC_LINK_STATE: Final = (
    *("kind", "offset_x", "offset_y", "nx", "ny", "normal_force", "friction_force"),
    *("length", "stiffness", "damping", "alive"),
)
LINK_STATE: Final = (*NUMERIC_LINK_STATE, "color")
NUMERIC_SCENE_STATE: Final = (
    *("width", "height", "gravity_x", "gravity_y", "wind_x", "wind_y", "big_g", "border"),
    *("integrator", "ticks", "next_id", "disturbed"),
)
SCENE_STATE: Final = (*NUMERIC_SCENE_STATE, "unparked", "bereaved", "layout")
SCENE_LISTS: Final = ("movers", "active", "planets", "connectors", "walkers", "flocks", "fields")
FLOCK_STATE: Final = ("count", "oldest", "newest", "perched", "lying", "layout")
FLOCK_ARRAYS: Final = ("x", "y", "vx", "vy", "born", "perch", "older", "newer")

_settings_of: Final = attrgetter(*SETTINGS)
_link_state_of: Final = attrgetter(*LINK_STATE)
_scene_state_of: Final = attrgetter(*SCENE_STATE)
_scene_lists_of: Final = attrgetter(*SCENE_LISTS)
_flock_state_of: Final = attrgetter(*FLOCK_STATE)


@dataclass(slots=True, eq=False)
class Saved:
    scene: Scene
    values: Any
    lists: Any
    movers: list[Any]
    links: list[Any]
    walkers: list[Any]
    flocks: list[Any]
    hits: HitLog
    nbytes: int


def _assign(target: Any, names: Any, values: Any) -> None:
    for index in range(len(names)):
        setattr(target, names[index], values[index])


def settings_of(m: Mover) -> Any:
    if m.saved is None:
        m.saved = _settings_of(m)
    return m.saved


def adopt_settings(m: Mover, settings: Any) -> None:
    if m.saved is not settings:
        _assign(m, SETTINGS, settings)
        m.saved = settings


def save_mover(m: Mover) -> Any:
    return m, _motion_of(m), settings_of(m), tuple(m.links)


def restore_mover(record: Any) -> None:
    m: Mover
    m, motion, settings, links = record
    _set_motion(m, motion)
    adopt_settings(m, settings)
    m.links = list(links)


def save(scene: Scene, with_flocks: bool) -> Saved:
    movers, links, flocks = [], [], []
    for m in scene.movers:
        movers.append(save_mover(m))
        for link in m.links:
            if link.a is m or link.a.id == 0:
                links.append((link, _link_state_of(link)))
    nbytes = 800 + 700 * len(movers) + 400 * len(links) + 100 * len(scene.hits.pairs)
    if with_flocks:
        flock: Flock
        for flock in scene.flocks:
            movers.append(save_mover(flock.pattern))
            arrays = [bytes(view) for view in living_arrays(flock)]
            flocks.append((flock, _flock_state_of(flock), arrays))
            nbytes += 1200 + 52 * flock.count
    lists = [tuple(items) for items in _scene_lists_of(scene)]
    walkers = [(walker, walker._state) for walker in scene.walkers]
    # A tick starts a new log, so the old one can be shared.
    hits = scene.hits
    return Saved(scene, _scene_state_of(scene), lists, movers, links, walkers, flocks, hits, nbytes)


def living_arrays(flock: Flock) -> list[Any]:
    return [memoryview(getattr(flock, name))[: flock.count] for name in FLOCK_ARRAYS]


def restore(saved: Saved) -> None:
    scene = saved.scene
    for m in scene.movers:
        m.alive = False
    for link in scene.connectors:
        link.alive = False
    _assign(scene, SCENE_STATE, saved.values)
    _assign(scene, SCENE_LISTS, [list(items) for items in saved.lists])
    resize(scene, scene.width, scene.height)
    scene.hits = saved.hits
    for record in saved.movers:
        restore_mover(record)
    for link, state in saved.links:
        _assign(link, LINK_STATE, state)
    for walker, state in saved.walkers:
        walker._state = state
    flock: Flock
    for flock, state, arrays in saved.flocks:
        _assign(flock, FLOCK_STATE, state)
        for view, content in zip(living_arrays(flock), arrays, strict=True):
            view.cast("B")[:] = content


def fingerprint(scene: Scene, digest: Any) -> None:
    """Feeds the state to a hash. How things are drawn is left out."""
    numbers = array("d", _scene_state_of(scene)[: len(NUMERIC_SCENE_STATE)])
    words = []
    flock: Flock
    movers: list[Mover] = list(scene.movers)
    for flock in scene.flocks:
        movers.append(flock.pattern)
        for view in living_arrays(flock):
            digest.update(view)
    for m in movers:
        if m.swarm is None:
            numbers.extend(_motion_of(m))
        numbers.extend(settings_of(m)[: len(NUMERIC_SETTINGS)])
        words.append((m.id, m.tag, m.ignores, m.shuttle))
        for link in m.links:
            numbers.extend(_link_state_of(link)[: len(NUMERIC_LINK_STATE)])
            numbers.extend((link.a.id, link.b.id, link.a.x, link.a.y, link.b.x, link.b.y))
    for walker in scene.walkers:
        numbers.extend(walker._state)
    digest.update(numbers)
    digest.update(ascii(words).encode())

"""Seeing the future by running it, and then putting everything back."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from .engine import abandon_tick, advance
from .forces import pull_of
from .hits import Hit, read_hits
from .mover import VANISH, Mover, norm, sample
from .neighbours import refresh_layout
from .scene import Scene, bury
from .shapes import STRANGERS, meeting
from .snapshot import restore, restore_mover, save, save_mover
from .tolerances import STEP_ERROR
from .track import Track
from .vec import Vec, vec

MOST_TICKS_AHEAD: Final = 1_000_000
# Ticks are run many at a time where that gives the same result, up to this many over the bodies.
TICKS_AT_ONCE: Final = 2000


@dataclass(frozen=True)
class Path:
    """Where something will go. It carries on through bounces, and ends early if it vanishes."""

    times: list[float]
    """Seconds from now: 0, and then each tick."""
    points: list[Vec]
    """Where its centre is at each of those times."""
    hit: Hit | None
    """The first thing that it hits, if any. The hit's time is world time."""
    _track: Track
    _down: Vec
    _centre: Vec | None

    def __repr__(self) -> str:
        return f"<path from {self.points[0]:.6g} to {self.points[-1]:.6g} in {self.times[-1]:g} s>"

    @cached_property
    def apex(self) -> Vec:
        """The highest point: against gravity, or else farthest from the planet that pulls most."""
        candidates = [self.points[0], self.points[-1]]
        track, end = self._track, self.times[-1]
        cuts = {min(track.start_of_piece(piece), end) for piece in range(track.count + 1)}
        times = sorted(cuts.union(self.times))
        for early, late in zip(times, times[1:], strict=False):  # noqa: RUF007
            # Just before the piece ends, since an impact there may turn it sharply.
            late -= 1e-13 * late
            if self._climb(early) > 0.0:
                if self._climb(late) <= 0.0:
                    for _ in range(60):
                        middle = 0.5 * (early + late)
                        early, late = (
                            (middle, late) if self._climb(middle) > 0.0 else (early, middle)
                        )
                state = track.at(late)
                candidates.append(vec(state.sx, state.sy))
        return max(candidates, key=self._height)

    def _height(self, point: Vec) -> float:
        return -point.dot(self._down) if self._centre is None else point.distance_to(self._centre)

    def _climb(self, time: float) -> float:
        state = self._track.at(time)
        up = -self._down if self._centre is None else vec(state.sx, state.sy) - self._centre
        return up.dot((state.svx, state.svy))


def ticks_in(seconds: float, scene: Scene, name: str) -> int:
    if seconds / scene.dt > MOST_TICKS_AHEAD:
        raise ValueError(
            f"{name}={seconds:g} is more than {MOST_TICKS_AHEAD:,} ticks ahead. Look less far."
        )
    return round(seconds / scene.dt)


@contextmanager
def rehearsal(scene: Scene) -> Iterator[None]:
    """Whatever is done to the scene inside is undone. Swarms sit it out."""
    bury(scene)
    refresh_layout(scene)
    saved = save(scene, False)
    scene.flocks, scene.looking_ahead, scene.stepping = [], True, True
    try:
        yield
    except BaseException:
        abandon_tick(scene)
        raise
    finally:
        scene.looking_ahead = scene.stepping = False
        scene.step_error = STEP_ERROR
        restore(saved)


def _leave_out_strangers(scene: Scene, subjects: list[Mover]) -> None:
    """Runs only the subjects and what is fixed in their way, if nothing else can reach them."""
    cast = []
    swayed = [m for m in subjects if not m.fixed or m.impact == VANISH]
    for m in scene.active:
        if m in subjects:
            if m.links and not m.fixed:
                return
            cast.append(m)
        elif m.gm != 0.0 or any(meeting(m, subject) != STRANGERS for subject in swayed):
            if not m.fixed:
                return
            cast.append(m)
    if all(planet.fixed for planet in scene.planets):
        scene.active = cast
        scene.walkers = [walker for walker in scene.walkers if walker.body._mover in cast]


def run_ahead(
    scene: Scene, subjects: list[Mover], ticks: int, step_error: float = STEP_ERROR
) -> tuple[list[Track], list[Hit], Vec]:
    """The subjects' tracks, and the hits and last place of the first, which may be a newcomer."""
    first = subjects[0]
    unflown = save_mover(first)
    for at_once in (max(TICKS_AT_ONCE // (len(scene.active) + 10), 1), 1):
        with rehearsal(scene):
            restore_mover(unflown)
            scene.step_error = step_error
            for newcomer in subjects:
                if newcomer.id >= scene.next_id:
                    scene.movers.append(newcomer)
                    scene.active.append(newcomer)
                elif newcomer.parked:
                    newcomer.parked, scene.unparked = False, True
            refresh_layout(scene)
            _leave_out_strangers(scene, subjects)
            tracks = [Track(scene.ticks * scene.dt) for _ in subjects]
            for subject, track in zip(subjects, tracks, strict=True):
                subject.track = track
            try:
                hits = _run(scene, first, ticks, at_once)
                last = vec(first.x, first.y)
            finally:
                for subject in subjects:
                    subject.track = None
            if hits is not None:
                return tracks, hits, last
    raise AssertionError("Single ticks always stand.")


def _run(scene: Scene, subject: Mover, ticks: int, at_once: int) -> list[Hit] | None:
    """None if ticks were run together that should not have been."""
    hits: list[Hit] = []
    while ticks > 0 and subject.alive:
        count = min(ticks, at_once)
        advance(scene, count)
        if count > 1 and scene.tick_bound:
            return None
        ticks -= count
        hits += read_hits(scene.hits, lambda a, b: subject.owner in (a, b))
    return hits


def predict_path(scene: Scene, subject: Mover, seconds: float, precision: float) -> Path:
    ticks = ticks_in(seconds, scene, "seconds")
    start = vec(subject.x, subject.y)
    step_error = max(
        STEP_ERROR, STEP_ERROR * precision / 1e-9 * (1.0 if precision <= 1e-9 else 50.0)
    )
    (track,), hits, last = run_ahead(scene, [subject], ticks, step_error)
    times, points = [0.0], [start]
    for tick in range(1, ticks + 1):
        time = tick * scene.dt
        if time >= track.end - 1e-9 * scene.dt:
            times.append(time if time < track.end + 1e-9 * scene.dt else track.end)
            points.append(last)
            break
        # A hair late, to land on the far side of a wrap.
        state = track.at(time * (1.0 + 1e-15))
        times.append(time)
        points.append(vec(state.sx, state.sy))

    down, centre = vec(scene.gravity_x, scene.gravity_y), None
    others = [planet for planet in scene.planets if planet is not subject]
    if not down and others:
        for planet in others:
            sample(planet, 0.0)
        strongest = max(others, key=lambda planet: norm(*pull_of(planet, *start)))
        centre = vec(strongest.x, strongest.y)
    return Path(times, points, hits[0] if hits else None, track, down or vec(0.0, -1.0), centre)

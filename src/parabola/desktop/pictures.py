"""Image files, loaded, scaled and turned for the window."""

import io
import math
from pathlib import Path

import pygame
from pygame import Surface

from parabola.desktop.cache import Cache
from parabola.desktop.surfaces import (
    FARTHEST,
    blit_centred,
    blit_magnified,
    faded,
    premultiplied,
    turned,
)
from parabola.play.drawlist import Part
from parabola.play.host import HostError

LARGEST_SVG = 4096  # pixels a side
MAGNIFIED_SVG = 2048  # pixels a side, for a drawing that far overflows the window
SVG_PROOF = (256, 256)  # a first, small drawing gives the proportions
QUICK_SVG = 2_500  # pixels; a larger drawing is too slow to make afresh on each frame of a zoom
FINE_SVG = 16_000  # pixels; a smaller one comes out better drawn at twice its size, then shrunk
PIXEL_ART = 64  # an image of at most this many pixels a side stays crisp when it is enlarged


class Pictures:
    """Paints images, and remembers each size and angle that it has made."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._stand_ins: set[tuple[object, ...]] = set()
        self._earlier_stand_ins: set[tuple[object, ...]] = set()

    def next_frame(self) -> None:
        """Begin a frame. A drawing that has kept its size since the last one is made sharp."""
        self._earlier_stand_ins, self._stand_ins = self._stand_ins, set()

    def paint(
        self,
        target: Surface,
        path: str,
        x: float,
        y: float,
        w: float,
        h: float,
        angle: float,
        flip: bool,
        opacity: float,
        part: Part,
    ) -> None:
        """Paint one image, as `DrawList.image` describes."""
        clip = target.get_clip()
        reach = math.hypot(w, h) / 2
        if not (abs(x - clip.centerx) < reach + clip.w and abs(y - clip.centery) < reach + clip.h):
            return
        if not (w > 0 < h and reach < FARTHEST and math.isfinite(angle)):
            return
        if w * h > 2 * target.width * target.height or reach > 2 * max(target.size):
            source = self._detailed(path, flip, part)
            blit_magnified(target, faded(source, opacity), x, y, w, h, angle)
            return
        size = max(round(w), 1), max(round(h), 1)
        angle %= 360
        steps = 4 * math.ceil(max(math.pi * reach, 90))  # a step moves a corner half a pixel
        angle = round(angle * steps / 360) % steps * 360 / steps
        key = "turned", path, size, flip, part, angle
        surface = self._cache.get(key) if angle else self.scaled(path, size, flip, part)
        if surface is None:
            surface = self._cache.keep(key, turned(self.scaled(path, size, flip, part), angle))
        blit_centred(target, faded(surface, opacity), x, y, angle)

    def scaled(self, path: str, size: tuple[int, int], flip: bool, part: Part) -> Surface:
        """A part of an image, at exactly `size`."""
        key = "scaled", path, size, flip, part
        surface: Surface | None = self._cache.get(key)
        if surface is not None:
            return surface
        whole = self._original(path)
        final = True
        if _is_svg(path):
            zoom = max(size[0] / part[2] / whole.width, size[1] / part[3] / whole.height)
            latest = self._cache.get(("latest", path))
            final = (
                key in self._earlier_stand_ins
                or latest is None
                or zoom * whole.width * zoom * whole.height < QUICK_SVG
                or not 0.25 < zoom * whole.width / latest.width < 1.3
            )
            whole = self._drawn(path, zoom) if final else latest
        piece = _cut(whole, part, flip)
        if not _is_svg(path) and max(piece.size) <= PIXEL_ART and size[0] >= 2 * piece.width:
            surface = pygame.transform.scale(piece, size)
        else:
            surface = pygame.transform.smoothscale(piece, size)
        if final:
            return self._cache.keep(key, surface)
        self._stand_ins.add(key)
        return surface

    def _detailed(self, path: str, flip: bool, part: Part) -> Surface:
        """A part of an image, in the detail that is kept of one far larger than the window."""
        whole = self._original(path)
        if _is_svg(path):
            whole = self._drawn(path, MAGNIFIED_SVG / max(whole.size))
        return _cut(whole, part, flip)

    def _original(self, path: str) -> Surface:
        size = SVG_PROOF if _is_svg(path) else None
        return self._cache.get(path) or self._cache.keep(path, _load(path, size))

    def _drawn(self, path: str, zoom: float) -> Surface:
        """An SVG drawing at `zoom` times the size of its proof."""
        natural = self._original(path)
        if zoom * natural.width * zoom * natural.height < FINE_SVG:
            zoom *= 2
        zoom = min(zoom, LARGEST_SVG / max(natural.size))
        size = (max(round(max(natural.size) * zoom), 1),) * 2  # a box that it is fitted into
        key = "drawn", path, size
        surface = self._cache.get(key) or self._cache.keep(key, _load(path, size))
        return self._cache.keep(("latest", path), surface)


def _is_svg(path: str) -> bool:
    return path.lower().endswith(".svg")


def _cut(whole: Surface, part: Part, flip: bool) -> Surface:
    left = min(round(part[0] * whole.width), whole.width - 1)
    top = min(round(part[1] * whole.height), whole.height - 1)
    size = max(round(part[2] * whole.width), 1), max(round(part[3] * whole.height), 1)
    piece = whole.subsurface(whole.get_rect().clip((left, top), size))
    return pygame.transform.flip(piece, True, False) if flip else piece


def _load(path: str, size: tuple[int, int] | None) -> Surface:
    try:
        file = io.BytesIO(Path(path).read_bytes())
        if size is None:
            return premultiplied(pygame.image.load(file, path))
        return premultiplied(pygame.image.load_sized_svg(file, size))
    except (OSError, pygame.error) as error:
        raise HostError(
            f"The image {path} cannot be read ({error}). Save it again as PNG, JPEG or SVG."
        ) from None

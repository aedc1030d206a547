"""The land, the hills and the clouds, in a world measured in metres."""

from typing import NamedTuple

import parabola as pb

SIZE = pb.Vec(64, 36)
GROUND = SIZE.y / 5
LEDGE = pb.Vec(9, 0.8)
CLOUDS = ((6, 30, 11), (21, 24, 7), (37, 32, 9), (49, 21, 6), (59, 28, 12))  # x, y, width


class Sky(NamedTuple):
    """Its colours from top to bottom, and the picture of the hills against it."""

    colors: tuple[str, str]
    hills: str


DUSK = Sky(("#221f78", "#ff8f9c"), "dusk")
DAY = Sky(("#1c56b8", "#a8ecff"), "day")
DAWN = Sky(("#47208a", "#ffb98f"), "dawn")
NIGHT = Sky(("#080a26", "#3f48b0"), "night")
STORM = Sky(("#1c0a30", "#d8406a"), "storm")


def add_ground(world: pb.World) -> pb.Body:
    """The bottom fifth of the view. It reaches far enough to catch every shell."""
    return world.add_box(
        (SIZE.x / 2, GROUND / 2), (5 * SIZE.x, GROUND), fixed=True, tag="ground", opacity=0
    )


def add_ledge(world: pb.World, start: pb.Vec, end: pb.Vec, speed: float) -> pb.Body:
    """A ledge that flies from `start` to `end` and back."""
    return world.add_ledge(start, LEDGE, [end], speed, tag="ledge", image="ledge", layer=1)


class Scenery:
    """Everything that is only to be looked at."""

    def __init__(self, game: pb.Game) -> None:
        self.game = game
        middle, width = SIZE.x / 2, SIZE.x + 2  # wider than the view, which may shake
        self.hills = game.add_sprite(DUSK.hills, (middle, GROUND + 9), (width, 19), layer=-3)
        game.add_sprite("ground", (middle, GROUND / 2), (width, GROUND + 2), layer=-1)
        self.clouds = [game.add_sprite("cloud", (x, y), size, layer=-2) for x, y, size in CLOUDS]

    def show(self, sky: Sky, wind: float) -> None:
        """Large clouds are nearer, so they pass faster. Each comes round again once out of view."""
        self.game.background, self.hills.image = sky
        for cloud in self.clouds:
            cloud.vel = (wind * cloud.size.x / 12, 0)
            if not -8 <= cloud.x <= SIZE.x + 8:
                cloud.x = (cloud.x + 8) % (SIZE.x + 16) - 8

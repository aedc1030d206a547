"""The land, the hills and the clouds, in a world measured in metres."""

import parabola as pb

SIZE = pb.Vec(64, 36)
GROUND = SIZE.y / 5
LEDGE = pb.Vec(9, 0.8)
DUSK = ("#232457", "#ff9e7a")
CLOUDS = ((6, 30, 11), (21, 24, 7), (37, 32, 9), (49, 21, 6), (59, 28, 12))  # x, y, width


def add_ground(world: pb.World) -> pb.Body:
    """The bottom fifth of the view. It reaches far enough to catch every shell."""
    return world.add_box(
        (SIZE.x / 2, GROUND / 2), (5 * SIZE.x, GROUND), fixed=True, tag="ground", opacity=0
    )


def add_ledge(world: pb.World, start: pb.Vec, end: pb.Vec, speed: float) -> pb.Body:
    """A ledge that flies from `start` to `end` and back."""
    return world.add_ledge(start, LEDGE, [end], speed, tag="ledge", image="ledge", layer=1)


def add_scenery(game: pb.Game) -> list[pb.Sprite]:
    """Paint the landscape, and return its clouds."""
    game.add_sprite("hills", (SIZE.x / 2, GROUND + 9), (SIZE.x + 2, 19), layer=-3)
    game.add_sprite("ground", (SIZE.x / 2, GROUND / 2), (SIZE.x + 2, GROUND + 2), layer=-1)
    return [game.add_sprite("cloud", (x, y), width, layer=-2) for x, y, width in CLOUDS]


def blow(clouds: list[pb.Sprite], wind: float) -> None:
    """Large clouds are nearer, so they pass faster. Each comes round again once out of view."""
    for cloud in clouds:
        cloud.vel = (wind * cloud.size.x / 12, 0)
        if not -8 <= cloud.x <= SIZE.x + 8:
            cloud.x = (cloud.x + 8) % (SIZE.x + 16) - 8

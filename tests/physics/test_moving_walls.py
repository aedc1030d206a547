"""Nothing, however small or thin, gets out of a drum with thin walls that turns and shakes."""

import random
from math import cos, pi

import pytest
from physics.scaled import add_bar, world_at
from pytest import approx

from parabola import Vec

CENTRE = Vec(8, 4.5)
SPINS = {"turns": 25, "whirls": 200, "shakes": 0, "both": -60}


def add_thing(world, dice, place):
    kind = dice.randrange(8)
    options = {
        "friction": dice.choice([0, 0.5]),
        "bounce": dice.choice([0, 0.5]),
        "mass": dice.choice([0.1, 1, 10]),
    }
    if kind < 3:
        return world.add_ball(place, [0, 0.001, 0.07][kind], **options)
    if kind == 3:
        return add_bar(world, place, 0.15, **options)
    return world.add_box(place, (0.13, [0.0005, 0.004, 0.13, 0.13][kind - 4]), **options)


def farthest_out_of_a_drum(seed):
    dice, world = random.Random(seed), world_at(1)
    across, sides = dice.choice([2, 4, 7]), dice.choice([0, 3, 4, 6])
    radius, motion = 0.14 * across + 0.15, dice.choice(list(SPINS))
    if sides:
        reach = radius / cos(pi / sides)
        corners = [CENTRE + Vec.polar(reach, 360 * i / sides) for i in range(sides)]
        drum = world.add_track(corners, closed=True)
    else:
        drum = world.add_arc(CENTRE, radius, 0, 360)
    drum.spin = SPINS[motion]
    cells = [
        Vec(i % across - across / 2 + 0.5, i // across - across / 2 + 0.5) for i in range(across**2)
    ]
    things = [add_thing(world, dice, CENTRE + 0.16 * cell) for cell in cells]
    for tick in range(240):
        if motion in ("shakes", "both"):
            drum.vel = (2 * cos(0.3 * tick), 1.5 * cos(0.41 * tick))
        world.step()
    places = [(thing.pos - drum.pos).rotated(-drum.angle) for thing in things]
    normals = [Vec.polar(1, 360 * (i + 0.5) / sides) for i in range(sides)]
    return max(max(map(place.dot, normals), default=place.length) for place in places) - radius


@pytest.mark.heavy
@pytest.mark.parametrize(
    "seed",
    [
        *range(6),
        *(163, 172, 189, 698, 769),  # points and bars that the exact solver moves by a hair
        *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(6, 40)),
    ],
)
def test_small_and_thin_things_stay_in_a_drum(seed):
    assert farthest_out_of_a_drum(seed) <= 0


@pytest.mark.parametrize("closed", [False, True])
def test_a_track_that_ends_where_it_began_turns_about_its_middle(closed):
    corners = [CENTRE + Vec.polar(2, 60 * i) for i in range(6)]
    drum = world_at(1).add_track([*corners, corners[0]], closed=closed)
    assert tuple(drum.pos) == approx(CENTRE, abs=1e-14)

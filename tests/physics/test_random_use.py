"""Random worlds, meddled with at random: nothing may crash, escape, or fail to repeat.

Run as a script, it prints where every world ends, for comparing one build with another.
"""

import math
import random
from concurrent.futures import ProcessPoolExecutor

import pytest

import parabola as pb

TURNING = 1000  # from this seed on, worlds rotate and have polygons, hinges and ropes
SEEDS = [*range(150), 592, 903, *range(TURNING, TURNING + 40), 1243, 1258]


def add_something(world, dice, scale):
    pos = dice.uniform(1, 11) * scale, dice.uniform(1, 7) * scale
    options = {
        "vel": pb.Vec.polar(dice.choice([0, 3, 40]) * scale, dice.choice([0, 90, 33, 200])),
        "mass": dice.choice([1, 1, 0.01, 500]),
        "bounce": dice.choice([0, 0.5, 0.9]),
        "friction": dice.choice([0, 0.5]),
        "impact": dice.choice(["bounce"] * 9 + ["stick", "vanish", "pass"]),
    }
    extras = [{}] * 5 + [{"drag": 1}, {"air_drag": 0.3 / scale}, {"lifetime": 0.5}]
    extras += [{"brake": 3 * scale}, {"brake": (scale, 0)}, {"max_speed": 2 * scale}]
    options |= dice.choice([*extras, {"max_speed": (scale, 5 * scale)}])
    kind = dice.randrange(12)
    if world.rotates and kind in (3, 6):
        corners = [(0, 0), (1, 0), (1, 0.5), (0.5, 0.3), (0, 0.8)]
        world.add_polygon([pb.Vec(*at) * scale + pos for at in corners], **options)
    elif kind < 4:
        world.add_ball(pos, dice.choice([0, 0.2, 0.6]) * scale, **options)
    elif kind < 7:
        world.add_box(pos, (scale, 0.5 * scale), angle=dice.choice([0, 0, 30]), **options)
    elif kind == 7:
        world.add_wall(pos, pb.Vec.polar(4 * scale, dice.choice([0, 20, 90])) + pos)
    elif kind == 8:
        stop = dice.uniform(1, 11) * scale, dice.uniform(1, 7) * scale
        world.add_ledge(pos, (3 * scale, 0.2 * scale), [stop], 4 * scale, dice.random() < 0.5)
    elif kind == 9:
        swarm = world.add_swarm(4, 0.1 * scale, **options)
        for _ in range(3):
            swarm.emit(pos, pb.Vec.polar(9 * scale, dice.uniform(0, 360)))
    elif kind == 10:
        walker = world.add_walker(world.add_box(pos, (scale, scale)), 3 * scale, scale)
        walker.direction = dice.choice([-1, 0, 1])
        walker.jump()
    elif dice.random() < 0.3:
        world.add_planet(pos, 0.5 * scale, gm=9 * scale**3, fixed=dice.random() < 0.5)


def meddle(world, dice, scale):
    bodies = [body for body in world.bodies if body.shape != "ledge"]
    action = dice.randrange(9) if len(bodies) > 1 else 0
    if action < 2:
        add_something(world, dice, scale)
        return
    body, other = dice.sample(bodies, 2)
    if action == 2:
        body.remove()
    elif action == 3:
        body.push(pb.Vec.polar(8 * scale * body.mass, dice.uniform(0, 360)))
    elif action == 4:
        body.pos = dice.uniform(1, 11) * scale, dice.uniform(1, 7) * scale
    elif action == 5:
        body.vel, body.fixed = (0, 0), not body.fixed
    elif action == 6:
        body.spin = dice.choice([0, 90])
    elif action == 7 and world.rotates and dice.random() < 0.7:
        if dice.random() < 0.5:
            world.add_hinge(body, other, at=other.pos)
        else:
            world.add_rope(body, other, body.pos.distance_to(other.pos) + scale)
    elif action == 7 and body.pos != other.pos:
        world.add_rod(body, other)
    else:
        world.add_spring(body, other, 9 * min(body.mass, other.mass))


def play(world, seed, first, last):
    scale = world.size.x / 12
    for tick in range(first, last):
        dice = random.Random(f"{seed} {tick}")
        if tick % 5 == 0:
            meddle(world, dice, scale)
        inside = [body for body in world.bodies if not body.fixed and is_inside(world, body)]
        world.step()
        for body in world.bodies:
            assert math.isfinite(body.x + body.y + body.speed)
            assert body.fixed or body not in inside or is_inside(world, body), (seed, tick, body)


@pytest.mark.parametrize("seed", range(60) if pb.compiled else [57])
def test_rods_that_cannot_all_hold_drag_nothing_through_a_wall(seed):
    dice, world = random.Random(seed), pb.World((12, 8), border="bounce")

    def spot():
        return dice.uniform(1, 11), dice.uniform(1, 7)

    start, end = (world.add_ball(spot(), 0.3, fixed=True) for _ in range(2))
    one, two, three = (world.add_box(spot(), (1, 0.5), angle=30 * i) for i in range(3))
    for pair in ((start, one), (one, two), (two, end), (two, three)):
        world.add_rod(*pair)
    for tick in range(40):
        if tick % 10 == 0:
            start.pos = spot()
        world.step()
        assert all(is_inside(world, box) for box in (one, two, three))


def is_inside(world, body):
    slack = 1e-9 * world.size.x
    return world.border == "wrap" or all(
        -slack <= at <= size + slack for at, size in zip(body.pos, world.size, strict=True)
    )


def random_world(seed):
    dice, scale = random.Random(seed), [1e-3, 1, 1e3][seed % 3]
    border = dice.choice(["bounce", "bounce", "stop", "wrap"])
    world = pb.World((12 * scale, 8 * scale), gravity=(0, -9.81 * scale), border=border, G=scale**3)
    world.rotates = seed >= TURNING
    for _ in range(dice.randint(3, 14)):
        add_something(world, dice, scale)
    return world


@pytest.mark.parametrize("seed", SEEDS if pb.compiled else SEEDS[:8])
def test_random_use(seed):
    world = random_world(seed)
    play(world, seed, 0, 50)
    moment = world.snapshot()
    play(world, seed, 50, 100)
    checksum = world.checksum()
    world.restore(moment)
    for body in world.bodies[:3]:
        assert math.isfinite(body.accel.length + body.predict(0.1).apex.y)
    play(world, seed, 50, 100)
    assert world.checksum() == checksum


def outcome(seed):
    world = random_world(seed)
    play(world, seed, 0, 50)
    halfway = world.checksum()
    play(world, seed, 50, 100)
    ahead = [(body.accel, body.predict(0.1).apex) for body in world.bodies[:3]]
    return f"{seed} {halfway} {world.checksum()} {world.energy!r} {ahead}"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        print(*pool.map(outcome, SEEDS), sep="\n")

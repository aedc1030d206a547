"""Random scenes of shapes and joints: what must hold in all of them."""

import random
from concurrent.futures import ProcessPoolExecutor

import pytest
from pytest import approx

import parabola as pb
from parabola import Vec

SEEDS = [*range(40), 255, 333, 338, 658, 678, 1414] if pb.compiled else range(2)
TICKS = 180 if pb.compiled else 40


def add_shape(world, dice, centre, s):
    options = {
        "vel": Vec.polar(dice.choice([0, 3, 15]) * s, dice.uniform(0, 360)),
        "spin": dice.choice([0, 100, -1500]),
        "mass": dice.choice([1, 1, 0.2, 10]),
        "bounce": dice.choice([0, 0.3, 0.8]),
        "friction": dice.choice([0, 0.3, 1]),
        "angle": dice.choice([0, dice.uniform(0, 360)]),
    }
    kind = dice.randrange(7)
    if kind == 0:
        options["rolling_friction"] = dice.choice([0, 0.1])
        return world.add_ball(centre, dice.uniform(0.1, 0.7) * s, **options)
    if kind == 1:
        options["static_friction"] = dice.choice([None, 1.1])
        return world.add_box(centre, (1.4 * s, dice.uniform(0.1, 1) * s), **options)
    if kind == 2:
        ends = centre - (0.7 * s, 0), centre + Vec(0.7 * s, 0)
        return world.add_wall(*ends, dice.choice([0, 0.2]) * s, fixed=False, **options)
    if kind == 3:
        head = world.add_ball(centre + Vec(0.4 * s, 0), 0.3 * s, **options)
        return world.combine(world.add_box(centre, (s, 0.2 * s), **options), head)
    if kind == 4:
        return world.add_box(centre, (s, s), rotates=False, **options | {"spin": 0})
    count, least = dice.randint(3, 8), 0.7 if kind == 5 else 0.25
    corners = [Vec.polar(dice.uniform(least, 0.8) * s, 360 * i / count) for i in range(count)]
    return world.add_polygon([centre + corner for corner in corners], **options)


def join(world, dice, a, b, s):
    kind, way = dice.randrange(7), (b.pos - a.pos).normalized()
    ends = a.anchor(a.pos + way * (0.1 * s)), b.anchor(b.pos + Vec(0, 0.1 * s))
    if kind == 0:
        world.add_hinge(a, b, at=(a.pos + b.pos) / 2, limits=dice.choice([None, (-40, 60)]))
    elif kind == 1:
        world.add_rail(a, b, along=way, limits=(-0.3 * s, 0.3 * s))
    elif kind == 2:
        world.add_wheel(a, b, stiffness=60, damping=1)
    elif kind == 3:
        world.add_weld(a, b)
    elif kind == 4:
        world.add_rope(*ends, 2.5 * s, bounce=dice.choice([0, 0.5]))
    elif kind == 5:
        world.add_rod(*ends)
    else:
        world.add_spring(*ends, 30)


def random_scene(seed, boxed):
    """Shapes on a grid, some joined to the next. Boxed, they fall among fixed things."""
    dice, s = random.Random(seed), [1e-3, 1, 1e3][seed % 3]
    gravity = (0, -9.81 * s * boxed)
    world = pb.World(
        (9 * s, 9 * s), gravity=gravity, border="stop" if boxed else "open", rotates=True
    )
    count = dice.randint(2, 8)
    places = [Vec(1.5 + 2 * (i % 4), 5 + 2 * (i // 4)) * s for i in range(count)]
    bodies = [add_shape(world, dice, place, s) for place in places]
    for i in range(1, count):
        if i % 4 and dice.random() < 0.4:
            join(world, dice, bodies[i - 1], bodies[i], s)
    if boxed:
        floor = [Vec(x, dice.uniform(1, 3)) * s for x in (-1, 2, 4, 6, 10)]
        kind = dice.randrange(4)
        if kind < 2:
            world.add_track(floor, smooth=kind == 1, friction=0.4)
        elif kind == 2:
            world.add_polygon([*floor, (10 * s, -s), (-s, -s)], fixed=True)
    else:
        for body in bodies:
            body.rotates = True
            body.vel += (Vec(4.5 * s, 6 * s) - body.pos) * 2
    return world, bodies, s


def scale_of_energy(world, s):
    return sum(body.kinetic_energy + body.mass * s * s for body in world.bodies if not body.fixed)


@pytest.mark.parametrize("seed", SEEDS)
def test_energy_never_grows_and_nothing_escapes(seed):
    world, bodies, s = random_scene(seed, True)
    floors = [body for body in world.bodies if body.fixed]
    energy, scale = world.energy, scale_of_energy(world, s)
    for _ in range(TICKS):
        # An island that is handed from one solver to the other is lifted out of its overlaps.
        crowded = any(body._state.crowded for body in bodies)
        world.step()
        crowded = crowded or any(body._state.crowded for body in bodies)
        assert world.energy <= energy + (1e-2 if crowded else 1e-6) * scale
        energy = min(energy, world.energy) if not crowded else world.energy
        for body in bodies:
            # A bar with no thickness can lie right on the border.
            assert max(abs(body.x / s - 4.5), abs(body.y / s - 4.5)) <= 4.5 + 1e-9
            below = world.raycast(body.pos, (body.x, 9 * s), ignores=())
            assert below is None or below.body not in floors or below.normal.y > 0


@pytest.mark.parametrize("seed", SEEDS)
def test_momentum_and_angular_momentum_hold_in_empty_space(seed):
    world, bodies, s = random_scene(seed, False)
    centre = world.center_of_mass
    momentum, turning = world.momentum, world.angular_momentum(centre)
    scale = sum(body.mass * (body.speed + s) for body in bodies)
    for _ in range(TICKS // 2):
        world.step()
    assert world.momentum == approx(momentum, abs=1e-9 * scale)
    assert world.angular_momentum(centre) == approx(turning, abs=1e-6 * scale * s)


@pytest.mark.parametrize("seed", SEEDS[:20])
def test_a_restored_scene_repeats_itself_and_its_prediction(seed):
    world, bodies, s = random_scene(seed + 100, True)
    for _ in range(TICKS // 3):
        world.step()
    moment, ticks = world.snapshot(), TICKS // 3
    world.run(ticks * world.dt)
    checksum, end = world.checksum(), bodies[0].pos
    world.restore(moment)
    assert bodies[0].predict(ticks * world.dt).points[-1] == approx(end, abs=1e-9 * s)
    for _ in range(ticks):
        assert all(len(body.accel) == 2 for body in bodies[:2])
        assert all(len(joint.force) == 2 for joint in world.joints[:1])
        world.step()
    assert world.checksum() == checksum


def outcome(seed):
    world, bodies, _ = random_scene(seed, seed % 4 > 0)
    world.run(1.2)
    return f"{seed} {world.checksum()} {world.energy!r} {bodies[0].accel}"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        print(*pool.map(outcome, range(24)), sep="\n")

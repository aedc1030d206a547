"""Prediction, aim and queries."""

import math
import random

import pytest
from pytest import approx

import parabola as pb

G = 9.81


def busy_world(seed):
    dice = random.Random(seed)
    world = pb.World(size=(30, 20), border=["bounce", "stop", "wrap"][seed % 3], wind=(-3, 0))
    world.add_ledge((12, 3), (5, 0.3), path=[(18, 5)], speed=4)
    world.add_wall((22, 0.5), (27, 6))
    if seed % 2:
        world.add_planet((15, 30), 1, gm=400)
    if seed % 4 < 2:
        world.add_box((12, 3.65), (1, 1))
        world.add_ball((20, 12), 1, vel=(-3, 0))
    return world, dice


@pytest.mark.parametrize("seed", range(12))
def test_a_prediction_is_the_shot_then_fired(seed):
    world, dice = busy_world(seed)
    world.run(0.2)
    options = {"drag": dice.choice([0, 0.3]), "air_drag": dice.choice([0, 0.02]), "bounce": 0.6}
    vel = pb.Vec.polar(dice.uniform(10, 20), dice.uniform(20, 70))
    before = world.checksum()
    path = world.predict(3, (2, 2), vel, 0.2, **options)
    assert world.checksum() == before
    ball = world.add_ball((2, 2), 0.2, vel=vel, **options)
    assert ball.predict(3).points[-1] == approx(path.points[-1], abs=1e-9)
    points, hits = [ball.pos], []
    for _ in range(180):
        world.step()
        points.append(ball.pos)
        hits += [hit for hit in world.hits if ball in (hit.a, hit.b)]
    assert path.times == approx([tick / 60 for tick in range(181)])
    assert max(map(math.dist, points, path.points)) < 1e-9 * 30
    assert (path.hit and path.hit.time) == (approx(hits[0].time, rel=1e-9) if hits else None)


def test_the_apex_is_solved_and_the_path_ends_where_the_shell_does():
    world = pb.World()
    ground = world.add_wall((-1, 0), (99, 0))
    path = world.predict(9, (0, 0), pb.Vec.polar(20, 45), impact="vanish")
    assert path.apex == approx((200 / G, 100 / G), rel=1e-9)
    assert (path.times[-1], path.points[-1].x) == approx((20 * 2**0.5 / G, 400 / G), rel=1e-9)
    assert path.hit.b is ground
    assert world.predict(0, (1, 2), (3, 4)).points == [(1, 2)]


def test_looking_absurdly_far_is_refused():
    with pytest.raises(ValueError, match="ticks ahead"):
        pb.World().predict(1e9, (0, 0), (1, 1))


@pytest.mark.parametrize("drag", [0, 1e-12])
@pytest.mark.parametrize("x", [30, -5, 0.05, 40.77])
def test_aim_has_both_textbook_angles(x, drag):
    low = math.degrees(math.asin(abs(x) * G / 400)) / 2
    expected = [low, 90 - low] if x > 0 else [180 - low, 90 + low]
    aims = pb.World().aim((0, 0), (x, 0), 20, drag=drag)
    assert [aim.angle for aim in aims] == approx(expected, abs=1e-6)
    assert [aim.time for aim in aims] == approx([x / aim.vel.x for aim in aims], rel=1e-6)


@pytest.mark.parametrize("drag", [0, 1e-12])
def test_aim_at_and_beyond_the_greatest_range(drag):
    world = pb.World()
    assert world.aim((0, 0), (400 / G + 1e-4, 0), 20, drag=drag) == []
    assert [aim.angle for aim in world.aim((0, 0), (400 / G, 0), 20, drag=drag)] == approx(
        [45], abs=0.01
    )
    assert len(world.aim((0, 0), (30, 0), 20, within=2, drag=drag)) == 1


def test_aim_leaves_out_blocked_shots():
    world = pb.World()
    world.add_wall((-5, 0), (50, 0))
    world.add_wall((15, 0), (15, 8), tag="fence")
    assert [round(aim.angle) for aim in world.aim((0, 0.1), (30, 0), 20, radius=0.1)] == [66]
    assert len(world.aim((0, 0.1), (30, 0), 20, radius=0.1, ignores="fence")) == 2


def test_the_hunter_aims_straight_at_the_monkey():
    world = pb.World()
    monkey = world.add_ball((12, 9), 0.3)
    (aim,) = world.aim((0, 0), monkey, 30)
    assert (aim.angle, aim.time) == approx((math.degrees(math.atan2(9, 12)), 0.5), rel=1e-9)


def test_aim_round_a_planet_both_ways():
    world = pb.World(gravity=(0, 0))
    world.add_planet((0, 0), 260, gm=8e7)
    aims = world.aim((0, 300), (0, -300), (8e7 / 300) ** 0.5, within=3)
    assert sorted(aim.vel.x for aim in aims) == approx([-((8e7 / 300) ** 0.5), (8e7 / 300) ** 0.5])


def reachable_set_up(seed):
    """A world, a shot, and a target that is made to be where the shot arrives."""
    dice, scale = random.Random(seed), [1e-3, 1, 1e3][seed % 3]
    with_planet = seed % 4 == 0
    gravity = (0, 0) if with_planet else (0, -G * scale)
    world = pb.World(
        (16 * scale, 9 * scale), gravity=gravity, wind=(dice.uniform(-9, 9) * scale, 0)
    )
    if with_planet:
        world.add_planet((0, -20 * scale), 8 * scale, gm=4000 * scale**3)
    options = {"drag": dice.choice([0, 0.1, 0.6]), "air_drag": dice.choice([0, 0.03 / scale])}
    speed, angle = dice.uniform(8, 25) * scale, dice.uniform(5, 175)
    path = world.predict(dice.uniform(0.2, 2.5), (0, 0), pb.Vec.polar(speed, angle), **options)
    if path.hit:
        return reachable_set_up(seed + 12_000)
    target = path.points[-1]
    if seed % 5 < 3:
        vel = pb.Vec.polar(dice.uniform(0, 5) * scale, dice.uniform(0, 360))
        start = target - vel * path.times[-1]
        target = world.add_ball(start, 0.01 * scale, vel=vel, fixed=True)
    return world, target, speed, angle, options, scale


@pytest.mark.parametrize(
    "seeds", [range(24), pytest.param(range(24, 1000), marks=pytest.mark.heavy)]
)
def test_every_aim_hits_and_none_is_missed(seeds):
    for seed in seeds:
        world, target, speed, angle, options, scale = reachable_set_up(seed)
        before, moment = world.checksum(), world.snapshot()
        aims = world.aim((0, 0), target, speed, within=4, **options)
        assert world.checksum() == before
        assert any(aim.angle == approx(angle, abs=0.01) for aim in aims), seed
        assert [aim.time for aim in aims] == sorted(aim.time for aim in aims)
        for aim in aims:
            world.restore(moment)
            mark = target
            if not isinstance(target, pb.Body):
                mark = world.add_ball(target, 1e-6 * scale, fixed=True)
            shell = world.add_ball((0, 0), 0, vel=aim.vel, impact="vanish", **options)
            while shell.alive and world.time < aim.time:
                world.step()
            assert [hit.b for hit in world.hits] == [mark], seed


def test_aim_past_a_free_moon():
    world = pb.World(gravity=(0, 0), G=1)
    world.add_planet((0, 0), 1, mass=100)
    moon = world.add_planet((10, 0), 0.5, mass=10, fixed=False, vel=(0, 10**0.5))
    aims = world.aim((0, 3), moon, 8, within=4, mass=1e-9)
    assert aims
    shell = world.add_ball((0, 3), 0, vel=aims[0].vel, mass=1e-9)
    assert moon in shell.predict(4).hit[1:3]


def test_rays_points_and_areas():
    world = pb.World()
    ball = world.add_ball((5, 0.6), 1, vel=(50, 0), tag="ball")
    box = world.add_box((10, 0), (2, 2), angle=45)
    wall = world.add_wall((15, -5), (15, 5))
    before = world.checksum()
    hit = world.raycast((0, 0), (20, 0))
    assert (hit.body, *hit.point, *hit.normal, hit.distance) == (
        ball,
        *map(approx, (4.2, 0, -0.8, -0.6, 4.2)),
    )
    assert world.raycast((0, 0.2), (20, 0.2), ignores="ball").distance == approx(10.2 - 2**0.5)
    assert world.raycast((10, 0), (20, 0)).body is wall
    assert world.raycast((0, 0), (4, 0)) is None
    assert world.bodies_at((11.4, 0)) == [box]
    assert world.bodies_at((10.9, 0.9)) == []
    assert world.bodies_at((13, 0), radius=2) == [box, wall]
    assert world.bodies_in((9, 0), (5.5, 3)) == [ball, box]
    assert world.bodies_in((5.9, 1.5), (8, 3)) == []
    assert world.checksum() == before

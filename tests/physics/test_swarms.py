"""Swarms: storage, and members that behave as balls do."""

import math
import random

import numpy
import pytest
from pytest import approx
from scipy.integrate import solve_ivp

import parabola as pb
from parabola.native import loader, parallel_for

G = 9.81


def members(swarm):
    return sorted(zip(swarm.x, swarm.y, swarm.vx, swarm.vy, strict=True))


def hits_during(world, seconds):
    hits = []
    for _ in range(round(seconds / world.dt)):
        world.step()
        hits += world.hits
    return hits


def test_the_oldest_is_reused_even_after_deaths():
    swarm = pb.World().add_swarm(4, 0.1)
    for x in (1, 99, 2, 3):
        swarm.emit((x, 0))
    swarm.remove_beyond((0, 0), 50)
    swarm.emit_many([4, 5, 6], 0, 0, 0)
    assert sorted(swarm.x) == [3, 4, 5, 6]
    assert len(swarm) == 4


def test_numpy_wraps_the_living_without_a_copy():
    world = pb.World(gravity=(0, 0))
    swarm = world.add_swarm(10, 0.1)
    swarm.emit_many(numpy.arange(3), numpy.arange(6.0)[::2], numpy.float32(0), range(3))
    numpy.asarray(swarm.vx)[:] = 2
    world.run(1)
    assert numpy.array(members(swarm)) == approx(
        numpy.array([(2, 0, 2, 0), (3, 3, 2, 1), (4, 6, 2, 2)])
    )


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (([1, 2], [1], 0, 0), ValueError, "x has 2, y has 1"),
        (([1, math.nan], 0, 0, 0), ValueError, r"x\[1\] is NaN"),
        ((0, ["a"], 0, 0), TypeError, "y must be"),
        ((numpy.zeros((2, 2)), 0, 0, 0), TypeError, "flat"),
    ],
)
def test_a_bad_batch_adds_nothing(arguments, error, words):
    swarm = pb.World().add_swarm(10, 0.1)
    with pytest.raises(error, match=words):
        swarm.emit_many(*arguments)
    assert len(swarm) == 0


def test_a_capacity_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="20,000,000"):
        pb.World().add_swarm(10**12, 1)


def test_each_member_has_its_own_lifetime():
    world = pb.World()
    swarm = world.add_swarm(10, 0.1, lifetime=1)
    swarm.emit((1, 0))
    world.run(0.5)
    swarm.emit((2, 0))
    world.run(29 / 60)
    assert len(swarm) == 2
    world.step()
    assert list(swarm.x) == [2]


@pytest.mark.parametrize(
    ("vel", "peak", "time"), [((600, 0), 382.284, 2.95419), ((0, 600), 702.303, 4.07045)]
)
def test_a_planetx_shell(vel, peak, time):
    world = pb.World(size=(800, 600), gravity=(0, 0), G=40)
    planet = world.add_planet((400, 300), 260, mass=2e6)
    options = {"drag": 0.06003, "impact": "vanish"}
    swarm = world.add_swarm(5, 10, **options)
    swarm.emit((400, 580), vel)
    path = world.predict(5, (400, 580), vel, 10, **options)
    (hit,) = hits_during(world, 5)
    assert (hit.a, hit.b, len(swarm)) == (swarm, planet, 0)
    assert hit.time == approx(time, abs=1e-5)
    assert path.apex.distance_to(planet.pos) == approx(peak, abs=1e-3)
    assert (path.hit.time, *path.hit.pos) == approx((hit.time, *hit.pos), rel=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_a_member_goes_where_a_ball_would(seed):
    results = []
    for as_member in (False, True):
        dice = random.Random(seed)
        world = pb.World(border=["bounce", "stop", "wrap"][seed % 3], wind=(2, 0))
        for i in range(7):
            world.add_box(
                (2 * i + 2, dice.uniform(1, 3)), (1.5, 0.3), angle=dice.uniform(-30, 30), fixed=True
            )
        world.add_ledge((3, 4), (3, 0.2), path=[(6, 4.5)], speed=2)
        options = {"bounce": 0.5, "friction": dice.choice([0, 0.3]), "drag": dice.choice([0, 0.4])}
        pos, vel = (dice.uniform(2, 14), 7), (dice.uniform(-25, 25), dice.uniform(-9, 0))
        if as_member:
            swarm = world.add_swarm(1, 0.1, **options)
            swarm.emit(pos, vel)
        else:
            ball = world.add_ball(pos, 0.1, vel=vel, **options)
        times = [hit.time for hit in hits_during(world, 1.5)]
        results.append([*(members(swarm)[0] if as_member else (*ball.pos, *ball.vel)), *times])
    assert results[1] == approx(results[0], abs=1e-7)


@pytest.mark.parametrize(("drag", "gravity", "drift"), [(0, 0, 0), (0.5, 200, 30)])
def test_members_orbit_as_scipy_says(drag, gravity, drift):
    world = pb.World(gravity=(0, -gravity), wind=(40, 0))
    world.add_planet((0, 0), 0, gm=8e7, vel=(drift, 0))
    swarm = world.add_swarm(1, 0, drag=drag)
    swarm.emit((400, 0), (0, 500))
    world.run(1)

    def slope(t, s):
        x, y, vx, vy = s
        pull = 8e7 / math.hypot(x - drift * t, y) ** 3
        return vx, vy, -pull * (x - drift * t) - drag * (vx - 40), -pull * y - drag * vy - gravity

    expected = solve_ivp(slope, (0, 1), (400, 0, 0, 500), method="DOP853", rtol=1e-13, atol=1e-12)
    assert members(swarm)[0] == approx(tuple(expected.y[:, -1]), abs=400e-9)


def test_members_push_bodies_but_never_each_other():
    world = pb.World(gravity=(0, 0))
    box = world.add_box((5, 0), (1, 1), mass=3)
    swarm = world.add_swarm(3, 0.1, bounce=1)
    swarm.emit_many([0, 0, 2], [0, 5, 5], [8, 1, -1], 0)
    (hit,) = hits_during(world, 2)
    assert hit.time == approx(0.55)
    assert (box.x, box.vx) == approx((5 + 4 * 1.45, 4))
    assert world.momentum == approx((8, 0))
    assert world.energy == approx(33)


def test_a_vanishing_target_falls_to_the_first_member_alone():
    world = pb.World(gravity=(0, 0))
    world.add_ball((5, 0), 0.5, fixed=True, impact="vanish")
    swarm = world.add_swarm(2, 0, impact="vanish")
    swarm.emit_many([0, 1], 0, 1000, 0)
    assert [hit.time for hit in hits_during(world, 0.1)] == approx([0.0035])
    assert list(swarm.x) == approx([100])


def test_a_member_passing_through_is_reported_once():
    world = pb.World(gravity=(0, 0))
    world.add_box((5, 0), (4, 4), fixed=True)
    world.add_swarm(1, 0.5, impact="pass").emit((0, 0), (2, 0))
    assert [hit.time for hit in hits_during(world, 5)] == approx([1.25])


@pytest.mark.parametrize("fixed", [True, False])
def test_a_stuck_member_rides_its_host(fixed):
    world = pb.World(gravity=(0, 0))
    host = world.add_box((5, 0), (1, 4), fixed=fixed, vel=(0, 1), mass=1e9)
    swarm = world.add_swarm(1, 0.1, impact="stick")
    swarm.emit((0, 0), (7, 0))
    world.run(2)
    assert (swarm.x[0], swarm.y[0]) == approx((4.4, 2 - 4.4 / 7), abs=1e-7)
    host.remove()
    world.gravity = (-1, 0)
    world.run(1)
    assert swarm.vx[0] == approx(-1, abs=0.02)


def test_resting_members_fall_when_the_floor_goes():
    world = pb.World()
    floor = world.add_wall((0, 0), (9, 0))
    swarm = world.add_swarm(3, 0.1, bounce=0.3)
    swarm.emit_many([1, 2, 3], 1, 0, 0)
    world.run(2)
    assert list(swarm.y) == approx([0.1] * 3, rel=1e-9)
    assert hits_during(world, 0.5) == []
    floor.remove()
    world.run(1)
    assert list(swarm.vy) == approx([-G] * 3)


@pytest.mark.heavy
def test_results_depend_on_neither_threads_nor_vector_code(monkeypatch):
    def checksum():
        world = pb.World(size=(800, 600), gravity=(0, 0), border="bounce")
        world.add_planet((400, 300), 60, gm=8e6)
        dice = numpy.random.default_rng(1)
        swarm = world.add_swarm(60_000, 2, drag=0.1)
        swarm.emit_many(*dice.uniform(5, 200, (4, 60_000)))
        world.run(0.5)
        return world.checksum()

    usual = checksum()
    monkeypatch.setattr(parallel_for, "worker_count", lambda count: 3)
    assert checksum() == usual
    monkeypatch.setattr(parallel_for, "worker_count", lambda count: 1)
    for narrower in (loader._wide[:1], []):
        monkeypatch.setattr(loader, "_wide", narrower)
        assert checksum() == usual

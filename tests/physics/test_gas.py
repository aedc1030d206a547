"""Hundreds of plain balls, which the engine keeps on arrays, alone and among other things."""

import numpy as np
import pytest
from physics.scenes import gas, gas_among_others
from scipy.spatial.distance import pdist

import parabola as pb
from parabola.native import loader
from parabola.physics.api.internal import traced_step


def state_of(balls):
    return np.array([(*ball.pos, *ball.vel) for ball in balls])


def textbook(balls, gravity, seconds):
    """The impacts of smooth discs in open space, by trying every pair, and their last state."""
    pos, vel = np.hsplit(state_of(balls), 2)
    radius, mass, bounce = np.array([(b.radius, b.mass, b.bounce) for b in balls]).T
    first, second = np.triu_indices(len(balls), 1)
    now, impacts = 0.0, []
    while True:
        apart, closing = pos[first] - pos[second], vel[first] - vel[second]
        b, square = np.sum(apart * closing, 1), np.sum(closing**2, 1)
        c = np.sum(apart**2, 1) - (radius[first] + radius[second]) ** 2
        with np.errstate(invalid="ignore", divide="ignore"):
            waits = np.where(
                (b < 0) & (b * b > square * c), c / (np.sqrt(b * b - square * c) - b), 9
            )
        pair = waits.argmin()
        wait = min(waits[pair], seconds - now)
        pos, vel = (
            pos + vel * wait + np.multiply(gravity, wait**2 / 2),
            vel + np.multiply(gravity, wait),
        )
        if wait < waits[pair]:
            return impacts, np.hstack((pos, vel))
        now, i, j = now + wait, first[pair], second[pair]
        normal = (pos[i] - pos[j]) / (radius[i] + radius[j])
        speed = (vel[j] - vel[i]) @ normal
        impulse = (1 + max(bounce[i], bounce[j])) * speed / (1 / mass[i] + 1 / mass[j]) * normal
        vel[i] += impulse / mass[i]
        vel[j] -= impulse / mass[j]
        impacts.append((now, i, j, speed, *normal, *(pos[i] - radius[i] * normal)))


def hits_in(world, ticks):
    hits = []
    for _ in range(ticks):
        world.step()
        hits += world.hits
    return hits


@pytest.mark.parametrize("gravity", [(0, 0), (3, -40)])
@pytest.mark.parametrize(("scale", "corner"), [(1, 0), (1e-3, 0), (1e3, -7), (1, 1e3)])
def test_every_impact_is_the_textbooks(gravity, scale, corner):
    gravity = scale * pb.Vec(*gravity)
    world = pb.World(size=(12 * scale, 12 * scale), gravity=gravity, border="open")
    balls = gas(world, scale, corner, least_bounce=0.6)
    impacts, last = textbook(balls, gravity, 15 * world.dt)
    hits = hits_in(world, 15)
    assert len(impacts) > 100
    assert [(hit.a, hit.b) for hit in hits] == [(balls[i], balls[j]) for _, i, j, *_ in impacts]
    found = np.array([(h.time, h.speed / scale, *h.normal, *h.point / scale) for h in hits])
    expected = np.array(impacts)[:, [0, 3, 4, 5, 6, 7]] / (1, scale, 1, 1, scale, scale)
    assert found == pytest.approx(expected, abs=1e-9 * (1 + abs(corner)))
    assert state_of(balls) / scale == pytest.approx(last / scale, abs=1e-9 * (1 + abs(corner)))


@pytest.mark.parametrize("seed", range(3))
def test_an_elastic_gas_keeps_its_energy_and_its_distance(seed):
    world = pb.World(size=(12, 12), gravity=(0, -5 * seed), border="bounce", seed=seed)
    balls = gas(world)
    balls[0].vel = (400, 170)  # Too fast to stay among the others, as are those that it hits.
    energy, radius = world.energy, np.array([ball.radius for ball in balls])
    least = pdist(radius[:, None], lambda a, b: a[0] + b[0])
    for _ in range(20):
        world.step()
        places = state_of(balls)[:, :2]
        assert np.all(pdist(places) > least - 1e-9)
        assert np.all(np.abs(places - 6) < 6 - radius[:, None] + 1e-9)
    assert world.energy == pytest.approx(energy, rel=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_a_ball_meets_the_same_things_whether_or_not_it_is_plain(seed):
    plain, odd = gas_among_others(seed), gas_among_others(seed)
    for body in odd.bodies:
        body.ignores = (*body.ignores, "nothing that exists")
    found, expected = (hits_in(world, 10) for world in (plain, odd))

    def who(hits):
        return sorted((getattr(hit.a, "id", 0), getattr(hit.b, "id", 0)) for hit in hits)

    assert len(expected) > 100
    assert who(found) == who(expected)
    assert [hit.time for hit in found] == pytest.approx([hit.time for hit in expected], abs=1e-9)
    assert state_of(plain.bodies) == pytest.approx(state_of(odd.bodies), abs=1e-6)


def _grow_and_go_back(world, ball):
    saved = world.snapshot()
    ball.radius, ball.mass = 0.05, 50
    world.step()
    world.restore(saved)


@pytest.mark.parametrize(
    "change",
    [
        lambda world, ball: setattr(ball, "radius", 0.05),
        lambda world, ball: setattr(ball, "drag", 3),
        lambda world, ball: setattr(world, "gravity", (0, -30)),
        lambda world, ball: world.add_spring(ball, (6, 6), stiffness=50, length=1),
        lambda world, ball: world.bodies[3].remove(),
        lambda world, ball: setattr(world.bodies[65], "x", world.bodies[65].x + 0.35),
        _grow_and_go_back,
    ],
)
def test_a_change_is_felt_by_a_ball_that_has_long_been_in_the_gas(change):
    worlds = [pb.World(size=(12, 12), gravity=(0, 0), border="bounce") for _ in range(2)]
    for world, ignores in zip(worlds, [(), "nothing that exists"], strict=True):
        balls = gas(world)
        for ball in balls:
            ball.ignores = ignores
        balls[66].gravity_scale = 0.5
        world.run(2 * world.dt)
        change(world, balls[66])
        world.run(6 * world.dt)
    assert state_of(worlds[0].bodies) == pytest.approx(state_of(worlds[1].bodies), abs=1e-8)


def test_a_prediction_through_a_gas_is_the_path_then_taken():
    world = pb.World(size=(12, 12), border="bounce")
    ball = gas(world)[70]
    world.step()
    path = ball.predict(0.25)
    assert path.hit is not None
    for point in path.points[1:]:
        world.step()
        assert ball.pos == pytest.approx(point, abs=1e-9)


def test_a_tick_can_be_traced_through_a_gas():
    world = pb.World(size=(12, 12), gravity=(0, -9), border="bounce")
    balls = gas(world)
    world.step()
    traced = traced_step(world, [(ball, [world.dt]) for ball in balls])
    assert np.array(traced)[:, 0, :2] == pytest.approx(state_of(balls)[:, :2], abs=1e-12)


def test_balls_far_smaller_than_their_strides_meet_as_the_textbooks_do():
    """So many share a cell that the search of all at once must leave them to their own."""
    world = pb.World(size=(12, 12), gravity=(0, 0), border="open")
    balls = gas(world, 0.01, 600)
    for ball in balls:
        ball.vel += (30, 0)
    impacts, last = textbook(balls, (0, 0), 5 * world.dt)
    assert len(hits_in(world, 5)) == len(impacts) > 20
    assert state_of(balls) == pytest.approx(last, abs=1e-9)


def test_the_same_bits_with_any_vector_code(monkeypatch):
    def checksum():
        world = gas_among_others(1)
        world.run(0.1)
        return world.checksum()

    usual = checksum()
    for narrower in (loader._wide[:1], []):
        monkeypatch.setattr(loader, "_wide", narrower)
        assert checksum() == usual


def test_balls_put_inside_each_other_part_in_a_gas_too():
    world = pb.World(size=(40, 12), gravity=(0, 0), border="bounce")
    gas(world)
    a, b = (world.add_ball((x, 6), 0.3, vel=(0, 0.1)) for x in (38, 38.1))
    world.run(0.7)
    assert a.pos.distance_to(b.pos) > 0.6 - 1e-6

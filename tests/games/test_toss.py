from math import sqrt

import pytest
from pytest import approx

from parabola import Vec


@pytest.fixture
def pilot(play):
    return play("toss")


def test_the_ball_starts_on_its_parabola(pilot):
    (ball,) = pilot.world.bodies
    assert (pilot.world.size, ball.radius) == ((800, 480), 20)
    pilot.run(0.5)
    assert ball.pos == approx((100 + 150 * 0.5, 380 - 175 * 0.5 - 250 * 0.25), abs=1e-9)


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_every_side_gives_back_nine_tenths(pilot, way):
    (ball,) = pilot.world.bodies
    ball.pos, ball.vel = (400, 240), (900 * way[0], 900 * way[1])
    assert pilot.run_until(lambda: pilot.world.hits, 1)
    (hit,) = pilot.world.hits
    arriving = sqrt(900**2 - 2 * 500 * 220 * way[1])
    leaving = ball.vel + Vec(0, 500 * (pilot.world.time - hit.time))
    assert leaving.dot(way) == approx(-0.9 * arriving, rel=1e-9)
    assert pilot.sounds == ["bounce"]


@pytest.mark.parametrize(("distance", "grabbed"), [(39.9, True), (40.1, False)])
def test_a_press_within_two_radii_grabs(pilot, distance, grabbed):
    pilot.point((100 + distance, 380))
    pilot.hold("click")
    pilot.step()
    assert (pilot.game.pointer.held is not None) == grabbed


def test_a_held_ball_follows_without_falling_and_leaves_at_the_pointers_velocity(pilot):
    (ball,) = pilot.world.bodies
    pilot.point((100, 380))
    pilot.hold("click")
    pilot.step()
    pilot.point((300, 200))
    pilot.run(1)
    assert ball.pos == approx((300, 200))
    for tick in range(1, 16):
        pilot.point((300 + 5 * tick, 200 + 4 * tick))
        pilot.step()
    pilot.release("click")
    pilot.step()
    assert ball.vel == approx((300, 240 - 500 / 60))


def test_four_fingers_each_carry_a_ball(pilot):
    for _ in range(3):
        pilot.run(0.4)
        pilot.tap("space")
    pilot.step()
    balls = pilot.world.bodies
    assert len(balls) == 4
    for finger, ball in enumerate(balls, 1):
        pilot.touch(finger, ball.pos)
    pilot.step()
    places = [ball.pos + Vec(100, 30) for ball in balls]
    for finger, place in enumerate(places, 1):
        pilot.touch(finger, place)
    pilot.run(0.5)
    assert [ball.pos for ball in balls] == [approx(place) for place in places]


@pytest.mark.parametrize(
    "tilt",
    [lambda p: p.hold("right"), lambda p: p.stick((1, 0)), lambda p: p.tilt((1, 0))],
    ids=["arrows", "stick", "accelerometer"],
)
def test_tilt_turns_gravity(pilot, tilt):
    tilt(pilot)
    pilot.run(0.5)
    assert pilot.world.bodies[0].vel == approx((150 + 250, -175))

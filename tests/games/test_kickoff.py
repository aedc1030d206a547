import pytest
from pytest import approx


@pytest.fixture
def pilot(play):
    return play("kickoff")


@pytest.fixture
def ball(pilot):
    return pilot.vars["ball"]


def test_the_flight(pilot, ball):
    assert (pilot.world.size.x, ball.radius, ball.pos) == (100, 3, (5, 2))
    assert ball.predict(4).apex.y == approx(2 + 36**2 / (2 * 17.6), abs=1e-9)
    assert pilot.run_until(lambda: pilot.world.hits, 5)
    hit = pilot.world.hits[0]
    assert hit.time == approx(2 * 36 / 17.6, abs=1e-9)
    assert hit.pos == approx((5 + 21.2 * 2 * 36 / 17.6, 2), abs=1e-8)


def test_a_sound_starts_it_and_a_key_kicks_again(pilot, ball):
    assert pilot.sounds == ["launch"]
    pilot.run(8)
    pilot.tap("space")
    pilot.run(1)
    assert ball.pos == approx((5 + 21.2, 2 + 36 - 8.8))
    assert pilot.sounds == ["launch", "launch"]


@pytest.mark.parametrize(
    "nudge", [lambda p: p.hold("left"), lambda p: p.stick((-1, 0), "right")], ids=["keys", "stick"]
)
def test_it_is_nudged_in_flight(pilot, ball, nudge):
    pilot.run(0.5)
    nudge(pilot)
    pilot.run(1)
    assert ball.vel == approx((21.2 - 14, 36 - 17.6 * 1.5))


def test_it_is_drawn_larger_the_higher_it_is(pilot, ball):
    sizes = []
    for seconds in (0.1, 1.9, 1.5):
        pilot.run(seconds)
        sizes.append(ball.scale)
    assert sizes[0] < sizes[2] < sizes[1]
    assert ball.radius == 3


def test_the_status_line(pilot):
    pilot.run(1)
    assert "Position (26.2, 29.2)     Speed 28.1" in pilot.texts()


@pytest.mark.parametrize("key", ["escape", "pad_back"])
def test_quitting(pilot, key):
    pilot.tap(key)
    pilot.step()
    assert pilot.finished

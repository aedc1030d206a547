import pytest
from pytest import approx


@pytest.fixture
def pilot(play):
    return play("drift")


@pytest.fixture
def ship(pilot):
    return pilot.vars["ship"]


@pytest.mark.parametrize(
    "push", [lambda p: p.hold("right", "up"), lambda p: p.stick((1, 1))], ids=["arrows", "stick"]
)
def test_each_axis_reaches_its_limit_in_two_thirds_of_a_second(pilot, ship, push):
    push(pilot)
    pilot.step(39)
    assert ship.vel == approx((450 * 39 / 60,) * 2)
    pilot.step()
    assert ship.vel == approx((300, 300))
    pilot.step(10)
    assert ship.vel == approx((300, 300))


def test_drag_stops_it_in_125_pixels_and_never_reverses_it(pilot, ship):
    pilot.hold("right", "down")
    pilot.step(40)
    start = ship.pos
    pilot.release("right", "down")
    pilot.tap("space")
    pilot.step(49)
    assert ship.vel == approx((6, -6))
    pilot.step()
    assert ship.vel == approx((0, 0), abs=1e-9)
    pilot.run(1)
    assert ship.pos - start == approx((125, -125))
    assert ship.vel == (0, 0)


def test_thrust_against_drag_nets_90_and_without_drag_it_coasts(pilot, ship):
    pilot.tap("space")
    pilot.hold("left")
    pilot.run(1)
    assert ship.vel == approx((-90, 0))
    pilot.release("left")
    pilot.tap("space")
    pilot.run(1)
    assert ship.vel == approx((-90, 0))


@pytest.mark.parametrize(
    ("taps", "border", "x", "vx"),
    [(0, "bounce", 880, -200), (1, "stop", 940, 0), (2, "wrap", 40, 200), (3, "bounce", 880, -200)],
)
def test_a_key_cycles_the_border(pilot, ship, taps, border, x, vx):
    for _ in range(taps):
        pilot.tap("b")
        pilot.step()
    ship.pos, ship.vel = (900, 100), (200, 50)
    pilot.run(0.5)
    assert (*ship.pos, *ship.vel) == approx((x, 125, vx, 50))
    assert f"Drag off     Border {border}     Velocity ({vx}, 50)" in pilot.texts()


def test_the_screen_shows_drag(pilot):
    pilot.tap("space")
    pilot.step()
    assert any("Drag on" in text for text in pilot.texts())

from math import atan2, degrees, hypot

import pytest
from pytest import approx

from parabola import Vec

MIDDLE = Vec(400, 300)


@pytest.fixture
def pilot(play):
    return play("planetx-sandbox")


def test_the_planet(pilot):
    planet = pilot.vars["planet"]
    assert pilot.game.camera.size == (800, 600)
    assert (planet.pos, planet.radius, planet.mass, pilot.world.G) == (MIDDLE, 260, 2e6, 40)


@pytest.mark.parametrize(("key", "turn"), [("left", 1), ("right", -1)])
def test_the_tank_drives_upright_round_the_surface(pilot, key, turn):
    tank = pilot.vars["tank"]
    pilot.run(0.1)
    pilot.hold(key)
    pilot.run(4)
    x, y = tank.body.pos - MIDDLE
    assert atan2(-x, y) == approx(turn * 0.6 * 4, abs=1e-6)
    assert hypot(x, y) == approx(276, abs=1e-6)
    assert tank.body.angle == approx(degrees(turn * 0.6 * 4), abs=1e-4)
    assert tank.pivot.distance_to(MIDDLE) == approx(280, abs=1e-6)


def test_the_turret_points_at_the_crosshair(pilot):
    tank = pilot.vars["tank"]
    pilot.hold("right")
    pilot.run(1)
    pilot.release("right")
    pilot.point((780, 590))
    pilot.step(3)
    x, y = Vec(780, 590) - tank.pivot
    assert tank.turret.angle + tank.body.angle == approx(degrees(atan2(y, x)))
    (cross,) = [each for each in pilot.draw().commands if "crosshair" in str(each[1])]
    assert cross[2:4] == approx((780 * 1.2, 10 * 1.2))
    assert not pilot.game.cursor


def test_holding_fires_sixty_a_second_and_the_display_counts_them(pilot):
    pilot.point((400, 600))
    pilot.hold("click")
    pilot.run(1)
    assert "Shells 60" in pilot.texts()
    assert any(text.endswith(" fps") for text in pilot.texts())


def test_an_option_fires_one_a_click(pilot):
    pilot.point((400, 600))
    pilot.tap("m")
    for _ in range(2):
        pilot.hold("click")
        pilot.run(0.3)
        pilot.release("click")
        pilot.step()
    assert len(pilot.vars["shells"]) == 2


@pytest.mark.parametrize(
    ("target", "peak", "seconds"), [((800, 580), 382.284, 2.95419), ((400, 600), 702.303, 4.07045)]
)
def test_a_shells_flight_and_its_preview(pilot, target, peak, seconds):
    shells = pilot.vars["shells"]
    pilot.point(target)
    pilot.tap("click")
    flown = []
    while not (hits := [hit for hit in pilot.world.hits if hit.a is shells]):
        pilot.step()
        flown += [Vec(x, y) for x, y in zip(shells.x, shells.y, strict=True)]
        assert pilot.world.time < 5
    # The peak may fall half a tick from a sample, which is then up to 0.006 lower.
    assert peak - 0.007 < max(point.distance_to(MIDDLE) for point in flown) < peak + 0.0005
    assert hits[0].time == approx(seconds, abs=5e-6)
    assert hits[0].pos.distance_to(MIDDLE) == approx(270)
    assert len(shells) == 0
    assert pilot.game._engine.now.bursts
    preview = pilot.game.state.preview
    assert len(preview) > 50
    assert all(a.distance_to(b) < 0.5 for a, b in zip(preview, flown[3::3], strict=False))


def test_shells_are_drawn_along_their_velocity(pilot):
    pilot.vars["shells"].emit((100, 560), (-300, 0))
    pilot.vars["shells"].emit((700, 560), (0, 300))
    pilot.draw()
    surface = pilot._painter.surface

    def lit(x, y):
        return surface.get_at((round(x * 1.2), round((600 - y) * 1.2))).r > 150

    assert lit(96, 560) and not lit(100, 564)
    assert lit(700, 564) and not lit(696, 560)


def test_shells_are_dropped_1200_from_the_centre(pilot):
    shells = pilot.vars["shells"]
    shells.emit(MIDDLE + Vec(1190, 0), (500, 0))
    pilot.step(2)
    assert len(shells) == 1
    pilot.step()
    assert len(shells) == 0


def test_a_thousand_live_at_once_and_the_oldest_is_reused(pilot):
    shells = pilot.vars["shells"]
    shells.emit_many(400, [1000 + n / 10 for n in range(1000)], 0, 0)
    pilot.point((400, 600))
    pilot.tap("click")
    pilot.step()
    assert len(shells) == 1000
    assert sorted(shells.y)[0] < 600
    assert sorted(shells.y)[1] == approx(1000.1, abs=0.05)

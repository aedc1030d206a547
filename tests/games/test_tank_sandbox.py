from math import cos, radians, sin, sqrt

import pytest
from pytest import approx

GROUND = 7.2
RESTING = GROUND + 1.15  # the tank's centre


@pytest.fixture
def pilot(play):
    pilot = play("tank-sandbox")
    pilot.step(2)
    return pilot


@pytest.fixture
def tank(pilot):
    return pilot.vars["tank"]


def tagged(pilot, tag):
    return [body for body in pilot.world.bodies if body.tag == tag]


def banish_aliens(pilot):
    for alien in tagged(pilot, "alien"):
        alien.remove()


def tap(pilot, key, times=1):
    for _ in range(times):
        pilot.tap(key)
        pilot.step()


def board_the_first_ledge(pilot, tank):
    ledge = tagged(pilot, "ledge")[0]
    pilot.hold("right")
    assert pilot.run_until(lambda: tank.body.x > ledge.x + 4)
    pilot.release("right")
    tap(pilot, "space")
    assert pilot.run_until(lambda: tank.body.ground is ledge, 3)
    return ledge


def test_the_ground_takes_the_bottom_fifth(pilot, tank):
    camera = pilot.game.camera
    assert camera.bottom == 0
    assert tank.body.y - tank.body.size.y / 2 == approx(camera.top / 5)


@pytest.mark.parametrize(("key", "x"), [("left", 1.9), ("right", 62.1)])
def test_it_faces_the_way_it_drives_and_stays_in_view(pilot, tank, key, x):
    pilot.hold(key)
    pilot.run(7)
    pilot.release(key)
    pilot.step(2)
    assert tank.body.pos == approx((x, RESTING))
    assert tank.body.flip == (key == "left")


def test_the_nozzle_turns_in_steps_of_two_from_0_to_170(pilot, tank):
    pilot.hold("up")
    pilot.run(0.15)
    assert tank.nozzle == 46
    pilot.run(3)
    assert tank.nozzle == 170
    pilot.release("up")
    tap(pilot, "down")
    assert tank.nozzle == 168
    pilot.hold("down")
    pilot.run(4)
    assert tank.nozzle == 0


@pytest.mark.parametrize(("facing", "side"), [("right", 1), ("left", -1)])
@pytest.mark.parametrize("steps", [0, 40])
def test_a_shell_leaves_the_tip_on_a_parabola_to_the_ground(pilot, tank, facing, side, steps):
    banish_aliens(pilot)
    tap(pilot, facing)
    tap(pilot, "up", steps)
    tap(pilot, "s", 6)
    angle, speed, start = radians(44 + 2 * steps), 15, pilot.world.time
    x, y = tank.body.x + side * 2.1 * cos(angle), RESTING + 0.65 + 2.1 * sin(angle)
    vx, vy = side * speed * cos(angle), speed * sin(angle)
    tap(pilot, "enter")
    (shell,) = tagged(pilot, "shell")
    for index, dot in enumerate(tank.preview[:-1]):
        t = (3 + 5 * index) / 60
        assert dot == approx((x + vx * t, y + vy * t - 4.9 * t * t), abs=1e-6)
    assert len(tank.preview) > 20
    assert pilot.run_until(lambda: not shell.alive)
    flight = (vy + sqrt(vy * vy + 2 * 9.8 * (y - GROUND - 0.28))) / 9.8
    assert pilot.world.hits[0].time - start == approx(flight, abs=1e-9)
    assert shell.pos == approx((x + vx * flight, GROUND + 0.28), abs=1e-8)


@pytest.mark.parametrize("nozzle", [45, 85])
def test_the_view_fits_the_longest_and_the_highest_shot(pilot, tank, nozzle):
    banish_aliens(pilot)
    pilot.hold("w")
    pilot.run(1)
    assert tank.power == 22
    tank.nozzle = nozzle
    tap(pilot, "enter")
    path, camera = tagged(pilot, "shell")[0].predict(6), pilot.game.camera
    assert path.hit.b.tag == "ground"
    assert path.apex.y < camera.top and path.points[-1].x < camera.right


@pytest.mark.parametrize(
    ("keys", "way"), [("ctrl+shift+left", -1), ("ctrl+shift+right", 1), ("space", 0)]
)
def test_jumps(pilot, tank, keys, way):
    for ledge in tagged(pilot, "ledge"):
        ledge.remove()
    tank.body.x = 32
    pilot.step()
    tap(pilot, keys)
    pilot.step()
    assert tank.hull.angle == 5
    assert tank.barrel.angle == 44 + 5
    pilot.step(58)
    rise = sqrt(2 * 9.8 * 6.5)
    assert tank.body.pos == approx((32 + 9 * way, RESTING + rise - 4.9))
    tap(pilot, keys)  # in the air, this does nothing
    assert tank.body.vy == approx(rise - 9.8 * 61 / 60)
    pilot.run(2)
    assert tank.body.vel == approx((0, 0)) and tank.hull.angle == 0


@pytest.mark.parametrize("way", ["left", "right"])
def test_ctrl_lifts_the_front_wheel(pilot, tank, way):
    pilot.hold(f"ctrl+{way}")
    pilot.run(0.3)
    assert tank.hull.angle == 14 and tank.body.flip == (way == "left")
    assert tank.body.grounded
    pilot.release(f"ctrl+{way}")
    pilot.run(0.3)
    assert tank.hull.angle == 0


@pytest.mark.parametrize(("offset", "lands"), [(4.4, True), (4.6, False)])
def test_it_passes_up_through_a_ledge_and_lands_if_its_centre_is_over(pilot, tank, offset, lands):
    ledge = tagged(pilot, "ledge")[0]
    ledge.speed = 0
    tank.body.x = ledge.x - offset
    pilot.step()
    tap(pilot, "space")
    assert pilot.run_until(lambda: tank.body.vy < 0)
    assert tank.body.y == approx(RESTING + 6.5, abs=0.002)
    pilot.run(2)
    assert (tank.body.ground is ledge) == lands


def test_with_keys_alone_it_boards_a_ledge_rides_shoots_an_alien_and_drives_off(pilot, tank):
    ledge = board_the_first_ledge(pilot, tank)
    pilot.step()
    place = tank.body.pos - ledge.pos
    tap(pilot, "up", 12)
    tap(pilot, "w", 8)
    for _ in range(60):
        tap(pilot, "enter")
        pilot.run(0.3)
        assert tank.body.pos - ledge.pos == approx(place, abs=1e-9)
        if pilot.game.state.aliens_shot and pilot.world.time > 8:  # by then the ledge has turned
            break
    assert pilot.game.state.aliens_shot and "explosion" in pilot.sounds
    pilot.hold("left")
    assert pilot.run_until(lambda: tank.body.ground is not ledge, 2)
    assert 4.5 <= ledge.x - tank.body.x <= 4.5 + 2 * 9 / 60
    tap(pilot, "space")  # too late
    assert tank.body.vy < 0
    assert pilot.run_until(lambda: tank.body.ground in tagged(pilot, "ground"), 2)


def test_aliens_fly_and_their_aim_is_true(pilot):
    starts = {alien: alien.pos for alien in tagged(pilot, "alien")}
    pilot.run(1)
    assert all(abs(alien.x - start.x) >= 3 for alien, start in starts.items())
    assert pilot.run_until(lambda: tagged(pilot, "bolt"), 20)
    (bolt,) = tagged(pilot, "bolt")
    assert pilot.run_until(lambda: not bolt.alive, 4)
    assert pilot.game.state.hits_taken == 1


def test_clouds_drift_and_come_round_again(pilot):
    cloud = pilot.vars["scenery"].clouds[-1]
    pilot.run(2)
    assert cloud.x == approx(59 + 1.5 * pilot.world.time, abs=0.03)
    pilot.run(8)
    assert cloud.x < 0

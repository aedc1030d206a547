from math import sqrt

import pytest
from pytest import approx

from parabola import Vec
from parabola.games.planetx import bot, waves


@pytest.fixture
def pilot(play):
    pilot = play("planetx")
    pilot.tap("enter")
    pilot.run(0.4)
    return pilot


@pytest.fixture
def battle(pilot):
    """The first wave, with its arrivals put off."""
    battle = pilot.game.state.battle
    battle.next_arrival = 1e9
    return battle


def fire(pilot, battle, offset):
    pilot.point(battle.tank.pivot + offset)
    pilot.step(3)
    pilot.tap("click")
    pilot.step()
    return list(battle.gun.launches)[-1]


def test_shells_orbit_on_the_title_screen(play):
    pilot = play("planetx")
    pilot.run(3)
    gun = pilot.game.state.battle.gun
    assert pilot.game.scene.name == "title"
    assert sum(gun.degrees_round(shell) > 90 for shell in gun.launches) >= 5


def test_a_bot_clears_four_waves_with_the_keys_and_the_mouse(pilot):
    battle = pilot.game.state.battle
    while battle.tally.stage < 5:
        drive, shot, firing = bot.orders(battle)
        for key, down in (("a", drive < 0), ("d", drive > 0), ("click", firing)):
            (pilot.hold if down else pilot.release)(key)
        pilot.point(battle.tank.pivot + shot.normalized() * ((shot.length - 290) / 0.55))
        pilot.step()
        assert battle.lives and pilot.world.time < 240
    assert battle.moon.pos.length == approx(400, abs=1)
    assert pilot.game.camera.zoom < 0.8
    assert {"launch", "explosion", "laser", "win"} <= set(pilot.sounds)


def test_a_pad_or_fingers_drive_aim_and_fire(pilot, battle):
    pilot.run(3)  # The camera settles.
    pilot.stick((-1, 0))
    pilot.stick((0, 1), "right")
    pilot.hold("pad_right_trigger")
    pilot.step()
    (shell,) = battle.gun.launches
    assert shell.vel.angle == approx(90) and battle.tank.body.vx < 0
    pilot.stick((0, 0))
    pilot.stick((0, 0), "right")
    pilot.release("pad_right_trigger")
    pilot.touch(1, (Vec(230, 110) - Vec(640, 360)) / pilot.game.camera.zoom)
    pilot.touch(2, (-400, 300))
    pilot.run(0.5)
    assert battle.tank.body.vx > 0 and list(battle.gun.launches)[-1].vx < 0


@pytest.mark.parametrize(
    ("offset", "degrees", "times"),
    [((200, 0), 60, 1), ((150, 0), 130, 2), ((120, 0), 200, 3)],
)
def test_shots_score_more_the_farther_round_they_go(pilot, battle, offset, degrees, times):
    shell = fire(pilot, battle, Vec(*offset))
    assert pilot.run_until(lambda: (90 - shell.pos.angle) % 360 > degrees, 6)
    battle.add(waves.METEOR, shell.pos + shell.vel.normalized() * 36, Vec(0, 0))
    pilot.run(0.2)
    assert battle.tally.score == 100 * times


def test_a_shell_fired_straight_up_comes_back(pilot, battle):
    fire(pilot, battle, Vec(0, 60))
    assert pilot.run_until(lambda: battle.lives == 4, 5)
    assert "Your own shell!" in pilot.texts()


def test_the_sights_lock_on_a_shot_that_hits(pilot, battle):
    battle.add(waves.METEOR, Vec(-350, 300), Vec(100, 80))
    pilot.point((0, 500))
    assert pilot.run_until(lambda: battle.gun.lock, 4)
    pilot.step(4)
    pilot.tap("click")
    assert pilot.run_until(lambda: battle.tally.score, 2)


def test_a_ship_arrives_on_an_ellipse_and_brakes_into_a_circle(pilot, battle):
    battle.safe_until = 1e9
    pos = Vec(660, 0)
    battle.add(waves.RAIDER, pos, waves.orbit_velocity(pos, 290, 1))
    (raider,) = battle.invaders.values()
    assert pilot.run_until(lambda: not raider.arriving, 15)
    assert raider.body.age == approx(3.14159 * sqrt(475**3 / 1e7), abs=0.04)  # Kepler's third law
    pilot.run(4)
    assert raider.body.pos.length == approx(290, abs=0.1)


@pytest.mark.parametrize("key", ["a", "d", "x"])
def test_a_raider_leads_a_tank_that_holds_its_course(pilot, battle, key):
    pilot.hold(key)
    pilot.step(2)
    pos = Vec.polar(290, {"a": 170, "d": 10, "x": 90}[key])
    battle.add(waves.RAIDER, pos, waves.orbit_velocity(pos, 290, 1))
    next(iter(battle.invaders.values())).fire_at = 0
    assert pilot.run_until(lambda: battle.lives == 4, 1.5)


def test_a_meteor_that_is_left_alone_comes_down(pilot, battle):
    battle.send(waves.METEOR)
    battle.next_arrival = 1e9
    (meteor,) = battle.invaders.values()
    assert pilot.run_until(lambda: battle.lives == 4, 40)
    assert meteor.strikes and "alarm" in pilot.sounds


def test_a_boulder_splits_and_supplies_give_a_life_and_a_triple_shot(pilot, battle):
    battle.add(waves.BOULDER, Vec(0, 330), Vec(0, 0))
    for _ in range(2):
        fire(pilot, battle, Vec(0, 400))
        pilot.run(0.3)
    pilot.run(0.2)
    assert [each.kind for each in battle.invaders.values()] == [waves.SHARD] * 2
    for body in battle.invaders:
        body.remove()
    battle.lives = 2
    battle.add(waves.SUPPLIES, Vec(0, 330), Vec(0, 0))
    fire(pilot, battle, Vec(0, 400))
    assert pilot.run_until(lambda: battle.lives == 3, 1)
    fire(pilot, battle, Vec(0, 400))
    assert len(battle.gun.launches) == 3


def test_the_moon_bends_a_shot(pilot, battle):
    ends = []
    for _ in range(2):
        shell = fire(pilot, battle, Vec(400, 60))
        pilot.run(1.5)
        ends.append(shell.pos)
        battle.moon or battle.add_moon()
    assert ends[1].y < ends[0].y - 10


def test_each_wave_is_larger_and_quicker(pilot):
    sizes = [len(waves.wave(number, pilot.world.random)) for number in range(1, 20)]
    assert sizes == sorted(set(sizes))
    assert waves.seconds_apart(9) < waves.seconds_apart(1)

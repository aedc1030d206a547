import pytest
from pytest import approx

from parabola import Vec
from parabola.games.tank import aliens, bot
from parabola.games.tank.levels import ARENA, STAGES


def start(play, key):
    pilot = play("tank")
    pilot.tap(key)
    pilot.run(0.4)
    return pilot


@pytest.fixture
def pilot(play):
    return start(play, "enter")


@pytest.fixture
def battle(pilot):
    """The first level, with its arrivals put off."""
    battle = pilot.game.state.battle
    battle.next_arrival = 1e9
    return battle


def add_alien(battle, kind, pos):
    alien = aliens.Alien(battle.game, kind, 1, battle.tanks[0].body)
    alien.body.pos, alien.body.vel = pos, (0, 0)
    battle.aliens[alien.body] = alien
    return alien


def test_a_bot_clears_four_levels_with_the_keys_and_the_mouse(pilot):
    battle = pilot.game.state.battle
    while battle.tally.stage < 5:
        orders, tank = bot.orders(battle), battle.tanks[0]
        for key, down in (("a", orders.drive < 0), ("d", orders.drive > 0), ("f", orders.fire)):
            (pilot.hold if down else pilot.release)(key)
        if orders.jump:
            pilot.tap("space")
        if orders.point:
            pilot.point(tank.body.pos + Vec(0, 0.65) + orders.point)
        pilot.step()
        assert tank.lives and pilot.world.time < 240
    assert battle.tally.score > 4000
    assert {"launch", "explosion", "laser", "jump", "win"} <= set(pilot.sounds)


@pytest.mark.parametrize("kind", [aliens.SAUCER, aliens.JELLY, aliens.DART, aliens.MOTHERSHIP])
@pytest.mark.parametrize("turning_back", [False, True])
def test_aliens_lead_their_shots_so_turning_back_dodges(pilot, battle, kind, turning_back):
    pilot.hold("right")
    pilot.run(0.5)
    add_alien(battle, kind, (36, 24)).fire_at = 0
    pilot.run(0.1)
    if turning_back:
        pilot.release("right")
        pilot.hold("left")
    pilot.run(2.5)
    assert battle.tanks[0].lives == (5 if turning_back else 4)


def test_a_bouncer_hurts_by_touch_but_not_twice_at_once(pilot, battle):
    add_alien(battle, aliens.BOUNCER, battle.tanks[0].body.pos + Vec(0, 5))
    pilot.run(2)
    assert battle.tanks[0].lives == 4


def test_the_wind_carries_clouds_and_shells_and_the_preview_knows(pilot, battle):
    battle.begin_level(2, 5)
    battle.next_arrival = 1e9
    pilot.run(1.5)
    wind, tank = pilot.world.wind.x, battle.tanks[0]
    assert abs(wind) >= 3.5
    assert all(cloud.vel.x * wind > 0 for cloud in pilot.vars["scenery"].clouds)
    pilot.point(tank.body.pos + Vec(0, 20))
    pilot.step(4)
    pilot.tap("click")
    pilot.step(83)
    (shell,) = tank.shells
    assert shell.vx == approx(wind * (1 - 2.718281828 ** (-0.2 * 83 / 60)), abs=1e-6)
    assert shell.pos.distance_to(tank.preview[16]) < 0.01


def test_the_last_star_gives_a_life(pilot, battle):
    tank = battle.tanks[0]
    tank.lives = 3
    for star, lives in zip(list(battle.stars), (3, 4), strict=True):
        tank.body.pos = star
        pilot.step()
        assert tank.lives == lives
    assert battle.tally.score == 500


@pytest.mark.parametrize("stage", [*STAGES, ARENA], ids=lambda stage: stage.news)
def test_every_ledge_and_star_is_within_a_jump_of_the_ground_or_another_ledge(stage):
    level, jump = stage.level, 7.8
    routes = [(level.cell(mark), level.cell(mark.lower())) for mark in "ABC" if level.cells(mark)]
    footholds = [Vec(x, 7.2) for x in range(64)] + [rock + Vec(0, 1) for rock in level.cells("#")]
    for _ in routes:
        for a, b in list(routes):
            tops = [a + (b - a) * (step / 10) + Vec(0, 0.4) for step in range(11)]
            if any(abs(t.x - f.x) < 12 and t.y - f.y < jump for t in tops for f in footholds):
                routes.remove((a, b))
                footholds += tops
    assert not routes
    for star in level.cells("*"):
        assert any(abs(star.x - f.x) < 10 and star.y - f.y < jump + 3 for f in footholds), star


def test_the_levels_come_round_again_faster(battle):
    battle.begin_level(1 + len(STAGES), 5)
    assert battle.stage is STAGES[0]
    assert battle.pace > 1 and len(battle.waiting) > len(STAGES[0].aliens)


def test_fingers_drive_jump_and_fire(pilot, battle):
    tank = battle.tanks[0]
    for finger, point in enumerate([(210, 96), (1200, 96), (700, 500)], 1):
        pilot.touch(finger, Vec(*point) / 20)
    pilot.run(0.2)
    assert tank.body.vx > 0 and tank.body.vy > 0 and len(tank.shells) == 1


@pytest.mark.parametrize(
    ("green", "orange"),
    [
        ("a w space f", "right down rshift enter"),
        ("pad1_left pad1_up pad1_a pad1_x", "pad2_right pad2_down pad2_a pad2_x"),
    ],
    ids=["one keyboard", "two pads"],
)
def test_in_a_duel_each_has_their_own_controls(play, green, orange):
    pilot = start(play, "d")
    one, two = pilot.game.state.battle.tanks
    pilot.hold(*green.split())
    pilot.run(0.2)
    assert (one.body.vx, two.body.vx) == approx((-11, 0)) and one.body.vy > 0
    assert one.nozzle > 44 == two.nozzle and one.shells and not two.shells
    pilot.hold(*orange.split())
    pilot.run(0.2)
    assert two.body.vx == approx(11) and two.body.vy > 0 and two.nozzle < 44 and two.shells


def test_five_hits_win_a_duel_and_the_rematch_is_a_duel(play):
    pilot = start(play, "d")
    one, two = pilot.game.state.battle.tanks
    while two.lives:
        aims = pilot.world.aim(
            one.shot[0], two.body.pos, 27, 6, 0.28, drag=0.2, ignores=("tank", "ledge", "shell")
        )
        error = aims[-1].angle - one.nozzle if aims else 0
        pilot.tap("f" if abs(error) < 0.7 else "w" if error > 0 else "s")
        pilot.step(3)
        assert pilot.world.time < 90
    pilot.run(1.5)
    assert "Green wins" in pilot.texts() and "scores" not in pilot.game.saved
    pilot.tap("enter")
    pilot.step()
    assert [tank.lives for tank in pilot.game.state.battle.tanks] == [5, 5]

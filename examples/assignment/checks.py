"""Marks the cannon. `pilot` is a pupil's script, started afresh for each check."""

from math import radians, sin

from pytest import approx

G, SPEED, DISTANCE = 9.81, 20, 30


def fire(pilot, angle):
    """Press space with the cannon at this angle, and return the shell one tick later."""
    before = pilot.world.bodies
    pilot.game.state.angle = angle
    pilot.tap("space")
    pilot.step()
    new = [body for body in pilot.world.bodies if body not in before]
    assert len(new) == 1, f"A tick after space, {len(new)} new shells are in the air, not 1."
    return new[0]


def launch_velocity(pilot, angle):
    """The shell's velocity, before gravity had that tick to work on it."""
    return fire(pilot, angle).vel - pilot.world.gravity * pilot.world.dt


def test_space_fires_at_20_metres_a_second(pilot):
    speed = launch_velocity(pilot, 45).length
    assert speed == approx(SPEED), f"The shell leaves at {speed:.1f} m/s."


def test_the_shell_follows_the_cannon(pilot):
    angle = launch_velocity(pilot, 70).angle
    assert angle == approx(70), f"With the cannon at 70°, the shell leaves at {angle:.1f}°."


def test_the_cannon_turns_and_stops(pilot):
    for key, presses, wanted in ("up", 1, 50), ("up", 20, 90), ("down", 30, 0):
        for _ in range(presses):
            pilot.tap(key)
            pilot.step()
        angle = pilot.game.state.angle
        assert angle == wanted, f"After pressing {key}, the angle is {angle}°, not {wanted}°."


def test_only_a_hit_scores(pilot):
    for angle, wanted in (45, 0), (23.7, 1):
        fire(pilot, angle)
        pilot.run(4)
        score = pilot.game.state.score
        assert score == wanted, f"After a shot at {angle}°, the score is {score}, not {wanted}."


def test_the_answer_is_right(pilot):
    reach = SPEED**2 * sin(radians(2 * pilot.vars["ANSWER"])) / G
    assert reach == approx(DISTANCE, abs=0.1), f"At that angle a shell lands {reach:.1f} m away."

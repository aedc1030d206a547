"""The lab with real key and mouse events."""

import pytest
from window import wait_for

from parabola.cli import main

GAME = """import parabola as pb
world = pb.World(gravity=(0, -{}), border="bounce")
ball = world.add_ball((2, 7), 0.4, vel=(1, 0), bounce=1, label="ball")
game = pb.Game(world, title="Lab")
game.on_press("space")(lambda: ball.push((1, 0)))
game.run()
print("ended at", world.checksum())
"""
LAB = "loop.loop.layers[-1]"
BALL = "loop.loop.engine.world.bodies[0]"


def drag(window, start, end):
    window.point(*start)
    window.mouse_down()
    window.wait_frames(2)
    window.point(*end)
    window.wait_frames(2)
    window.mouse_up()
    window.wait_frames(2)


def control(window, name):
    return window.ask(f"[c.box.middle for c in {LAB}.inspector.controls if c.name == {name!r}][0]")


def test_the_inspector_in_a_plain_script(screen, script, tmp_path):
    window = screen.open(script(GAME.format(9)), cwd=tmp_path)
    window.wait_until("game.world.time > 0.5")
    window.tap("F1")
    window.tap("p")
    window.wait_until(f"{LAB}.timeline.paused and 'Velocity' in texts")
    ticks = window.ask("game.world.ticks")
    window.tap("comma")
    window.wait_until(f"game.world.ticks == {ticks - 1}")
    drag(window, control(window, "timeline"), (300, 690))
    window.wait_until(f"{BALL}.pos == (2, 7)")

    pixel = "loop.loop.view().to_pixel({}, {})"
    drag(window, window.ask(pixel.format(2, 7)), window.ask(pixel.format(8, 5)))
    assert window.ask(f"{BALL}.pos") == pytest.approx([8, 5], abs=0.03)
    drag(window, control(window, "Gravity"), (1, 620))
    assert window.ask("game.world.gravity") == [0, 0]
    assert window.screenshot().get_at((1270, 300))[:3] == (24, 30, 48)

    window.tap("F2")
    wait_for((tmp_path / "lab-001.png").exists, "the screenshot")
    window.tap("Escape")
    window.wait_until("game.world.time > 0.2")
    assert window.ask(f"[{BALL}.vel, texts[0]]") == [[1, 0], "ball"]
    window.tap("F3")
    wait_for((tmp_path / "lab-001.gif").exists, "the GIF")
    assert window.close() == 0


def test_what_is_played_in_a_window_replays(screen, script, tmp_path, capsys):
    game = script(GAME.format(9))
    window = screen.open("-m", "parabola", "run", game, "--record", "a.recording", cwd=tmp_path)
    window.tap("space")
    window.wait_until(f"{BALL}.vx == 2")
    window.tap("Escape")
    assert window.wait_for_exit() == 0
    assert main(["run", str(game), "--headless", "--replay", "a.recording"]) == 0
    assert capsys.readouterr().out.endswith(window.output[window.output.index("ended at") :])


def test_live_editing(screen, script):
    window = screen.open("-m", "parabola", "run", script(GAME.format(9)), "--watch")
    window.tap("space")
    window.wait_until(f"{BALL}.vx == 2")
    script(GAME.format("9)))"))
    window.wait_until("'game.py, line 2' in texts")
    script(GAME.format(0))
    window.wait_until("loop.ghosts is not None")
    assert window.ask(f"[{BALL}.y, abs({BALL}.vx)]") == [7, 2]
    assert window.close() == 0

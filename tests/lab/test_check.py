import csv
import io
import os
from pathlib import Path

import pytest

from parabola.cli import main
from parabola.cli.check import find_pupils

ASSIGNMENT = Path(__file__).parents[2] / "examples" / "assignment"
CHECKS = """import pytest

def test_it_has_a_ball(pilot):
    assert pilot.vars["ball"].y == 5, "The ball starts too low."

@pytest.mark.parametrize("seconds", [1])
def test_it_falls(pilot, seconds):
    pilot.run(seconds)
    assert pilot.world.bodies[0].y == pytest.approx(5 - 9.81 / 2)
"""
GAME = """import parabola as pb
game = pb.Game()
ball = game.world.add_ball((1, 5), 0.1)
{}
game.run()
"""
HOSTILE = {
    "loops": (
        "def spin():\n    while True: print('x')\ngame.on_tick(spin)",
        "pass",
        "4 s (loops.py, line 5)",
    ),
    "crashes": ("1 / 0", "ZeroDivisionError: division by zero (crashes.py, line 4)", "Zero"),
    "exits": ("raise SystemExit", "The script exits (exits.py, line 4)", "exits"),
    "dies": ("import os; game.after(0.5, lambda: os._exit(3))", "pass", "status 3"),
    "asks": (
        "while True:\n    try: input()\n    except Exception: pass",
        "waits for input",
        "input",
    ),
    "typo": ("def f(:", "SyntaxError: invalid syntax (typo.py, line 4)", "Syntax"),
    "random": ("del ball", "no variable called 'ball'", "pass"),
    "=cmd": ("raise ValueError('\\x1b[2J=1')", "ValueError: ?[2J=1", "ValueError"),
    "Zoë 球": ("ball.y = 4", "fail: The ball starts too low.", "assert -0.90"),
}


def test_a_bad_script_costs_only_its_own_row(script, capsys):
    checks = script(CHECKS, "class/checks.py")
    for name, (line, *_) in HOSTILE.items():
        script(GAME.format(line), f"class/{name}.py")
    script("\ufeff" + GAME.format("open('data.txt')").replace("\n", "\r\n"), "class/good/Mine.PY")
    script("", "class/good/data.txt")
    script("", "class/absent/notes.txt")
    assert main(["check", str(checks), "class", "--csv", "marks.csv", "--timeout", "4"]) == 1
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        rows = {row["pupil"]: list(row.values())[1:5] for row in csv.DictReader(file)}
    assert rows.pop("good") == ["2", "2", "pass", "pass"]
    assert rows.pop("absent")[2] == "fail: There is no game.py."
    rows["=cmd"] = rows.pop("'=cmd")
    assert rows.keys() == HOSTILE.keys()
    for name, (_, first, second) in HOSTILE.items():
        assert first in rows[name][2] and second in rows[name][3], rows[name]
    said = capsys.readouterr()
    assert "loops    1 of 2  ok    FAIL" in said.out
    assert ("not a sandbox" in said.err, "\x1b" in said.out) == (True, False)
    assert not list(Path("class").glob("good/__pycache__"))


def test_the_worked_assignment(capsys):
    paths = [str(ASSIGNMENT / name) for name in ("checks.py", "solution.py", "starter.py", "class")]
    assert main(["check", *paths, "--csv"]) == 1
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out.removeprefix("\ufeff"))))
    marks = {row["pupil"]: int(row["passed"]) for row in rows}
    assert marks == {"solution": 5, "starter": 0, "pupil_1": 4, "pupil_2": 2, "pupil_3": 3}
    assert "Did you mean 'score'?" in rows[-1]["only a hit scores"]


@pytest.mark.parametrize(
    ("checks", "words"),
    [("def test(:", "SyntaxError"), ("import nothing_here", "nothing_here"), ("", "has no checks")],
)
def test_a_mistake_in_the_checks_is_blamed_on_no_pupil(script, capsys, checks, words):
    assert main(["check", str(script(checks, "checks.py")), str(script(GAME.format("")))]) == 2
    said = capsys.readouterr()
    assert (said.out, words in said.err) == ("", True)


def test_a_slip_in_the_options_overwrites_no_script(script, capsys):
    checks, game = script(CHECKS, "checks.py"), script(GAME)
    assert main(["check", str(checks), str(game), "--csv", str(game)]) == 2
    assert main(["check", str(checks), "absent.py"]) == 2
    assert game.read_text() == GAME


def test_pupils_are_named_for_their_files_or_folders(script):
    for name in ("a/game.py", "a/helper.py", "b/x.py", "c/x.py", "b/._x.py", "b/y.py"):
        script("", name)
    pupils = find_pupils(
        [Path(name) for name in ("a", "b", "c", "a/game.py")], Path("no"), "game.py"
    )
    assert list(pupils) == ["a", os.path.join("b", "x.py"), "y", os.path.join("c", "x.py")]


def test_one_game_py_does_not_hide_the_rest_of_the_class(script):
    for name in ("class/game.py", "class/ann.py"):
        script(GAME, name)
    assert list(find_pupils([Path("class")], Path("no"), "game.py")) == ["ann", "game"]

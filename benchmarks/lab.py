"""What the lab costs: `python benchmarks/lab.py`.

Planetx is played with the trigger held, so that it is full of shells, and painted off screen.
Copies with and without the lab take each frame in turn, so that noise falls on all alike.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import parabola as pb
from parabola import desktop, games
from parabola.launcher import Launcher, load_game
from parabola.play.events import Key, PointerButton, PointerMove

PLANETX = Path(games.__file__).with_name("planetx") / "sandbox.py"
ASSIGNMENT = Path(__file__).parents[1] / "examples" / "assignment"
WINDOW = (960, 720)
WARM_UP, FRAMES = 900, 3600
PUPILS = 30


class Copy:
    """One game of planetx, and the time that its frames have taken."""

    def __init__(self, lab, keys=()):
        self.session, self.painter = Launcher().session(load_game(PLANETX)[0]), desktop.off_screen()
        if not lab:
            self.session.loop.layers.clear()
        self.frame([PointerButton("left", True, 940, 60), Key("right", True)])
        for _ in range(WARM_UP):
            self.session.tick()
        self.frame([Key(name, True) for name in keys])
        self.seconds = 0.0

    def frame(self, events):
        began = perf_counter()
        self.painter.paint(self.session.frame(events, 1 / 60, WINDOW).drawing)
        return perf_counter() - began


def time_frames():
    bare, kept, inspected = copies = Copy(False), Copy(True), Copy(True, ("f1", *"3468"))
    for frame in range(FRAMES):
        for copy in copies[frame % 3 :] + copies[: frame % 3]:
            copy.seconds += copy.frame([PointerMove(600 + frame % 60, 90)])
    timeline = kept.session.loop.layers[0]
    print(f"planetx, {len(timeline.engine.world.swarms[0])} shells at the end, {FRAMES} frames")
    for name, copy in ("no lab", bare), ("timeline", kept), ("inspector open", inspected):
        extra = copy.seconds / bare.seconds - 1
        print(f"  {name:16}{copy.seconds / FRAMES * 1000:6.2f} ms a frame {extra:+7.1%}")
    span = (timeline.last - timeline.first) / timeline.ticks_a_second
    began = perf_counter()
    for tick in range(timeline.last - 1, timeline.last - 3000, -31):
        timeline.seek(tick)
    rewind = (perf_counter() - began) / len(range(1, 3000, 31))
    print(
        f"  {span:.0f} s kept in {timeline.nbytes / 1e6:.0f} MB; a rewind takes {rewind * 1000:.1f} ms"
    )


def time_grading():
    answers = [ASSIGNMENT / "solution.py", *sorted(ASSIGNMENT.glob("class/*.py"))]
    with tempfile.TemporaryDirectory() as folder:
        for pupil in range(PUPILS):
            shutil.copy(answers[pupil % len(answers)], Path(folder, f"pupil_{pupil}.py"))
        command = [sys.executable, "-m", "parabola", "check", ASSIGNMENT / "checks.py", folder]
        began = perf_counter()
        rows = subprocess.run([*command, "--csv"], capture_output=True).stdout.splitlines()[1:]
    print(f"grading {len(rows)} pupils on the worked assignment: {perf_counter() - began:.1f} s")


if __name__ == "__main__":
    print("compiled" if pb.compiled else "not compiled")
    time_frames()
    time_grading()

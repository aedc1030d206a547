"""From starting Python to the first frame on the screen: Parabola, and a bare pygame-ce window.

Run `python benchmarks/startup.py`. It uses a virtual display, so it needs the tests' X tools.
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from window import Screen

RUNS = 15
SHOWN = "import os; shown = lambda *_: (os.write(1, b'shown\\n'), os._exit(0))\n"
BARE = """
import pygame
pygame.init()
pygame.display.set_mode((1280, 720)).fill("navy")
pygame.display.flip()
shown()
"""
# The search for pads is the first thing that Parabola does after its first frame.
PARABOLA = """
import parabola as pb
world = pb.World(size=(16, 9), border="bounce")
world.add_ball((2, 7), radius=0.4, vel=(3, 0), bounce=0.9, draggable=True)
from parabola.desktop.inputs import Inputs; Inputs.watch_pads = shown
pb.Game(world).run()
"""
PROGRAMS = {
    "bare pygame-ce": (BARE, {}),
    "bare pygame-ce, told not to load OpenGL": (BARE, {"SDL_FRAMEBUFFER_ACCELERATION": "0"}),
    "Parabola's four-line game": (PARABOLA, {}),
}


def seconds_to_first_frame(source, env):
    start = time.perf_counter()
    command = [sys.executable, "-c", SHOWN + source]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
        if b"shown\n" not in process.stdout:
            raise SystemExit("The program did not show a frame.")
        return time.perf_counter() - start


def main():
    screen = Screen()
    # An installed package has its bytecode, so give a checkout somewhere to keep it too.
    screen.env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(screen.folder / "pyc")}
    times = {name: [] for name in PROGRAMS}
    try:
        for _ in range(RUNS):
            for name, (source, env) in PROGRAMS.items():
                times[name].append(seconds_to_first_frame(source, screen.env | env))
    finally:
        screen.close()
    medians = {name: statistics.median(each) for name, each in times.items()}
    *_, ours = medians.values()
    print(f"{f'median of {RUNS} starts':42}{'ms':>6}  Parabola / this")
    for name, seconds in medians.items():
        print(f"{name:42}{1000 * seconds:6.0f}  {ours / seconds:.2f}")


if __name__ == "__main__":
    main()

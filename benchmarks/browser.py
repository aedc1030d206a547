"""The games in Chromium: time to the first frame, frames a second, and the most shells.

Run `python benchmarks/browser.py [GAME...]`. It needs what the browser tests need.
"""

import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from chromium import Chromium, missing

from parabola import games

SIZE = (1280, 720)
BEATS = 10  # half-seconds of play
SMOOTH = 57  # frames a second

# Keys that are pressed once, then keys that are held in turn. The mouse button is held throughout.
PLAY = {
    "toss": (["Space"] * 3, ["ArrowLeft", "ArrowUp"]),
    "drift": ([], ["ArrowRight", "ArrowUp", "ArrowLeft"]),
    "kickoff": ([], ["ArrowLeft", "ArrowUp"]),
    "planetx-sandbox": ([], ["ArrowRight", None]),
    "tank-sandbox": ([], ["ArrowRight", "Enter", "ArrowUp", "Space"]),
    "planetx": (["Enter"], ["ArrowRight", None]),
    "tank": (["Enter"], ["ArrowRight", "Enter", "ArrowUp", "Space"]),
}

# planetx's planet, shells and art, with the shells on circular orbits so that none is lost.
ORBITS = """
import parabola as pb

world = pb.World(size=(800, 600), gravity=(0, 0), G=40)
world.add_planet((400, 300), 260, mass=2_000_000, image="planet")
shells = world.add_swarm(20_000, 10, drag=1e-6, impact="vanish", image="shell", scale=0.25)
game = pb.Game(world)

def fill(count):
    while len(shells) < count:
        height, angle = world.random.uniform(280, 400), world.random.uniform(0, 360)
        pos = pb.Vec(400, 300) + pb.Vec.polar(height, angle)
        shells.emit(pos, pb.Vec.polar((8e7 / height) ** 0.5, angle + 90))

game.state.fill = fill
game.run()
"""

STOPWATCH = """
globalThis.times = [];
(function note(now) { times.push(now); requestAnimationFrame(note); })();
"""


def measure(tab, play):
    """Frames a second while `play` runs, and the page's processor time for each 1/60 s, in ms.

    Other programs on the machine lower the first, but hardly change the second.
    """

    def clocks():
        metrics = tab.devtools.send("Performance.getMetrics")["metrics"]
        readings = {metric["name"]: metric["value"] for metric in metrics}
        return readings["Timestamp"], readings["ThreadTime"]

    tab.devtools.send("Performance.enable")
    tab.js("times.length = 0")
    start, used = clocks()
    play()
    end, used_by_end = clocks()
    times = tab.js("times")
    rate = 1000 * (len(times) - 1) / (times[-1] - times[0])
    return rate, (used_by_end - used) / (end - start) * 1000 / 60


def play_game(chromium, name):
    once, held = PLAY[name]
    folder = chromium.export(games.script(name))
    with chromium.tab(SIZE) as tab:
        tab.play(folder).js(STOPWATCH)
        first = tab.js("performance.getEntriesByName('first frame')[0].startTime") / 1000
        for key in once:
            tab.keyboard.press(key, delay=50)
        tab.mouse.move(1100, 60)
        tab.mouse.down()
        time.sleep(1)

        def play():
            for beat in range(BEATS):
                key = held[beat % len(held)]
                tab.keyboard.press(key, delay=500) if key else time.sleep(0.5)

        rate, work = measure(tab, play)
    print(f"{name:18}{first:12.1f} s{rate:14.1f}{work:13.1f} ms", flush=True)


def most_shells(chromium):
    with tempfile.TemporaryDirectory() as folder:
        for art in "planet.svg", "shell.svg":
            source = games.script("planetx-sandbox").parent / "art" / art
            Path(folder, art).write_bytes(source.read_bytes())
        Path(folder, "game.py").write_text(ORBITS)
        site = chromium.export(Path(folder, "game.py"))
    most = 0
    with chromium.tab(SIZE) as tab:
        tab.play(site).js(STOPWATCH)
        for count in (50, 100, 150, 200, 300, 400, 500, 750, 1000, 1500, 2000, 3000):
            tab.ask(f"game.state.fill({count})")
            time.sleep(0.5)
            if measure(tab, lambda: time.sleep(2))[0] < SMOOTH:
                break
            most = count
    print(f"planetx holds {most} shells in orbit at {SMOOTH} frames a second or more")


def main():
    if reason := missing():
        raise SystemExit(reason)
    chromium = Chromium()
    try:
        print(f"{'game':18}{'first frame':>14}{'frames/s':>14}{'CPU of 16.7 ms':>16}")
        for name in sys.argv[1:] or [*PLAY, "shells"]:
            most_shells(chromium) if name == "shells" else play_game(chromium, name)
    finally:
        chromium.close()


if __name__ == "__main__":
    main()

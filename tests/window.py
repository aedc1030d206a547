"""Plays programs in real windows on a virtual display, with real key and mouse events.

def test_thrust(screen):
    window = screen.open("-m", "parabola", "play", "drift")  # or the path of a script
    window.hold("Right")  # X's names: Left, space, Escape, F1, ctrl+shift+Left
    window.wait_until("game.world.bodies[0].vx > 100")
    window.release("Right")
    assert window.screenshot().get_at((0, 0)) != (0, 0, 0)
    assert window.close() == 0
"""

import json
import os
import queue
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import pytest
from probe import ANSWER

SIZE = (1920, 1080)
PATIENCE = 30  # seconds; only a failing test waits this long
TOOLS = ("Xvfb", "xdotool", "openbox", "setxkbmap")


def wait_for(condition, what, patience=PATIENCE):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return value


class Screen:
    """An X server with a window manager."""

    def __init__(self):
        if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
            pytest.skip(f"tests in a real window need {', '.join(missing)}")
        self._folder = tempfile.TemporaryDirectory()
        self.folder = Path(self._folder.name)
        self._windows = []
        self._held = set()
        self._server = subprocess.Popen(
            [
                *("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", self.folder),
                *("-screen", "0", "{}x{}x24".format(*SIZE)),
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.env = {
            **{name: value for name, value in os.environ.items() if not name.startswith("SDL_")},
            "DISPLAY": ":" + self._server.stdout.readline().strip(),
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
            "XDG_DATA_HOME": str(self.folder / "data"),
        }
        ready = self.folder / "ready"
        self._manager = subprocess.Popen(
            ["openbox", "--sm-disable", "--startup", f"touch {ready}"],
            env={**self.env, "HOME": str(self.folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        wait_for(ready.exists, "the window manager")
        self.xdotool("key", "shift")  # a first key resets the layout, so get that over with

    def open(self, *args, cwd=None, env=None):
        """Run Python with `args`, and wait until its window has the keyboard."""
        window = Window(self, args, cwd, env or {})
        self._windows.append(window)
        window.attach()
        return window

    def run(self, *command):
        """Run a program on this display, and return what it printed."""
        return subprocess.run(
            list(map(str, command)),
            env=self.env,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        ).stdout

    def xdotool(self, *args):
        if args[0] in ("keydown", "mousedown"):
            self._held.add((args[0].replace("down", "up"), *args[1:]))
        self._held.discard(args)
        return self.run("xdotool", *args)

    def clear(self):
        """Undo whatever a test left behind."""
        for release in list(self._held):
            self.xdotool(*release)
        while self._windows:
            self._windows.pop().kill()
        shutil.rmtree(self.folder / "data", ignore_errors=True)

    def close(self):
        for process in self._manager, self._server:
            process.terminate()
            process.communicate()
        self._folder.cleanup()


class Window:
    """A running program. Positions are pixels from the top left of its window."""

    def __init__(self, screen, args, cwd, env):
        self.screen = screen
        self.output = ""  # all that it has printed, errors included
        self._answers = queue.Queue()
        self.process = subprocess.Popen(
            [sys.executable, "-u", Path(__file__).with_name("probe.py"), *args],
            cwd=cwd,
            env=screen.env | env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def attach(self):
        """Wait for the program's window. Call this again if it opens another."""
        self.wait_until("window.focused")
        self.id = self.screen.xdotool("getwindowfocus").strip()

    def ask(self, expression):
        """The value of a Python expression inside the program, as JSON carries it.

        It can use `game`, `loop`, `frames`, `size`, `drawing`, `texts` (those now on screen), and
        all the host's `events` and `requests` so far.
        """
        print(expression, file=self.process.stdin, flush=True)
        answer = self._answers.get(timeout=PATIENCE)
        assert answer, f"the program ended:\n{self.output}"
        return json.loads(answer)

    def wait_until(self, expression):
        return wait_for(lambda: self.ask(expression), expression)

    def wait_frames(self, count=3):
        self.wait_until(f"frames >= {self.ask('frames') + count}")

    def tap(self, key):
        self.screen.xdotool("key", key)

    def hold(self, key):
        self.screen.xdotool("keydown", key)

    def release(self, key):
        self.screen.xdotool("keyup", key)

    def point(self, x, y):
        self.screen.xdotool("mousemove", "--window", self.id, "--", round(x), round(y))

    def mouse_down(self, button=1):
        self.screen.xdotool("mousedown", button)

    def mouse_up(self, button=1):
        self.screen.xdotool("mouseup", button)

    def click(self, button=1):
        """Buttons 4 and 5 turn the wheel."""
        self.screen.xdotool("click", button)

    def resize(self, width, height):
        self.screen.xdotool("windowsize", self.id, width, height)
        self.wait_until(f"size == {(width, height)}")

    def screenshot(self, path=None):
        """What the display shows of the window, as a pygame surface. It is saved at `path`."""
        import pygame

        self.wait_frames(2)
        box = self.ask("[*window.position, *size]")
        dump = (self.screen.folder / "Xvfb_screen0").read_bytes()
        header, colors = struct.unpack_from(">I72xI", dump)
        whole = pygame.image.frombuffer(dump[header + 12 * colors :], SIZE, "BGRA")
        rgb = pygame.image.tobytes(whole.subsurface(box), "RGB")
        picture = pygame.image.frombytes(rgb, box[2:], "RGB")
        if path:
            pygame.image.save(picture, path)
        return picture

    def close(self):
        """Close the window as a user would, and return the exit status."""
        self.tap("alt+F4")
        return self.wait_for_exit()

    def wait_for_exit(self):
        status = self.process.wait(PATIENCE)
        self._reader.join()
        return status

    def kill(self):
        self.process.kill()
        self.wait_for_exit()
        self.process.stdout.close()
        self.process.stdin.close()

    def _read(self):
        for line in self.process.stdout:
            if line.startswith(ANSWER):
                self._answers.put(line.removeprefix(ANSWER))
            else:
                self.output += line
        self._answers.put(None)

"""Spaces frames evenly, one for each refresh of the display."""

import time
from collections.abc import Callable


class Pacer:
    """Waits for each frame's turn. Turns are fixed in advance, so lateness never adds up."""

    def __init__(
        self,
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._clock = clock
        self._sleep = sleep
        self._turn = clock()

    def wait(self, rate: float) -> float:
        """Wait for the next of `rate` turns a second, and give the seconds since the last.

        While the game keeps up, that is exactly one period: the jitter of sleeping would
        otherwise show as uneven motion.
        """
        period = 1 / rate
        spent = self._clock() - self._turn
        if spent < period:
            self._sleep(period - spent)
        elapsed = period if spent < 1.5 * period else spent
        self._turn += elapsed
        return elapsed

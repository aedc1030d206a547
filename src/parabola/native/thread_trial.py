"""Finding out whether a second thread pays, for a short job that comes again and again.

That depends on how near the cores' caches are, and on what else the machine is doing. The results
are the same either way, so the clock may decide.
"""

from time import perf_counter
from typing import Final

from parabola.native.parallel_for import pair_of_workers

# A trial takes turns of so many rounds. The first of each inherits the caches, and is not timed.
TURN_ROUNDS: Final = 3
TRIAL_ROUNDS: Final = 4 * TURN_ROUNDS
# From one trial to the next.
PERIOD_ROUNDS: Final = 150


class ThreadTrial:
    def __init__(self) -> None:
        self._round = 0
        self._began = 0.0
        self._workers = 1
        self._times: dict[int, list[float]] = {1: [], 2: []}

    def begin_round(self) -> int:
        """How many threads to use this time."""
        if self._round < TRIAL_ROUNDS:
            self._workers = 2 - self._round // TURN_ROUNDS % 2
        self._began = perf_counter()
        return min(self._workers, pair_of_workers())

    def end_round(self) -> None:
        if self._round < TRIAL_ROUNDS and self._round % TURN_ROUNDS:
            self._times[self._workers].append(perf_counter() - self._began)
        self._round = (self._round + 1) % PERIOD_ROUNDS
        if self._round == TRIAL_ROUNDS:
            # The slowest of each may have been interrupted.
            self._workers = min(self._times, key=lambda each: sum(sorted(self._times[each])[:-1]))
            self._times = {1: [], 2: []}

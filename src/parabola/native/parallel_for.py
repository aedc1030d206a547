"""Sharing a large job between the processor's cores."""

import os
import sys
from _thread import LockType, allocate_lock
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from typing import Any, Final, TypeVar

from parabola.native.loader import compiled

# Below this many members a thread costs more to wake than it saves.
SMALLEST_SHARE: Final = 15_000
MOST_WORKERS: Final = 8
# With several shares for each, a core that is slow or busy leaves more to the others.
SHARES_A_WORKER: Final = 4

_Result = TypeVar("_Result")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def worker_count(count: int) -> int:
    if not compiled or count < 2 * SMALLEST_SHARE:
        return 1
    return min(core_count(), MOST_WORKERS, count // SMALLEST_SHARE)


def pair_of_workers() -> int:
    """For a job that two threads at most can share."""
    return min(core_count(), 2) if compiled else 1


def parallel_for(job: Callable[[int, int], int], count: int) -> list[tuple[int, int]]:
    """Runs job(first, last) over range(count), and lists each share's first and its result."""
    workers = worker_count(count)
    if workers == 1:
        return [(0, job(0, count))]
    shares = workers * min(max(count // (workers * SMALLEST_SHARE), 1), SHARES_A_WORKER)
    bounds = [count * share // shares for share in range(shares + 1)]
    results = run_all([partial(job, first, last) for first, last in pairwise(bounds)], workers)
    return list(zip(bounds, results, strict=False))


@cache
def _pool_of(process: int) -> Any:
    """Threads that last: starting one costs as much as it saves. A fork must make its own."""
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and most games need none

    return ThreadPoolExecutor(MOST_WORKERS - 1, "parabola")


def _on_another_thread(function: Callable[[], None]) -> None:
    _pool_of(os.getpid()).submit(function)


def run_all(jobs: Sequence[Callable[[], _Result]], workers: int) -> list[_Result]:
    """The results of jobs that do not depend on each other. None is running once it returns."""
    if workers == 1:
        return [job() for job in jobs]
    waiting = dict(enumerate(jobs))
    turns = iter(range(len(jobs)))
    results: dict[int, _Result] = {}
    errors: list[BaseException] = []

    def work() -> None:
        for index in turns:
            results[index] = waiting.pop(index)()

    def assist(busy: LockType) -> None:
        if busy.acquire(blocking=False):
            try:
                work()
            except BaseException as error:
                errors.append(error)
            finally:
                busy.release()

    # On a busy machine a thread may take milliseconds to begin. One that comes too late finds its
    # lock taken, and is not waited for at all.
    helpers = [allocate_lock() for _ in range(min(workers, len(jobs)) - 1)]
    try:
        with suppress(RuntimeError):  # The system has no thread to spare.
            for busy in helpers:
                _on_another_thread(partial(assist, busy))
        work()
    finally:
        for busy in helpers:
            busy.acquire()
    if errors:
        raise errors[0]
    return [results[index] for index in range(len(jobs))]

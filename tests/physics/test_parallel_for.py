"""Work that is shared between threads is all done, once, whatever becomes of the threads."""

import threading
from functools import partial

import pytest

from parabola.native import parallel_for, thread_trial


@pytest.mark.parametrize("workers", [1, 2, 5])
@pytest.mark.parametrize("count", [0, 3, 31_000, 1_000_003])
def test_the_shares_cover_the_range_in_order(monkeypatch, workers, count):
    monkeypatch.setattr(parallel_for, "worker_count", lambda count: workers)
    firsts, lasts = zip(*parallel_for.parallel_for(lambda first, last: last, count), strict=True)
    assert (*firsts, count) == (0, *lasts)


def test_an_error_on_another_thread_reaches_the_caller():
    caller, both = threading.get_ident(), threading.Barrier(2, timeout=60)

    def job():
        both.wait()
        return 1 / (threading.get_ident() == caller)

    with pytest.raises(ZeroDivisionError):
        parallel_for.run_all([job, job], 2)


def test_a_thread_that_begins_late_is_not_waited_for_and_does_nothing(monkeypatch):
    late, done = [], []
    monkeypatch.setattr(parallel_for, "_on_another_thread", late.append)
    parallel_for.run_all([partial(done.append, job) for job in range(4)], 2)
    (function,) = late
    function()
    assert done == [0, 1, 2, 3]


def test_the_work_is_done_where_no_thread_can_start(monkeypatch):
    def refuse(function):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(parallel_for, "_on_another_thread", refuse)
    assert parallel_for.run_all([partial(abs, -job) for job in range(3)], 2) == [0, 1, 2]


def rounds_with(monkeypatch, cost, count, cores=2):
    """The threads that a trial chooses, by a clock on which round i takes cost(i, threads)."""
    trial, chosen, now = thread_trial.ThreadTrial(), [], 0
    monkeypatch.setattr(thread_trial, "perf_counter", lambda: now)
    monkeypatch.setattr(thread_trial, "pair_of_workers", lambda: cores)
    for index in range(count):
        chosen.append(trial.begin_round())
        now += cost(index, chosen[-1])
        trial.end_round()
    return chosen


@pytest.mark.parametrize(("with_two", "best"), [(0.9, 2), (1.1, 1)])
@pytest.mark.parametrize("interrupted", range(12))
def test_a_second_thread_is_kept_only_if_it_pays(monkeypatch, with_two, best, interrupted):
    def cost(index, threads):
        return (with_two if threads == 2 else 1) + 50 * (index == interrupted)

    assert set(rounds_with(monkeypatch, cost, 150)[12:]) == {best}


def test_a_second_thread_is_given_up_when_the_machine_gets_busy(monkeypatch):
    chosen = rounds_with(monkeypatch, lambda i, threads: threads if i > 50 else 1 / threads, 300)
    assert (chosen[149], chosen[299]) == (2, 1)


def test_one_core_gets_one_thread(monkeypatch):
    assert set(rounds_with(monkeypatch, lambda index, threads: 1, 200, cores=1)) == {1}

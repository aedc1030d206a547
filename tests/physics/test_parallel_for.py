"""Work that is shared between threads is all done, once, whatever becomes of the threads."""

import threading
from functools import partial

import pytest

from parabola.native import parallel_for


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

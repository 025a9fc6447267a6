"""Sharing a budget among work that runs side by side."""

import threading

import pytest

from equilibrium.support.limits import Budget


def test_lanes_share_the_cores_and_the_memory_and_keep_the_order():
    budget = Budget.of({"jobs": 4, "memory": "100MB", "time_limit": 1000})
    both_lanes = threading.Barrier(2)

    def work(item, own):
        share = item, own.jobs, own.memory >> 20, round(own.deadline.remaining, -2)
        both_lanes.wait(60)
        return share

    shares = list(budget.in_lanes(work, "abcd", lanes=2))
    assert shares == [("a", 2, 50, 500), ("b", 2, 50, 700), ("c", 2, 50, 1000), ("d", 2, 50, 1000)]


def test_work_goes_on_meanwhile_unless_there_is_one_job():
    go_on = threading.Event()
    waited = Budget.of({"jobs": 2}).meanwhile(lambda: go_on.wait(60))
    go_on.set()
    assert waited()
    done = []
    Budget.of({"jobs": 1}).meanwhile(lambda: done.append(True))
    assert done
    with pytest.raises(ZeroDivisionError):
        Budget.of({"jobs": 2}).meanwhile(lambda: 1 / 0)()

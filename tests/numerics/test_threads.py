import threading

import numpy as np
import pytest

from rlike.numerics.threads import map_in_threads


@pytest.fixture(autouse=True)
def three_threads(monkeypatch):
    monkeypatch.setenv("RLIKE_NUM_THREADS", "3")


def test_every_thread_works_under_the_callers_error_settings():
    together, before = threading.Barrier(3, timeout=60), threading.active_count()

    def work(piece):
        together.wait()
        return piece, np.geterr()["divide"]

    with np.errstate(divide="raise"):
        assert map_in_threads(work, range(9)) == [(piece, "raise") for piece in range(9)]
    assert threading.active_count() == before


def test_the_earliest_error_is_raised_and_waiting_pieces_are_dropped():
    together, begun = threading.Barrier(3, timeout=60), []

    def work(piece):
        begun.append(piece)
        together.wait()
        raise IndexError(piece)

    with pytest.raises(IndexError, match="0"):
        map_in_threads(work, range(9))
    assert sorted(begun) == [0, 1, 2]

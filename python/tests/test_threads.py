"""Threads, worker processes and Ctrl-C."""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest

import celldance
from celldance import Generated, Puzzle

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def test_results_do_not_depend_on_the_threads(made: Generated) -> None:
    try:
        for threads in (1, 3):
            celldance.set_num_threads(threads)
            assert np.array_equal(celldance.generate(500, seed=1).puzzles, made.puzzles[:500])
    finally:
        celldance.set_num_threads(None)


def test_threads_share_an_iterator() -> None:
    solutions = Puzzle().solutions()
    with ThreadPoolExecutor(4) as pool:
        parts = pool.map(lambda _: [str(grid) for grid in islice(solutions, 3000)], range(8))
        taken = sorted(grid for part in parts for grid in part)
    assert taken == [str(grid) for grid in islice(Puzzle().solutions(), 24_000)]


def work() -> tuple[bytes, int, Puzzle]:
    puzzles = celldance.generate(200, seed=1).puzzles
    grid = next(islice(Puzzle().solutions(), 5000, None))
    return celldance.canon(puzzles).tobytes(), Puzzle().count(), grid


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_worker_processes_can_use_the_engine_after_their_parent(method: str) -> None:
    expected = work()
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.starmap_async(work, [()] * 2).get(timeout=120) == [expected] * 2


def hopeless_marks() -> Puzzle:
    """Nearly every candidate and no symmetry: hours to count."""
    return Puzzle(np.random.default_rng(1).random((9, 9, 9)) > 0.08)


@pytest.mark.parametrize(
    "call",
    [
        lambda: celldance.generate(clues=17, seed=1),
        lambda: celldance.rate(np.tile(Puzzle(HARD).to_numpy(), (2_000_000, 1, 1))),
        lambda: hopeless_marks().count(),
        lambda: hopeless_marks().candidate_counts(),
    ],
)
def test_ctrl_c_stops_a_call_that_would_take_far_too_long(call: Callable[[], object]) -> None:
    """The timer's thread can run only because the call releases the GIL."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.7, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    assert Puzzle(HARD).count() == 1

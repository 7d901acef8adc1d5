"""A wrong shape, type or value raises the usual exception, with the row and the cause."""

import io
import re
from collections.abc import Callable

import numpy as np
import pytest

from celldance import Puzzle, canon, check, generate, minimize, rate, read, shuffle, solve

BLANKS = np.zeros((3, 81), int)


def with_cell(value: object, dtype: type = int) -> np.ndarray:
    boards = BLANKS.astype(dtype)
    boards[2, 40] = value
    return boards


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: solve(with_cell(10)), ValueError, "puzzles[2, 40] is 10"),
        (lambda: canon(with_cell(257)), ValueError, "puzzles[2, 40] is 257"),
        (lambda: rate(with_cell(-1).reshape(3, 9, 9)), ValueError, "puzzles[2, 4, 4] is -1"),
        (lambda: check(with_cell(10), BLANKS), ValueError, "puzzles[2, 40] is 10"),
        (lambda: solve(with_cell(None, object)), TypeError, "puzzles[2, 40] must be an integer"),
        (lambda: solve(with_cell(10**30, object).tolist()), ValueError, "puzzles[2][40] must be"),
        (lambda: solve(BLANKS / 1), TypeError, "integers, with 0 for a blank, not float64"),
        (lambda: solve(BLANKS[:, 1:]), ValueError, "not (3, 80)"),
        (lambda: solve(BLANKS[0]), ValueError, "for one board"),
        (lambda: solve([[0] * 81, [0] * 80]), ValueError, "puzzles[1] must have shape"),
        (lambda: solve(["." * 81, "1" + "." * 79]), ValueError, "puzzles[1]: "),
        (lambda: solve(["123456789" * 81]), ValueError, "puzzles[0] has pencil marks"),
        (lambda: solve(None), TypeError, "not NoneType"),
        (lambda: solve(Puzzle()), TypeError, "not Puzzle"),
        (lambda: shuffle(BLANKS, BLANKS[1:]), ValueError, "3 puzzles but 2 solutions"),
        (lambda: minimize(BLANKS), ValueError, "puzzles[0] has several solutions"),
        (lambda: generate(-1), ValueError, "n must not be negative"),
        (lambda: generate(1e3), TypeError, "n must be an integer, not float"),
        (lambda: generate(10**18), MemoryError, "no room"),
        (lambda: generate(seed=2**64), ValueError, "seed must be at most"),
        (lambda: generate(level="tricky"), ValueError, "diabolical"),
        (lambda: generate(symmetry="round"), ValueError, "half-turn"),
        (lambda: generate(symmetry=4), TypeError, "symmetry must be a string"),
        (lambda: generate(clues=10), ValueError, "17"),
        (lambda: generate(clues=(30, 20)), ValueError, "clues"),
        (lambda: generate(clues=range(20, 30, 2)), ValueError, "no gaps"),
        (lambda: generate(draft=[1] * 81), ValueError, "no solution"),
        (lambda: generate(technique="guess"), ValueError, "X-wing"),
        (lambda: generate(rating="hard"), TypeError, "rating must be a number"),
        (lambda: generate(pattern="x" * 80), ValueError, "80 marks"),
        (lambda: Puzzle(rules="anti-bishop"), ValueError, "anti-bishop"),
        (lambda: read(io.StringIO("")), TypeError, "binary file"),
        (lambda: Puzzle("1" + "." * 79), ValueError, "80"),
        (lambda: Puzzle("\ud800"), ValueError, "puzzle: "),
        (lambda: Puzzle(5), TypeError, "not int"),
        (lambda: Puzzle([[0] * 9] * 8 + [[0] * 8]), ValueError, "puzzle[8] has 8 cells"),
        (lambda: Puzzle(np.ones((9, 9, 9), int)), TypeError, "booleans"),
        (lambda: Puzzle().solutions(-1), ValueError, "start must not be negative"),
        (lambda: list(Puzzle()), TypeError, "puzzle[row, column]"),
    ],
)
def test_refusal(call: Callable[[], object], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=re.escape(message)):
        call()
